"""The word count of a list of lines that is being edited."""

from collections.abc import Iterator, Sequence

from impetus_lock.text.words import OPEN_COMMENT, count_line_by_line

_COUNTED, _FRESH, _OPENS_COMMENT = range(3)
_LINES_AT_A_TIME = 1000


class RunningCount:
    """An edit is only noted. ``total`` then reads the lines that went and those that came."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._states = bytearray([_FRESH]) * len(lines)
        self._gone: list[str] = []
        self._total = 0

    def replacing(self, start: int, end: int, count: int) -> None:
        """The lines ``start:end`` are about to give way to ``count`` others."""
        states = self._states
        if end - start == count == 1 and states[start] == _FRESH:
            return  # One more key in the same line.
        if 2 * (end - start) > len(states) > _LINES_AT_A_TIME:  # What stays is less to read.
            states[:], self._gone, self._total = bytes([_FRESH]) * len(states), [], 0
        self._gone += [self._lines[at] for at in range(start, end) if states[at] != _FRESH]
        states[start:end] = bytes([_FRESH]) * count

    def total(self) -> int:
        """The sum of the lines' counts, each line taken alone."""
        lines, states, gone = self._lines, self._states, self._gone
        for start in range(0, len(gone), _LINES_AT_A_TIME):
            self._total -= count_line_by_line("\n".join(gone[start : start + _LINES_AT_A_TIME]))
        gone.clear()
        end = 0
        while (start := states.find(_FRESH, end)) >= 0:
            batch = states[start : start + _LINES_AT_A_TIME]
            end = start + len(batch) - len(batch.lstrip(bytes([_FRESH])))
            text = "".join(lines[start:end])
            self._total += count_line_by_line(text)
            if OPEN_COMMENT.search(text):
                states[start:end] = map(_state_of, lines[start:end])
            else:
                states[start:end] = bytes([_COUNTED]) * (end - start)
        return self._total

    def comment_openings(self) -> Iterator[int]:
        """The lines that leave an HTML comment open, as of the last ``total``."""
        number = -1
        while (number := self._states.find(_OPENS_COMMENT, number + 1)) >= 0:
            yield number


def _state_of(line: str) -> int:
    return _OPENS_COMMENT if OPEN_COMMENT.search(line) else _COUNTED
