"""Who owns each character: the guard follows every change and knows which locks are broken.

It is level-triggered. It never remembers what it asked the editor to do, only what is wrong
now, so an edit that is refused, late or half applied just leads to a new plan.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from impetus_lock.formats.markdown.blocks import code_spans
from impetus_lock.game.locks.lock import Lock, LooseLock, StandingLocks
from impetus_lock.game.locks.markers import (
    MARKER,
    FoundLock,
    find_locks,
    is_reformatting,
    quoted_markers,
    with_leading_space,
)
from impetus_lock.game.locks.ownership import Ownership
from impetus_lock.text.buffer import Buffer
from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.positions import Span, merged, without

_MARKER_ROOM = 400
_AWAITED_KEPT = 8
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Guard:
    def __init__(self, buffer: Buffer, found: Iterable[FoundLock]) -> None:
        self._buffer = buffer
        self.standing = StandingLocks()
        self.loose: list[LooseLock] = []
        self.debris: list[Span] = []
        """Text to remove that is no lock's and not the writer's, such as a copied marker."""
        self.revision = 0
        """Goes up whenever a lock may have come, gone or moved other than with its text."""
        self.retired: dict[str, str] = {}
        """The lines of the locks that were swapped, which an editor's own undo may bring back."""
        self._awaited: dict[str, Lock] = {}
        for item in found:
            lock = Lock(item.id, item.source, item.text)
            is_whole = item.owned == (item.span,) and item.span.length == len(item.text)
            if is_whole and not self._words_beside(item.span):
                self.standing.add(lock, item.span.start)
            else:
                self.loose.append(LooseLock(lock, item.span.start, list(item.owned)))

    @property
    def is_damaged(self) -> bool:
        return bool(self.loose or self.debris)

    def locks(self) -> list[tuple[Lock, Span]]:
        """Every lock in order, with the place where it is or was."""
        loose = [(item.lock, item.hull) for item in self.loose]
        return sorted([*self.standing, *loose], key=lambda entry: entry[1])

    def spans(self, window: Span | None = None) -> list[Span]:
        """All text that is a lock's, or at least that which touches the window."""
        pieces = [piece for item in self.loose for piece in item.pieces]
        standing = self.standing.within(window) if window else self.standing
        return sorted([*(span for _, span in standing), *pieces])

    def nearest(self, at: int) -> Span | None:
        spans = self.spans(Span(at - 1, at + 1)) or self.spans()
        return min(spans, key=lambda span: max(span.start - at, at - span.end), default=None)

    def expect(self, lock: Lock) -> None:
        """Take this lock in whenever its line turns up."""
        self._awaited[lock.id] = lock
        if len(self._awaited) > _AWAITED_KEPT:
            del self._awaited[next(iter(self._awaited))]

    def is_awaited(self, lock: Lock) -> bool:
        return lock.id in self._awaited

    def retire(self, lock_id: str, line: str) -> None:
        """Let go of a lock whose line has been replaced by another's."""
        gone = next((item for item in self.loose if item.lock.id == lock_id), None)
        self.loose = [item for item in self.loose if item is not gone]
        self.retired[lock_id] = line
        self.revision += 1

    def follow(self, change: Change, *, typed: bool = True, inferred: bool = False) -> list[Lock]:
        """Account for a change that the buffer already has. Returns the locks that it attacked.

        ``typed`` and ``inferred`` are as for ``Ownership``.
        """
        # From the last edit back, so that each meets the offsets that it was made in.
        near = [entry for edit in change.edits[::-1] for entry in self.standing.take_near(edit)]
        self.loose += [LooseLock(lock, span.start, [span]) for lock, span in near]
        if not self.is_damaged and not any("-->" in edit.inserted for edit in change.edits):
            return []
        self.loose.sort(key=lambda item: item.anchor)
        attacked = [item for item in self.loose if _is_attack(change, item)]
        self._carry(change, Ownership(change, self._buffer, typed=typed, inferred=inferred))
        if any(not self._is_whole(item) for item in self.loose) or len(self.loose) > len(near):
            self.revision += 1
        self._adopt(change)
        self.loose = [item for item in self.loose if not self._settle(item)]
        self.revision += bool(self.loose)
        broken = set(self.loose)
        return [item.lock for item in attacked if item in broken]

    def repaired(self, change: Change) -> None:
        """Account for a repair, planned from the present state, that the buffer now has."""
        self.debris = []
        for item in self.loose:
            item.pieces = []
        self.follow(change)

    def loosen(self, lock_span: Span, anchor: int) -> None:
        """Have a standing lock moved to ``anchor`` by the next repair."""
        for lock, span in self.standing.take_near(Edit(lock_span.start, "", "")):
            if span == lock_span:
                self.loose.append(LooseLock(lock, anchor, [span]))
            else:
                self.standing.add(lock, span.start)

    def _carry(self, change: Change, ownership: Ownership) -> None:
        """Move the loose pieces through the change."""
        self.debris = [part for span in self.debris for part in change.survivors(span)]
        for item in self.loose:
            self.debris += ownership.indents(item)
            item.pieces = ownership.pieces(item)
            item.anchor = item.pieces[0].start if item.pieces else change.map(item.anchor, "left")

    def _adopt(self, change: Change) -> None:
        """Look for markers near the change: a lock that was moved or mended, or a copy of one."""
        written = change.written()
        seeking: dict[str, list[LooseLock]] = {}
        whole = set()
        for item in self.loose:
            if self._is_whole(item):
                whole.add(item.hull.end)
            else:
                seeking.setdefault(item.lock.id, []).append(item)
        any_is_missing, copies = bool(seeking or self._awaited), []
        claimed: list[Span] = []
        ours = cache(lambda: {lock.id for lock, _ in self.locks()})
        # A copy that is still waiting to lose its marker is the lock, once the original goes.
        waiting = self.debris if seeking else []
        markers = self._markers_near([*written, *waiting, *(item.hull for item in self.loose)])
        lines = {lock_id: items[0].lock.text for lock_id, items in seeking.items()}
        # A lock that is there whole comes before any remains that have its marker.
        for lock_id, marker in sorted(markers, key=lambda m: not self._ends(lines.get(m[0]), m[1])):
            standing = self.standing.last_before(marker.start)
            if marker.end in whole or (standing and standing[1].covers(marker)):
                continue
            new = _cover(written, marker)
            if lock := self._awaited.pop(lock_id, None):
                self.loose.append(LooseLock(lock, marker.start, []))
                seeking[lock_id] = self.loose[-1:]
                self.revision += 1
            seekers = seeking.get(lock_id)
            if seekers and self._claim(seekers[0], marker, new):
                claimed += seekers.pop(0).pieces
            elif seeking and self._ends(self.retired.get(lock_id), marker):
                claimed.append(Span(marker.end - len(self.retired[lock_id]), marker.end))
                self.debris = merged([*self.debris, claimed[-1]])
            elif new or lock_id in ours():
                copies.append((lock_id, marker))
        # Had two locks a character in common, mending each would break the other.
        for item in chain.from_iterable(seeking.values()) if claimed else ():
            item.pieces = without(item.pieces, claimed)
        copies = [(lock_id, marker) for lock_id, marker in copies if not seeking.get(lock_id)]
        self._unlock(copies, any_is_missing=any_is_missing)

    def _markers_near(self, places: list[Span]) -> Iterator[tuple[str, Span]]:
        room = max([_MARKER_ROOM, *(len(item.lock.text) for item in self.loose)])
        for window in merged(Span(max(0, at.start - room), at.end + room) for at in places):
            for marker in MARKER.finditer(self._buffer.slice(*window)):
                yield marker["id"], Span(*marker.span()).shifted(window.start)

    def _ends(self, line: str | None, marker: Span) -> bool:
        return line is not None and self._buffer.slice(marker.end - len(line), marker.end) == line

    def _claim(self, item: LooseLock, marker: Span, new: Span | None) -> bool:
        """Take the text that ends in this marker as the lock, if it plainly is.

        ``new`` is the stretch that has just been written, if the marker is in one.
        """
        text = item.lock.text
        if self._ends(text, marker):
            item.pieces = [Span(marker.end - len(text), marker.end)]
        elif new:
            start = max(0, marker.start - 2 * len(text) - _MARKER_ROOM)
            window = self._buffer.slice(start, marker.end)
            found = list(quoted_markers(window, {item.lock.id: text}))
            if found and found[-1].span.end == len(window):
                item.pieces = [part.shifted(start) for part in found[-1].owned]
            elif not item.pieces and text.endswith(tail := window[max(0, new.start - start) :]):
                # An editor's own undo has taken back a repair, and left what the repair found.
                item.pieces = [Span(marker.end - len(tail), marker.end)]
            else:
                return False
        else:
            return False
        item.anchor = item.hull.start
        self.debris = [span for span in self.debris if not span.overlaps(item.hull)]
        return True

    def _unlock(self, markers: list[tuple[str, Span]], *, any_is_missing: bool) -> None:
        """Remove pasted markers that make locks, and copies of ours that a line break would."""
        if not markers:
            return
        text = self._buffer.text
        lock_ends = {found.span.end for found in find_locks(text)}
        ours, code = {lock.id for lock, _ in self.locks()}, code_spans(text)
        for lock_id, marker in markers:
            if marker.end not in lock_ends and (lock_id not in ours or _cover(code, marker)):
                continue
            kept = []
            if any_is_missing and lock_id not in ours and not _UUID.fullmatch(lock_id):
                # It may be the missing lock's own id, with the writer's letters in it.
                start = text.index(lock_id, text.index(":", marker.start) + 1)
                kept.append(Span(start, start + len(lock_id)))
            self.debris += without([with_leading_space(text, marker)], kept)

    def _words_beside(self, span: Span) -> str:
        """What else stands on its first and last lines."""
        buffer = self._buffer
        first, last = (buffer.line_span(buffer.line_at(edge)) for edge in span)
        start, end = (
            max(first.start, span.start - _MARKER_ROOM),
            min(last.end, span.end + _MARKER_ROOM),
        )
        beside = buffer.slice(start, span.start) + buffer.slice(span.end, end)
        return beside.strip(" \t>\ufeff")

    def _is_whole(self, item: LooseLock) -> bool:
        return len(item.pieces) == 1 and self._buffer.slice(*item.hull) == item.lock.text

    def _settle(self, item: LooseLock) -> bool:
        """Stand the lock up again if it is whole, on its own lines, between blank ones."""
        buffer, hull = self._buffer, item.hull
        if not 0 < hull.length <= 2 * len(item.lock.text):
            return False
        text = buffer.slice(*hull)
        if text != item.lock.text and not is_reformatting(item.lock.text, text):
            return False
        # Insisting on the old form would have a formatter and the guard undo each other forever.
        item.lock.text, item.pieces = text, [hull]
        first, last = buffer.line_at(hull.start), buffer.line_at(hull.end)
        alone = (
            buffer.slice(buffer.line_span(first).start, hull.start) in ("", "\ufeff")
            and buffer.line_span(last).end == hull.end
        )
        if alone and buffer.is_blank(first - 1) and buffer.is_blank(last + 1):
            self.standing.add(item.lock, hull.start)
            return True
        return False

    def in_code(self) -> list[Span]:
        """The standing locks that reopening the file would take for code."""
        code = code_spans(self._buffer.text) if self.standing else []
        return [span for _, span in self.standing if _cover(code, Span(span.end - 1, span.end))]


def _is_attack(change: Change, item: LooseLock) -> bool:
    """Whether a change cut into a lock or its blank lines, or wrote on its line."""
    hull = item.hull
    return bool(item.pieces) and any(
        edit.growth < 0 or (hull.start <= edit.end and edit.start <= hull.end)
        if edit.removed
        else any(piece.start <= edit.start <= piece.end for piece in item.pieces)
        for edit in change.inside(Span(hull.start - 4, hull.end + 4))
    )


def _cover(spans: Sequence[Span], span: Span) -> Span | None:
    """The one of these sorted, separate spans that covers ``span``."""
    index = bisect_right(spans, span.start, key=lambda candidate: candidate.start)
    return spans[index - 1] if index and spans[index - 1].covers(span) else None
