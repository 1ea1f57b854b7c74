"""LSP positions over a plain string: slow and obvious, as a check on the server's own model."""

import re
from itertools import pairwise
from typing import NamedTuple

from tests.support.wire import Json

ENCODINGS = ("utf-8", "utf-16", "utf-32")

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODEC_AND_UNIT = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Splice(NamedTuple):
    """Replaces the code points from ``start`` to ``end``."""

    start: int
    end: int
    text: str

    def applied_to(self, old: str) -> str:
        return old[: self.start] + self.text + old[self.end :]

    def inverse(self, old: str) -> "Splice":
        return Splice(self.start, self.start + len(self.text), old[self.start : self.end])


def narrowest_splice(old: str, new: str) -> Splice:
    """The change as an editor that diffs its buffer reports it."""
    shorter = min(len(old), len(new))
    head = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    tail = next((i for i in range(shorter - head) if old[~i] != new[~i]), shorter - head)
    # No position lies between the halves of a CRLF.
    head -= _splits_crlf(old, head)
    tail -= _splits_crlf(old, len(old) - tail)
    return Splice(head, len(old) - tail, new[head : len(new) - tail])


def position_at(text: str, offset: int, encoding: str) -> Json:
    codec, unit = _CODEC_AND_UNIT[encoding]
    lines = _LINE_END.split(text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // unit}


def range_between(text: str, start: int, end: int, encoding: str) -> Json:
    return {"start": position_at(text, start, encoding), "end": position_at(text, end, encoding)}


def offset_at(text: str, position: Json, encoding: str) -> int:
    """Strict where editors forgive: a position outside the text, or in a character, fails."""
    codec, unit = _CODEC_AND_UNIT[encoding]
    starts = [0, *(ending.end() for ending in _LINE_END.finditer(text))]
    assert position["line"] < len(starts), f"{position} is below the last line of {text!r}"
    start = starts[position["line"]]
    line = _LINE_END.split(text[start:], maxsplit=1)[0].encode(codec)
    assert position["character"] * unit <= len(line), f"{position} is past its line in {text!r}"
    return start + len(line[: position["character"] * unit].decode(codec))


def splices_of(text: str, edits: list[Json], encoding: str) -> list[Splice]:
    """Text edits in an order in which they can be applied one by one: the last first."""
    splices = [
        Splice(
            offset_at(text, edit["range"]["start"], encoding),
            offset_at(text, edit["range"]["end"], encoding),
            edit["newText"],
        )
        for edit in edits
    ]
    splices.sort(key=lambda splice: (splice.start, splice.end))
    assert all(a.end <= b.start for a, b in pairwise(splices)), edits
    return splices[::-1]


def _splits_crlf(text: str, offset: int) -> bool:
    return offset > 0 and text[offset - 1 : offset + 1] == "\r\n"
