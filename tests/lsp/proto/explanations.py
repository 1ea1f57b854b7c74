"""The docstrings of the protocol's types and fields, which become comments in the clients' types.

Python keeps no docstring for a field, so they are read from the source.
"""

import ast
import inspect
from functools import cache
from itertools import pairwise
from typing import Any

from impetus_lock.lsp.proto import ext, ext_loop


def of_type(kind: Any) -> list[str]:
    """Its lines, in Markdown. There are none if it has no docstring."""
    node = _classes().get(kind.__name__)
    return _lines(ast.get_docstring(node) or "") if node else []


def of_field(kind: Any, name: str) -> list[str]:
    return _lines(_field_docstrings(kind.__name__).get(name, ""))


@cache
def _classes() -> dict[str, ast.ClassDef]:
    trees = (ast.parse(inspect.getsource(module)) for module in (ext_loop, ext))
    return {node.name: node for tree in trees for node in tree.body if type(node) is ast.ClassDef}


def _field_docstrings(class_name: str) -> dict[str, str]:
    """Inherited ones too."""
    if not (node := _classes().get(class_name)):
        return {}
    found: dict[str, str] = {}
    for base in node.bases:
        found |= _field_docstrings(ast.unparse(base))
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = text
    return found


def _lines(docstring: str) -> list[str]:
    return inspect.cleandoc(docstring).strip().replace("``", "`").splitlines()
