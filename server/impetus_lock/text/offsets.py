"""A sorted list of offsets that an edit can shift in constant time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence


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
