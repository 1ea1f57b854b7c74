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

    def refilled_by(self, edit: Edit, start: int, buffer: Buffer) -> list[Span]:
        """The sentence's place, if this edit, which now begins at ``start``, brought it back."""
        size, written = len(self.text), Span(start, start + len(edit.inserted))
        # An editor may report the insertion shifted along text that repeats, to either side.
        places = [start + self.offset - edit.start, written.end + self.offset - edit.end - size]
        if edit.start < self.offset < edit.end:
            places.append(start + edit.inserted.find(self.text))
        spans = (Span(at, at + size) for at in places if at >= 0 and self.text not in edit.removed)
        return [at for at in spans if at.overlaps(written) and buffer.slice(*at) == self.text][:1]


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
            if grave.offset > change.edits[0].start:
                grave.offset = change.map(grave.offset, "left")

    def risen(self, change: Change, steps: Sequence[Change], buffer: Buffer) -> list[Span]:
        """Sentences that a change, made of these steps, has put back where they stood.

        Only a sentence that came in one piece counts: retyping it is the writer's right.
        """
        longest = max(
            (len(e.inserted) for step in steps for e in step.edits if not _commits_pinyin(e)),
            default=0,
        )
        spans = []
        for grave in self._graves:
            size = len(grave.text)
            if longest < len(grave.text.strip()):
                continue
            for edit in change.inside(Span(grave.offset - size, grave.offset + size)):
                spans += grave.refilled_by(edit, change.map(edit.start, "left"), buffer)
        return spans


def _commits_pinyin(edit: Edit) -> bool:
    """An input method can type a whole sentence in one change."""
    spelling = edit.removed.replace(" ", "").replace("'", "")
    return spelling.isascii() and spelling.isalpha() and not edit.inserted.isascii()
