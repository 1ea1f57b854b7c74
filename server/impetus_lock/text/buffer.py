"""A document's text, as lines that can be edited in place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from impetus_lock.text.blocks import front_matter_end
from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.offsets import Offsets
from impetus_lock.text.positions import Encoding, Position, Replacement, index_at, width
from impetus_lock.text.span import Span
from impetus_lock.text.words import count_words

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
_LONGEST_FRONT_MATTER = 64 * 1024
_UNCOUNTED = -1


def split_lines(text: str) -> list[str]:
    """Lines with their endings; the last has none. Only LF, CRLF and CR end a line."""
    if "\r" not in text:
        *ended, rest = text.split("\n")
        return [*(line + "\n" for line in ended), rest]
    last = max(text.rfind("\n"), text.rfind("\r")) + 1
    return [*_LINE.findall(text, 0, last), text[last:]]


class Buffer:
    """Offsets are code points; ``encoding`` is the unit of the columns in positions."""

    def __init__(self, text: str = "", encoding: Encoding = "utf-32") -> None:
        self.encoding = encoding
        self._lines = split_lines(text)
        self._starts = Offsets(accumulate(map(len, self._lines[:-1]), initial=0))
        self._words = [_UNCOUNTED] * len(self._lines)
        self._length = len(text)
        self._last_eol = "\n"

    def __len__(self) -> int:
        return self._length

    @property
    def text(self) -> str:
        """The whole text. This copies it, so it is not for use on every keystroke."""
        return "".join(self._lines)

    @property
    def line_count(self) -> int:
        return len(self._lines)

    def line_at(self, offset: int) -> int:
        return self._starts.count_to(offset) - 1

    def line(self, number: int) -> str:
        """A line without its ending."""
        return self._lines[number].rstrip("\r\n")

    def line_span(self, number: int) -> Span:
        start = self._starts[number]
        return Span(start, start + len(self.line(number)))

    def is_blank(self, number: int) -> bool:
        """Whether Markdown takes the line for blank. So it does the lines beyond either end."""
        return not (0 <= number < len(self._lines) and self._lines[number].strip(" \t\r\n\ufeff"))

    def eol_near(self, number: int) -> str:
        """The line ending in use at this line."""
        line = self._lines[max(0, min(number, len(self._lines) - 2))]
        return line[len(line.rstrip("\r\n")) :] or self._last_eol

    def slice(self, start: int, end: int) -> str:
        """The text between two offsets, which may lie beyond either end."""
        start, end = max(start, 0), min(end, self._length)
        if start >= end:
            return ""
        first = self.line_at(start)
        base = self._starts[first]
        return "".join(self._lines[first : self.line_at(end) + 1])[start - base : end - base]

    def offset_at(self, position: Position) -> int:
        if position.line >= len(self._lines):
            return self._length
        line = self.line(position.line)
        return self._starts[position.line] + index_at(line, position.column, self.encoding)

    def position_at(self, offset: int) -> Position:
        number = self.line_at(offset)
        before = self.line(number)[: offset - self._starts[number]]
        return Position(number, width(before, self.encoding))

    def range_of(self, span: Span) -> tuple[Position, Position]:
        return self.position_at(span.start), self.position_at(span.end)

    def edit_for(self, replacement: Replacement) -> Edit:
        if replacement.range is None:
            return Edit(0, self.text, replacement.text)
        start, end = sorted(map(self.offset_at, replacement.range))
        return Edit(start, self.slice(start, end), replacement.text)

    def without_split_endings(self, edit: Edit) -> Edit:
        """The edit, widened if need be: a position cannot point between the halves of a CRLF."""
        head = "\r" if self.slice(edit.start - 1, edit.start + 1) == "\r\n" else ""
        tail = "\n" if self.slice(edit.end - 1, edit.end + 1) == "\r\n" else ""
        return Edit(edit.start - len(head), head + edit.removed + tail, head + edit.inserted + tail)

    def apply(self, change: Change) -> None:
        for edit in change.in_sequence():
            self._replace(edit)

    @contextmanager
    def trying(self, change: Change) -> Iterator[None]:
        """Hold the text that a change would give, for the length of a ``with`` block."""
        self.apply(change)
        try:
            yield
        finally:
            self.apply(change.inverted())

    def is_unchanged_by(self, change: Change) -> bool:
        if change.growth or not change:
            return not change
        window = self.slice(*change.extent)
        return change.shifted(-change.extent.start).apply(window) == window

    def body_start(self) -> int:
        """The first offset after any BOM and front matter."""
        head = self._lines[0]
        bom = int(head.startswith("\ufeff"))
        if not head.startswith(("---", "+++"), bom):
            return bom
        return max(bom, front_matter_end(self.slice(0, _LONGEST_FRONT_MATTER)))

    def word_count(self) -> int:
        """Words after the front matter. Only lines edited since the last call are read."""
        number = -1
        for _ in range(self._words.count(_UNCOUNTED)):
            number = self._words.index(_UNCOUNTED, number + 1)
            self._words[number] = count_words(self._lines[number])
        front_matter = split_lines(self.slice(0, self.body_start()))
        return sum(self._words) - sum(map(count_words, front_matter))

    def _replace(self, edit: Edit) -> None:
        first, last = self.line_at(edit.start), self.line_at(edit.end)
        if first and self._lines[first - 1].endswith("\r"):
            first -= 1  # Its CR may be about to meet an LF.
        if first == 0 < last:
            self._last_eol = self.eol_near(0)  # This edit may leave no ending to go by.
        base = self._starts[first]
        old = "".join(self._lines[first : last + 1])
        lines = split_lines(old[: edit.start - base] + edit.inserted + old[edit.end - base :])
        if last + 1 < len(self._lines):
            lines.pop()
        starts = list(accumulate(map(len, lines[:-1]), initial=base))
        self._lines[first : last + 1] = lines
        self._words[first : last + 1] = [_UNCOUNTED] * len(lines)
        self._starts.splice(first, last + 1, starts, edit.growth)
        self._length += edit.growth
