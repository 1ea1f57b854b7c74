"""Honest word counts: what the writer typed, and what is left of it."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from impetus_lock.formats.words import count_words
from impetus_lock.game.effects import WrittenEdit, Wrote
from impetus_lock.game.locks.markers import quoted_markers
from impetus_lock.loop.store import WordCount
from impetus_lock.text.positions import Span, without

_STROKE_CHARACTERS = 32
_STROKE_WORDS = 16
"""The most that one stroke, such as an input method's, puts in. More is a paste."""
_SENTENCE_CHARACTERS = 160
_SENTENCE_WORDS = 40
"""Or one sentence of up to this size, as dictation and some input methods put in."""
_INNER_BREAK = re.compile(r"[\r\n]|(?:[.!?][\"'”’]*\s|[。！？])\W*\w")
_LETTER = re.compile("[A-Za-z]")
_BLOCKS_KEPT = 16
_THINKING_SECONDS = 120
"""A longer silence is not counted as time spent writing."""


class WordCounter:
    def __init__(self, measure: Callable[[str], int] = count_words) -> None:
        self._measure = measure
        self._last_at = 0.0
        self._pasted: deque[str] = deque(maxlen=_BLOCKS_KEPT)
        self._cut: deque[str] = deque(maxlen=_BLOCKS_KEPT)
        self._cut_word: str | None = None
        """The last single word to be deleted. It may be pasted, but typing it again is writing."""
        self._latest = ""
        """The end of what has just been typed, which an input method may yet replace."""

    def count(self, wrote: Wrote, now: float) -> WordCount:
        count = sum((self._count(each, wrote) for each in wrote.edits), WordCount())
        silence, self._last_at = now - self._last_at, now
        count.seconds = silence if 0 < silence < _THINKING_SECONDS else 0
        return count

    def _count(self, written: WrittenEdit, wrote: Wrote) -> WordCount:
        def words(middle: str) -> int:
            return self._measure(f"\n{written.left}{middle}{written.right}")

        _, removed, inserted = written.edit
        if wrote.attacked:
            removed = _without_attacked(removed, wrote.attacked)
        removed, inserted = _without_locks(removed), _without_locks(inserted)
        before, between, after = words(removed), words(""), words(inserted)
        is_respelt = self._latest.endswith(removed) and _is_respelling(removed, inserted)
        latest, self._latest = self._latest.removesuffix(removed) + inserted, ""
        removed, inserted = _bare_lines(removed), _bare_lines(inserted)
        is_typed = _could_be_typed(inserted, after - between, wrote.strokes)
        if is_typed:
            self._latest = latest[-_SENTENCE_CHARACTERS:]
            if is_respelt:
                return WordCount(after - before, after - before)  # The letters are taken back.
        was_pasted = before - between > 1 and any(removed in block for block in self._pasted)
        if was_pasted and count_words(removed) > 1:
            before = between  # It was never counted.
        elif before > between and removed in self._pasted:
            self._pasted.remove(removed)
            before = between
        elif before - after > 1:
            self._cut.append(removed)
        elif before > after:
            self._cut_word = removed
        if (rest := self._take_back_cuts(inserted)) != inserted:
            if rest:
                self._pasted.append(rest)
            return WordCount(net=after - before - self._measure(f"\n{rest}"))
        if is_typed:
            is_overwritten = before - between > 1 and before > after
            return WordCount(
                max(0, after - (between if is_overwritten else before)), after - before
            )
        if inserted == self._cut_word or (wrote.is_undo and inserted not in self._pasted):
            self._cut_word = None
            return WordCount(net=after - before)
        if after > before:
            self._pasted.append(inserted)
        return WordCount(net=min(0, after - before))

    def _take_back_cuts(self, inserted: str) -> str:
        """Returns the lines that were never cut. A cut around a lock is made in several pieces."""
        rest = f"\n{inserted}\n"
        for cut in sorted(self._cut, key=len, reverse=True):
            if f"\n{cut}\n" in rest:
                rest = rest.replace(f"\n{cut}\n", "\n", 1)
                self._cut.remove(cut)
        return rest.strip()


def _could_be_typed(text: str, added: int, strokes: int) -> bool:
    """Whatever is measured, a stroke is told by its words."""
    if len(text) > max(strokes * _STROKE_CHARACTERS, _SENTENCE_CHARACTERS):
        return False
    words = min(added, count_words(text))
    if len(text) <= strokes * _STROKE_CHARACTERS and words <= strokes * _STROKE_WORDS:
        return True
    is_short = len(text) <= _SENTENCE_CHARACTERS and words <= _SENTENCE_WORDS
    return bool(strokes) and is_short and not _INNER_BREAK.search(text)


def _is_respelling(old: str, new: str) -> bool:
    """As an input method turns "ni hao" into 你好, or shortens it at a Backspace."""
    return bool(new and _LETTER.search(old)) and (not new.isascii() or old.startswith(new))


def _bare_lines(text: str) -> str:
    """The form in which a passage is known again, since moving it can change its blank lines."""
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def _without_locks(text: str) -> str:
    """A lock's words are never the writer's, even if they move it."""
    locks = [lock.span for lock in quoted_markers(text, {})]
    return "".join(span.of(text) for span in without([Span(0, len(text))], locks))


def _without_attacked(removed: str, locks: Sequence[str]) -> str:
    """Less what it holds of these locks, which will be put back."""
    theirs = {line.strip() for lock in locks for line in lock.splitlines()}
    lines = [line for line in removed.splitlines(keepends=True) if line.strip() not in theirs]
    for end in (0, -1):
        if lines and lines[end].strip() and any(lines[end].strip() in line for line in theirs):
            del lines[end]
    return "".join(lines)
