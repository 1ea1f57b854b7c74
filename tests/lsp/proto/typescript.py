"""The protocol as TypeScript, laid out as Prettier would."""

import json
from collections.abc import Iterable, Iterator
from textwrap import indent
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

from impetus_lock.lsp.proto import ext, ext_loop
from tests.lsp.proto import explanations
from tests.lsp.proto.shapes import NAMES, alternatives, fields

_WIDTH = 100
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_LISTED = {"INTENTS": ext_loop.IntentJson, "SOUNDS": ext.SoundJson}


def source(notice: str) -> str:
    return "\n\n".join([f"/** {notice} */", *_declarations()]) + "\n"


def _declarations() -> Iterator[str]:
    for kind, name in NAMES.items():
        declaration = _object(name, kind) if is_typeddict(kind) else _choice(name, kind)
        yield _comment(explanations.of_type(kind)) + declaration
    for name, kind in _LISTED.items():
        head, values = f"export const {name}: readonly {NAMES[kind]}[] = [", _values(kind)
        yield _fitting(f"{head}{', '.join(values)}];", _block(head, values, ",", "];"))
    for name, calls in (("Commands", ext.COMMANDS), ("Requests", ext.REQUESTS)):
        shapes = (
            f'"{each.name}": {{ params: {_type(each.params)}; result: {_type(each.result)} }}'
            for each in calls
        )
        yield _block(f"export interface {name} {{", shapes, ";", "}")
    for name, notifications in (("ToServer", ext.TO_SERVER), ("ToEditor", ext.TO_EDITOR)):
        shapes = (f'"{each.name}": {_type(each.params)}' for each in notifications)
        yield _block(f"export interface {name} {{", shapes, ";", "}")


def _object(name: str, kind: Any) -> str:
    members = [
        _comment(explanations.of_field(kind, each.name))
        + f"{each.name}{'?' * each.is_optional}: {_type(each.kind)}"
        for each in fields(kind)
    ]
    head = f"export type {name} ="
    if not members:
        return f"{head} Record<string, never>;"
    return _fitting(f"{head} {{ {'; '.join(members)} }};", _block(f"{head} {{", members, ";", "};"))


def _choice(name: str, kind: Any) -> str:
    head, values = f"export type {name} =", _values(kind)
    return _fitting(f"{head} {' | '.join(values)};", "\n  | ".join([head, *values]) + ";")


def _comment(lines: list[str]) -> str:
    if len(lines) > 1:
        return "\n * ".join(["/**", *lines]) + "\n */\n"
    return f"/** {lines[0]} */\n" if lines else ""


def _type(kind: Any) -> str:
    if kind in NAMES or kind in _SCALARS:
        return NAMES.get(kind) or _SCALARS[kind]
    if get_origin(kind) is Literal:
        return " | ".join(_values(kind))
    if get_origin(kind) is list:
        item = _type(get_args(kind)[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    assert len(alternatives(kind)) > 1, f"{kind} has no form in TypeScript"
    return " | ".join(map(_type, alternatives(kind)))


def _values(kind: Any) -> list[str]:
    return [json.dumps(value) for value in get_args(kind)]


def _block(head: str, items: Iterable[str], separator: str, tail: str) -> str:
    return "\n".join([head, *(indent(item + separator, "  ") for item in items), tail])


def _fitting(line: str, otherwise: str) -> str:
    return line if len(line) <= _WIDTH and "\n" not in line else otherwise
