"""Places in a text: spans of code points, and the lines and columns that editors count in."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

Encoding = Literal["utf-8", "utf-16", "utf-32"]


class Position(NamedTuple):
    line: int
    column: int


class Replacement(NamedTuple):
    """An edit as editors speak of it. With no range, it replaces the whole text."""

    range: tuple[Position, Position] | None
    text: str


def is_one_key(replacements: Sequence[Replacement]) -> bool:
    match replacements:
        case [Replacement((start, end), text)]:
            return len(text) <= 1 and start.line == end.line and end.column - start.column <= 4
    return False


def width(text: str, encoding: Encoding) -> int:
    """How many columns the text takes."""
    if encoding == "utf-32" or text.isascii():
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_at(line: str, column: int, encoding: Encoding) -> int:
    """The code point at a column: the line's end if past it, a character's start if inside one."""
    if line.isascii() or width(line[:column], encoding) <= column:
        return min(column, len(line))
    low, high, used = 0, min(column, len(line)), 0
    while low < high:
        middle = (low + high + 1) // 2
        step = width(line[low:middle], encoding)
        if used + step <= column:
            low, used = middle, used + step
        else:
            high = middle - 1
    return low


class Span(NamedTuple):
    """A half-open range of code points."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same characters, as sorted spans that neither touch nor overlap."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def without(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """The characters of these spans that are in none of the holes."""
    holes = merged(hole for hole in holes if hole.length)
    parts: list[Span] = []
    for span in spans:
        edges = [edge for hole in holes if hole.overlaps(span) for edge in hole]
        edges = [span.start, *edges, span.end]
        parts += map(Span, edges[::2], edges[1::2])
    return [part for part in parts if part.length > 0]


class Offsets:
    """Sorted offsets into a text.

    An edit moves every offset after it. That move is kept as a debt owed by the entries from
    ``_pivot`` on, and is paid only for the entries between one edit and the next. A writer's
    edits are close together, so a keystroke costs the same in a book as in a paragraph.
    """

    def __init__(self, values: Iterable[int] = ()) -> None:
        self._values = list(values)
        self._pivot = 0
        self._debt = 0

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, index: int) -> int:
        return self._values[index] + (self._debt if index >= self._pivot else 0)

    def __iter__(self) -> Iterator[int]:
        yield from self._values[: self._pivot]
        yield from map(self._debt.__add__, self._values[self._pivot :])

    def count_to(self, offset: int) -> int:
        """How many entries are at or before ``offset``."""
        count = bisect_right(self._values, offset, 0, self._pivot)
        if count < self._pivot:
            return count
        return bisect_right(self._values, offset - self._debt, self._pivot)

    def splice(self, start: int, end: int, values: Sequence[int], shift: int = 0) -> None:
        """Replace the entries ``start:end``, and move all later ones by ``shift``."""
        if self._debt and end != self._pivot:
            low, high = sorted((end, self._pivot))
            payment = self._debt if end > self._pivot else -self._debt
            self._values[low:high] = [value + payment for value in self._values[low:high]]
        self._values[start:end] = values
        self._pivot = start + len(values)
        self._debt += shift
