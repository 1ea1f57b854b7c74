"""Compares ``docs/protocol.md`` with the types.

The first sentence of a table's cell states a shape: each field (with ``?`` if it is optional),
each literal value and each ``null`` in backticks, and a link for a type that has its own section.
A type that the clients' types explain is stated by its name there.
"""

import re
from collections import Counter
from collections.abc import Iterator
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

from impetus_lock.lsp.proto import ext, ext_loop
from tests.lsp.proto import explanations
from tests.lsp.proto.shapes import FROM_LSP, METHODS, NAMES, Field, alternatives, fields

SECTIONS = {
    ext.BookProgressJson: "the-progress",
    ext.PluginCapabilitiesJson: "capabilities",
    ext.ChangeHintsJson: "change-hints",
}
EXPLAINED_IN_TYPES = (
    ext.StatusJson,
    ext.HistoryEntryJson,
    ext.VersionTextJson,
    ext.BookJson,
    ext.ProgressViewJson,
    ext.CastMemberJson,
    ext.InterventionParams,
    ext.ReviewJson,
    ext.ProposedChangeJson,
    ext.TraceJson,
    ext_loop.OrderJson,
    ext_loop.RunResultJson,
    ext_loop.LoopCommandJson,
    ext_loop.LoopStateJson,
    ext_loop.LoopHistoryJson,
    ext_loop.ListenOptionsJson,
    ext_loop.VoiceStateJson,
)
_METHOD = r"`(impetus[./]\w+)`"

Row = dict[str, str]


def disagreements(page: str) -> Iterator[str]:
    yield from _compared("the page", set(re.findall(_METHOD, page)), METHODS)
    for title, methods, columns in (
        ("Command", ext.COMMANDS, {"Argument": "params", "Result": "result"}),
        ("Request", ext.REQUESTS, {"Params": "params", "Result": "result"}),
        ("Notification", (*ext.TO_SERVER, *ext.TO_EDITOR), {"Fields": "params"}),
    ):
        yield from _in_methods(page, title, methods, columns)
    parts = re.split(r"^#+ (.+)\n", page, flags=re.MULTILINE)
    anchors = (heading.lower().replace(" ", "-") for heading in parts[1::2])
    sections = dict(zip(anchors, parts[2::2], strict=True))
    for kind, anchor in SECTIONS.items():
        yield from _in_section(anchor, sections.get(anchor, ""), kind)


def unexplained(kind: Any) -> list[str]:
    """The fields that have no docstring, and that the type's own does not name."""
    named = re.findall(r"`(\w+)`", " ".join(explanations.of_type(kind)))
    names = (field.name for field in fields(kind))
    return [name for name in names if name not in named and not explanations.of_field(kind, name)]


def _in_methods(page: str, title: str, methods: Any, columns: dict[str, str]) -> Iterator[str]:
    rows = {name: row for row in _rows(page, title) for name in re.findall(_METHOD, row[title])}
    yield from _compared(f"the {title} tables", set(rows), {each.name for each in methods})
    for method in (each for each in methods if each.name in rows):
        for column, part in columns.items():
            stated = _stated(rows[method.name][column])
            yield from _compared(f"{method.name} {part}", stated, _shape(getattr(method, part)))


def _in_section(anchor: str, text: str, kind: Any) -> Iterator[str]:
    rows = {name: row for row in _rows(text, "Field") for name in _stated(row["Field"])}
    yield from _compared(f"#{anchor}", set(rows), [_spelt(each) for each in fields(kind)])
    for field in (each for each in fields(kind) if _spelt(each) in rows):
        _, value = rows[_spelt(field)].values()
        yield from _compared(f"#{anchor} {field.name}", _stated(value), _shape(field.kind))


def _rows(text: str, title: str) -> Iterator[Row]:
    """Of each table whose first column has this title."""
    for table in re.findall(rf"^\| {title} \|.*(?:\n\|.*)+", text, re.MULTILINE):
        head, _, *rows = (line.split("|")[1:-1] for line in table.splitlines())
        yield from (dict(zip(map(str.strip, head), row, strict=True)) for row in rows)


def _stated(cell: str) -> list[str]:
    sentence = cell.partition(". ")[0]
    return [word or link for word, link in re.findall(r"`(\w+\??)`|\]\((#[\w-]+)\)", sentence)]


def _shape(kind: Any) -> list[str]:
    """What a cell must state for this type."""
    if kind in SECTIONS:
        return [f"#{SECTIONS[kind]}"]
    if kind in EXPLAINED_IN_TYPES:
        return [NAMES[kind]]
    if kind is NoneType:
        return ["null"]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    if get_origin(kind) is list or len(alternatives(kind)) > 1:
        return [word for each in get_args(kind) for word in _shape(each)]
    if not is_typeddict(kind) or kind in FROM_LSP:
        return []
    own, words = set(fields(kind)), []
    for base in (*SECTIONS, *EXPLAINED_IN_TYPES):
        if own >= set(fields(base)):
            own -= set(fields(base))
            words += _shape(base)
    return words + [word for each in own for word in (_spelt(each), *_shape(each.kind))]


def _spelt(field: Field) -> str:
    return field.name + "?" * field.is_optional


def _compared(where: str, stated: Any, typed: Any) -> Iterator[str]:
    yield from (f"{where}: {word} is missing" for word in Counter(typed) - Counter(stated))
    yield from (f"{where}: {word} is not in the types" for word in Counter(stated) - Counter(typed))
