"""Where Loki's sentences stood, so that an editor's own undo cannot bring one back."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from impetus_lock.text.buffer import Buffer
from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.span import Span

_KEPT = 20


@dataclass
class _Grave:
    offset: int
    text: str
    revert_token: str

    def follow(self, change: Change) -> None:
        if self.offset > change.edits[0].start:
            self.offset = change.map(self.offset, "left")

    def refilled_by(self, change: Change, buffer: Buffer) -> Span | None:
        size = len(self.text)
        for edit in change.inside(Span(self.offset - size, self.offset + size)):
            start = change.map(edit.start, "left")
            new = Span(start, start + len(edit.inserted))
            # An editor may report the insertion shifted along text that repeats, to either side.
            places = [start + self.offset - edit.start, new.end + self.offset - edit.end - size]
            if edit.start < self.offset < edit.end:
                places.append(start + edit.inserted.find(self.text))
            for at in places if self.text not in edit.removed else ():
                if span := self.filled_at(at, [new], buffer):
                    return span
        return None

    def filled_at(self, at: int, new: Sequence[Span], buffer: Buffer) -> Span | None:
        span = Span(at, at + len(self.text))
        is_new = at >= 0 and any(map(span.overlaps, new))
        return span if is_new and buffer.slice(*span) == self.text else None


class Graves:
    def __init__(self) -> None:
        self._graves: deque[_Grave] = deque(maxlen=_KEPT)

    def dig(self, offset: int, text: str, revert_token: str) -> None:
        self._graves.append(_Grave(offset, text, revert_token))

    def forget(self, revert_token: str) -> None:
        kept = (grave for grave in self._graves if grave.revert_token != revert_token)
        self._graves = deque(kept, maxlen=_KEPT)

    def follow(self, change: Change) -> None:
        for grave in self._graves:
            grave.follow(change)

    def written(self, change: Change, steps: Sequence[Change], buffer: Buffer) -> list[Span]:
        """Follow the writer's change. Returns the sentences that it put back where they stood.

        Only a sentence that came in one piece counts: retyping it is the writer's right.
        """
        longest = max(
            (len(e.inserted) for step in steps for e in step.edits if not _commits_pinyin(e)),
            default=0,
        )
        risen: list[Span] = []
        # Neighbours share one place, and undo returns the later deletion first, ahead of the other.
        ends: dict[int, int] = {}
        for grave in reversed(self._graves):
            was_at, may_rise = grave.offset, longest >= len(grave.text.strip())
            if was_at in ends:
                grave.offset = ends[was_at]
                span = grave.filled_at(grave.offset, change.written(), buffer) if may_rise else None
            else:
                span = grave.refilled_by(change, buffer) if may_rise else None
                grave.follow(change)
            if span:
                risen.append(span)
                ends[was_at] = span.end
        return risen


def _commits_pinyin(edit: Edit) -> bool:
    """An input method can type a whole sentence in one change."""
    spelling = edit.removed.replace(" ", "").replace("'", "")
    return spelling.isascii() and spelling.isalpha() and not edit.inserted.isascii()
