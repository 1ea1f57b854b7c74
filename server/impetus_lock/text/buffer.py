"""A document's text, as lines that can be edited in place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, groupby

from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.positions import (
    Encoding,
    Offsets,
    Position,
    Replacement,
    Span,
    index_at,
    width,
)

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
_BLANK = re.compile(r"[ \t\r\n\ufeff]*+")
_MOST_RANGES = 10_000
_MANY_LINES = 1000


def split_lines(text: str) -> list[str]:
    """Lines with their endings; the last has none. Only LF, CRLF and CR end a line."""
    if "\r" not in text:
        *ended, rest = text.split("\n")
        return [*(line + "\n" for line in ended), rest]
    last = max(text.rfind("\n"), text.rfind("\r")) + 1
    return [*_LINE.findall(text, 0, last), text[last:]]


class BufferView:
    """Nothing here leaves the text changed.

    Offsets are code points; ``encoding`` is the unit of the columns in positions.
    """

    def __init__(self, text: str = "", encoding: Encoding = "utf-32") -> None:
        self.encoding = encoding
        self.lines = split_lines(text)
        self._starts = Offsets(accumulate(map(len, self.lines[:-1]), initial=0))
        self.marks = bytearray(len(self.lines))
        """For one reader that keeps up with the lines. An edit sets its lines' marks to zero."""
        self.replaced: list[str] = []
        """The marked lines that edits have taken, until that reader clears them."""
        self.widest_edited = 0
        """The length of the longest line that an edit has ever left."""
        self._length = len(text)
        self._last_eol = "\n"
        self._text: str | None = None
        self._ranges: dict[Span, tuple[Position, Position]] = {}

    def __len__(self) -> int:
        return self._length

    @property
    def text(self) -> str:
        """The whole text. After an edit this copies it, so it is not for every keystroke."""
        if self._text is None:
            self._text = "".join(self.lines)
        return self._text

    @property
    def line_count(self) -> int:
        return len(self.lines)

    def line_at(self, offset: int) -> int:
        return self._starts.count_to(offset) - 1

    def line(self, number: int) -> str:
        """A line without its ending."""
        return self.lines[number].rstrip("\r\n")

    def line_span(self, number: int) -> Span:
        start = self._starts[number]
        return Span(start, start + len(self.lines[number]) - len(self._ending(number)))

    def is_blank(self, number: int) -> bool:
        """Whether Markdown takes the line for blank. So it does the lines beyond either end."""
        return not 0 <= number < len(self.lines) or bool(_BLANK.fullmatch(self.lines[number]))

    def eol_near(self, number: int) -> str:
        """The line ending in use at this line."""
        return self._ending(max(0, min(number, len(self.lines) - 2))) or self._last_eol

    def slice(self, start: int, end: int) -> str:
        """The text between two offsets, which may lie beyond either end."""
        start, end = max(start, 0), min(end, self._length)
        if start >= end:
            return ""
        first, last = self.line_at(start), self.line_at(end)
        base = self._starts[first]
        head = self.lines[first][start - base : end - base]
        if first == last:
            return head
        tail = self.lines[last][: end - self._starts[last]]
        return "".join([head, *self.lines[first + 1 : last], tail])

    def offset_at(self, position: Position) -> int:
        if position.line >= len(self.lines):
            return self._length
        line = self.line(position.line)
        return self._starts[position.line] + index_at(line, position.column, self.encoding)

    def position_at(self, offset: int) -> Position:
        number = self.line_at(offset)
        before = self.lines[number][: offset - self._starts[number]].rstrip("\r")
        return Position(number, width(before, self.encoding))

    def range_of(self, span: Span) -> tuple[Position, Position]:
        """Every status lists every lock, and there are several between two edits."""
        if span not in self._ranges:
            if len(self._ranges) >= _MOST_RANGES:
                self._ranges.clear()
            self._ranges[span] = self.position_at(span.start), self.position_at(span.end)
        return self._ranges[span]

    def edit_for(self, replacement: Replacement) -> Edit:
        if replacement.range is None:
            return Edit(0, self.text, replacement.text)
        if replacement.range[0] == replacement.range[1]:
            return Edit(self.offset_at(replacement.range[0]), "", replacement.text)
        start, end = sorted(map(self.offset_at, replacement.range))
        return Edit(start, self.slice(start, end), replacement.text)

    def without_split_endings(self, edit: Edit) -> Edit:
        """The edit, widened if need be: a position cannot point between the halves of a CRLF."""
        head = "\r" if self.slice(edit.start - 1, edit.start + 1) == "\r\n" else ""
        tail = "\n" if self.slice(edit.end - 1, edit.end + 1) == "\r\n" else ""
        return Edit(edit.start - len(head), head + edit.removed + tail, head + edit.inserted + tail)

    def _apply(self, change: Change) -> None:
        for edit in (self._by_line(change) if len(change.edits) > 1 else change).in_sequence():
            self._replace(edit)

    @contextmanager
    def trying(self, change: Change) -> Iterator[None]:
        """Hold the text that a change would give, for the length of a ``with`` block."""
        self._apply(change)
        try:
            yield
        finally:
            self._apply(change.inverted())

    def is_unchanged_by(self, change: Change) -> bool:
        if change.growth or not change:
            return not change
        window = self.slice(*change.extent)
        return change.shifted(-change.extent.start).apply(window) == window

    def _note_replaced(self, start: int, end: int, count: int) -> None:
        marks = self.marks
        if end - start == count == 1 and not marks[start]:
            return  # One more key in the same line.
        if 2 * (end - start) > len(marks) > _MANY_LINES:  # What stays is less to read.
            marks[:], self.replaced = bytes(len(marks)), []
        self.replaced += [self.lines[at] for at in range(start, end) if marks[at]]
        marks[start:end] = bytes(count)

    def _ending(self, number: int) -> str:
        end = self.lines[number][-2:]
        return end[len(end.rstrip("\r\n")) :]

    def _by_line(self, change: Change) -> Change:
        """The same change with one edit a line, because each edit copies the line that it is in."""
        edits = []
        for _, group in groupby(change.edits, key=lambda edit: self.line_at(edit.start)):
            run = Change(tuple(group))
            start, end = run.extent
            old = self.slice(start, end)
            edits.append(Edit(start, old, run.shifted(-start).apply(old)))
        return Change(tuple(edits))

    def _replace(self, edit: Edit) -> None:
        self._text = None
        self._ranges.clear()
        first, last = self.line_at(edit.start), self.line_at(edit.end)
        if first and self.lines[first - 1].endswith("\r"):
            first -= 1  # Its CR may be about to meet an LF.
        if first == 0 < last:
            self._last_eol = self.eol_near(0)  # This edit may leave no ending to go by.
        base = self._starts[first]
        old = "".join(self.lines[first : last + 1])
        lines = split_lines(f"{old[: edit.start - base]}{edit.inserted}{old[edit.end - base :]}")
        if last + 1 < len(self.lines):
            lines.pop()
        starts = list(accumulate(map(len, lines[:-1]), initial=base))
        self._note_replaced(first, last + 1, len(lines))
        self.lines[first : last + 1] = lines
        self._starts.splice(first, last + 1, starts, edit.growth)
        self._length += edit.growth
        if len(longest := max(lines, key=len)) > self.widest_edited:
            self.widest_edited = len(longest.rstrip("\r\n"))


class Buffer(BufferView):
    def apply(self, change: Change) -> None:
        self._apply(change)
