"""Honest word counts: what the writer typed, and what is left of it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from impetus_lock.game.sync import Receipt, Walk
from impetus_lock.loop.journal import Count
from impetus_lock.text.buffer import Buffer
from impetus_lock.text.changes import Edit
from impetus_lock.text.words import count_words

_CONTEXT = 24
"""Enough text on each side of an edit to tell whether it makes, splits or joins a word."""
_STROKE_CHARACTERS = 32
_STROKE_WORDS = 16
"""The most that one stroke, such as an input method's, puts in. More is a paste."""
_BLOCKS_KEPT = 16
_THINKING_SECONDS = 120
"""A longer silence is not counted as time spent writing."""


class _Note(NamedTuple):
    at: float
    left: str
    removed: str
    inserted: str
    right: str
    strokes: int
    """How many strokes made it. Zero if it was not typed."""
    is_undo: bool


class Tally:
    """``note`` is on the path of every key, so the counting waits for ``drain``."""

    def __init__(self) -> None:
        self._notes: list[_Note] = []
        self._last_at = 0.0
        self._pasted: deque[str] = deque(maxlen=_BLOCKS_KEPT)
        self._cut: deque[str] = deque(maxlen=_BLOCKS_KEPT)

    def note(self, receipt: Receipt, buffer: Buffer, now: float) -> None:
        """Take in a change that the buffer already has."""
        change, strokes = receipt.written, receipt.strokes * receipt.manner.is_typed
        is_undo = bool(receipt.landed and isinstance(receipt.landed.purpose, Walk))
        if is_undo and receipt.landed and not change:
            change, strokes = receipt.landed.change, 0
        growth = 0
        for edit in change.edits:
            start = edit.start + growth
            end = start + len(edit.inserted)
            growth += edit.growth
            left = buffer.slice(max(0, start - _CONTEXT), start)
            right = buffer.slice(end, end + _CONTEXT)
            for lock in receipt.attacked:
                edit = _without(lock.text, edit)
            self._notes.append(
                _Note(now, left, edit.removed, edit.inserted, right, strokes, is_undo)
            )

    def drain(self) -> Iterator[tuple[float, Count]]:
        notes, self._notes = self._notes, []
        for note in notes:
            count, silence = self._count(note), note.at - self._last_at
            count.seconds = silence if 0 < silence < _THINKING_SECONDS else 0
            self._last_at = note.at
            yield note.at, count

    def _count(self, note: _Note) -> Count:
        def words(middle: str) -> int:
            return count_words(f"\n{note.left}{middle}{note.right}")

        before, between, after = words(note.removed), words(""), words(note.inserted)
        removed, inserted = note.removed.strip(), note.inserted.strip()
        is_typed = (
            len(inserted) <= note.strokes * _STROKE_CHARACTERS
            and after - between <= note.strokes * _STROKE_WORDS
        )
        if before - between > 1 and any(removed in block for block in self._pasted):
            before = between  # It was never counted.
        elif before - after > 1:
            self._cut.append(removed)
        if inserted in self._cut:
            self._cut.remove(inserted)
            return Count(net=after - before)
        if is_typed:
            is_overwritten = before - between > 1 and before > after
            return Count(max(0, after - (between if is_overwritten else before)), after - before)
        if note.is_undo and inserted not in self._pasted:
            return Count(net=after - before)
        if after > before:
            self._pasted.append(inserted)
        return Count(net=min(0, after - before))


def _without(lock: str, edit: Edit) -> Edit:
    """What an edit removed, less whatever part of this lock, which will be put back."""
    removed = "" if edit.removed.strip() in lock else edit.removed.replace(lock, "")
    for length in range(min(len(lock), len(removed)), 0, -1):
        if removed.endswith(lock[:length]):
            return edit._replace(removed=removed[:-length])
        if removed.startswith(lock[-length:]):
            return edit._replace(removed=removed[length:])
    return edit._replace(removed=removed)
