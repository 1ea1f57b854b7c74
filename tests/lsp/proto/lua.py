"""The protocol as LuaCATS annotations, and the intents as a Lua module."""

import json
from collections.abc import Iterator
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

from impetus_lock.lsp.proto import ext, ext_loop
from tests.lsp.proto import explanations
from tests.lsp.proto.shapes import FROM_LSP, NAMES, alternatives, fields, is_nullable

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean"}
_METHODS = {
    "Command": ext.COMMANDS,
    "Request": ext.REQUESTS,
    "ToServer": ext.TO_SERVER,
    "ToEditor": ext.TO_EDITOR,
}


def annotations(notice: str) -> str:
    head = f"---@meta\n-- {notice}\n-- A null arrives as nil, except within a list, as vim.NIL."
    return "\n\n".join([head, *_declarations()]) + "\n"


def intents(notice: str) -> str:
    items = "".join(f'  "{intent}",\n' for intent in get_args(ext_loop.IntentJson))
    purpose = "Loop's intents, which commands and maps must know before the server has started."
    return f"-- {purpose}\n-- {notice}\n\nreturn {{\n{items}}}\n"


def _declarations() -> Iterator[str]:
    for kind in NAMES:
        if not is_typeddict(kind):
            yield _choice(_type(kind), get_args(kind))
        elif kind not in FROM_LSP:
            comment = (f"--- {line}" for line in explanations.of_type(kind))
            yield "\n".join([*comment, f"---@class {_type(kind)}", *_fields(kind)])
    for name, methods in _METHODS.items():
        yield _choice(f"impetus.proto.{name}", tuple(each.name for each in methods))


def _fields(kind: Any) -> Iterator[str]:
    for field in fields(kind):
        mark = "?" if field.is_optional or is_nullable(field.kind) else ""
        yield from (f"--- {line}" for line in explanations.of_field(kind, field.name))
        yield f"---@field {field.name}{mark} {_type(field.kind)}"


def _choice(name: str, values: tuple[str, ...]) -> str:
    return "\n---| ".join([f"---@alias {name}", *map(json.dumps, values)])


def _type(kind: Any) -> str:
    if kind in NAMES:
        return f"{'lsp' if kind in FROM_LSP else 'impetus.proto'}.{NAMES[kind]}"
    if kind in _SCALARS:
        return _SCALARS[kind]
    if get_origin(kind) is Literal:
        return "|".join(map(json.dumps, get_args(kind)))
    if get_origin(kind) is list:
        item = _type(get_args(kind)[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    assert len(alternatives(kind)) > 1, f"{kind} has no form in LuaCATS"
    return "|".join(_type(each) for each in alternatives(kind) if each is not NoneType)
