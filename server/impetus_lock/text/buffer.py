"""A document's text, as lines that can be edited in place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, groupby, pairwise

from impetus_lock.text.blocks import LONGEST_FRONT_MATTER, front_matter_end
from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.offsets import Offsets
from impetus_lock.text.positions import Encoding, Position, Replacement, index_at, width
from impetus_lock.text.running_count import RunningCount
from impetus_lock.text.span import Span
from impetus_lock.text.words import LONGEST_COMMENT, count_line_by_line, words_in_comment

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
_BLANK = re.compile(r"[ \t\r\n\ufeff]*+")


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
        self._words = RunningCount(self._lines)
        self.widest_edited = 0
        """The length of the longest line that an edit has ever left."""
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
        return Span(start, start + len(self._lines[number]) - len(self._ending(number)))

    def is_blank(self, number: int) -> bool:
        """Whether Markdown takes the line for blank. So it does the lines beyond either end."""
        return not 0 <= number < len(self._lines) or bool(_BLANK.fullmatch(self._lines[number]))

    def eol_near(self, number: int) -> str:
        """The line ending in use at this line."""
        return self._ending(max(0, min(number, len(self._lines) - 2))) or self._last_eol

    def slice(self, start: int, end: int) -> str:
        """The text between two offsets, which may lie beyond either end."""
        start, end = max(start, 0), min(end, self._length)
        if start >= end:
            return ""
        first, last = self.line_at(start), self.line_at(end)
        base = self._starts[first]
        head = self._lines[first][start - base : end - base]
        if first == last:
            return head
        tail = self._lines[last][: end - self._starts[last]]
        return "".join([head, *self._lines[first + 1 : last], tail])

    def offset_at(self, position: Position) -> int:
        if position.line >= len(self._lines):
            return self._length
        line = self.line(position.line)
        return self._starts[position.line] + index_at(line, position.column, self.encoding)

    def position_at(self, offset: int) -> Position:
        number = self.line_at(offset)
        before = self._lines[number][: offset - self._starts[number]].rstrip("\r")
        return Position(number, width(before, self.encoding))

    def range_of(self, span: Span) -> tuple[Position, Position]:
        return self.position_at(span.start), self.position_at(span.end)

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

    def apply(self, change: Change) -> None:
        for edit in (self._by_line(change) if len(change.edits) > 1 else change).in_sequence():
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
        return max(bom, front_matter_end(self.slice(0, LONGEST_FRONT_MATTER)))

    def word_count(self) -> int:
        """As ``count_words`` has it. Only lines edited since the last call are read."""
        body = self.body_start()
        words = self._words.total() - count_line_by_line(self.slice(0, body))
        openings = (self.line_span(number).end for number in self._words.comment_openings())
        for start, end in pairwise([*(at for at in openings if at >= body), self._length]):
            words -= words_in_comment(self.slice(start, min(end, start + LONGEST_COMMENT)), 0)
        return words

    def _ending(self, number: int) -> str:
        end = self._lines[number][-2:]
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
        self._words.replacing(first, last + 1, len(lines))
        self._lines[first : last + 1] = lines
        self._starts.splice(first, last + 1, starts, edit.growth)
        self._length += edit.growth
        if len(longest := max(lines, key=len)) > self.widest_edited:
            self.widest_edited = len(longest.rstrip("\r\n"))
