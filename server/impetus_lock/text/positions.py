"""Line and column positions, in the three units that editors count columns in."""

from typing import Literal, NamedTuple

Encoding = Literal["utf-8", "utf-16", "utf-32"]


class Position(NamedTuple):
    line: int
    column: int


class Replacement(NamedTuple):
    """An edit as editors speak of it. With no range, it replaces the whole text."""

    range: tuple[Position, Position] | None
    text: str


def width(text: str, encoding: Encoding) -> int:
    """How many columns the text takes."""
    if encoding == "utf-32" or text.isascii():
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_at(line: str, column: int, encoding: Encoding) -> int:
    """The code point at a column: the line's end if past it, a character's start if inside one."""
    if width(line[:column], encoding) <= column:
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
