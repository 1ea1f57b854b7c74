"""Taking an action back: a sentence returns, a lock goes, or a released lock returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from impetus_lock.game.bearings import (
    LOCK,
    Place,
    find_places,
    letters_of,
    sentences_of,
    weight,
)
from impetus_lock.game.markers import FoundLock
from impetus_lock.game.placement import lock_insertion
from impetus_lock.game.records import Outcome, Record
from impetus_lock.game.splicing import line_ending, opens_paragraph, splice
from impetus_lock.game.unlocking import without_locks
from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.language import Phrase
from impetus_lock.text.span import Span

__all__ = [
    "Reversal",
    "among_neighbours",
    "plan_restore",
    "release_records",
    "surroundings",
    "without_locks",
]

# Loki eats backward from the cursor, so more is remembered on that side.
_REACH_BEFORE = 1000
_REACH_AFTER = 400
_DISTINCTIVE = 24
"""The weight from which a sentence found elsewhere is taken to be the same one, moved."""
_NEIGHBOURS = 40

_SENTENCE_BACK = Phrase("The sentence is back.", "句子已恢复。")
_SENTENCE_THERE = Phrase(
    "The sentence is already in the document; nothing changed.", "这句话已在文档中，未作改动。"
)
_SENTENCE_ELSEWHERE = Phrase(
    "The same sentence already stands elsewhere in the document, so it was not doubled. "
    "Paste it in if you want it twice.",
    "文档的别处已有同样的句子，因此没有重复插入。如果两处都需要，请自行粘贴。",
)
_LOCK_REMOVED = Phrase("The lock is gone.", "锁已移除。")
_LOCK_ABSENT = Phrase(
    "That lock is no longer in the document; nothing changed.", "这个锁已不在文档中，未作改动。"
)
_LOCK_BACK = Phrase("The lock is back.", "锁已恢复。")
_LOCK_THERE = Phrase(
    "That lock is already in the document; nothing changed.", "这个锁已在文档中，未作改动。"
)
_PLACE_GONE = Phrase(
    "The text that stood around it has been rewritten or removed, so its place cannot be found. "
    "Nothing changed; paste it where it belongs.",
    "它前后的文字已被改写或删除，找不到原来的位置。文档未改动，请自行粘贴到合适的地方。",
)
_PLACE_REPEATS = Phrase(
    "The text that stood around it occurs more than once, so its place is uncertain. "
    "Nothing changed; paste it where it belongs.",
    "它前后的文字在文档中出现了不止一次，无法确定原来的位置。文档未改动，请自行粘贴到合适的地方。",
)
_RESTORED_BEFORE = Phrase(
    "This sentence was restored once already, and its place has been edited since. "
    "Nothing changed; paste it in if you still want it.",
    "这句话已恢复过一次，此后该处又有修改。文档未改动，如仍需要，请自行粘贴。",
)


@dataclass(frozen=True)
class Reversal:
    change: Change
    """Empty if there is nothing to do, or if it cannot be done."""
    outcome: Outcome


def surroundings(text: str, span: Span, locks: Sequence[Span]) -> tuple[str, str]:
    """A record's ``before`` and ``after``. Each lock in them is one placeholder character."""
    folding = _folding(text, locks)
    start = folding.map(span.start, "left")
    end = folding.map(span.end, "right") if span.length else start
    return _around(folding.apply(text), Span(start, end))


def release_records(
    text: str, locks: Sequence[FoundLock], issued_at: str, new_id: Callable[[], str]
) -> list[Record]:
    """One record a lock, holding all that ``without_locks`` removes of it."""
    folded = _folding(text, [lock.span for lock in locks]).apply(text)
    records, shrinkage = [], 0
    for lock in sorted(locks, key=lambda lock: lock.span):
        at = lock.span.start - shrinkage
        shrinkage += lock.span.length - 1
        before, after = _around(folded, Span(at, at + 1))
        action_id = new_id()
        records.append(
            Record(
                action_id=action_id,
                action="release",
                source=lock.source,
                content="".join(part.of(text) for part in lock.owned),
                lock_id=lock.id,
                revert_token=action_id[-12:],
                issued_at=issued_at,
                lock_text=lock.text,
                before=before,
                after=after,
            )
        )
    return records


def plan_restore(text: str, record: Record, locks: Sequence[FoundLock]) -> Reversal:
    """Judged from the text, since a record marked restored may never have been saved."""
    own = [lock for lock in locks if lock.id == record.lock_id]
    if record.action == "provoke":
        return _done(without_locks(text, own), _LOCK_REMOVED) if own else _needless(_LOCK_ABSENT)
    if record.action == "release" and own:
        return _needless(_LOCK_THERE)
    folding = _folding(text, [lock.span for lock in locks])
    folded, unfolding = folding.apply(text), folding.inverted()
    if record.action == "release":
        return _return_lock(text, folded, unfolding, record)
    reversal = _return_sentence(folded, record)
    edits = (e._replace(start=unfolding.map(e.start, "left")) for e in reversal.change.edits)
    return replace(reversal, change=Change.of(edits))


def among_neighbours(record: Record, history: Sequence[Record]) -> Record:
    """The record, with sentences that Loki took earlier put back into its surroundings.

    A deletion remembers the neighbours taken after it, but not those taken before. With both
    known, the sentences return in their old order whichever is restored first.
    """
    tokens = [other.revert_token for other in history]
    if record.action != "delete" or record.revert_token not in tokens:
        return record
    earlier = [r for r in history[: tokens.index(record.revert_token)] if r.action == "delete"]
    lead = record.before + record.gap_before
    passage = lead + record.content + record.gap_after + record.after
    start = len(lead)
    for neighbour in reversed(earlier[-_NEIGHBOURS:]):
        change = _return_sentence(passage, replace(neighbour, state="landed")).change
        if not any(start < edit.start < start + len(record.content) for edit in change.edits):
            passage, start = change.apply(passage), change.map(start, "right")
    lead, trail = passage[:start], passage[start + len(record.content) :]
    before, after = lead.removesuffix(record.gap_before), trail.removeprefix(record.gap_after)
    gap_before, gap_after = lead.removeprefix(before), trail.removesuffix(after)
    return replace(record, before=before, after=after, gap_before=gap_before, gap_after=gap_after)


def _return_sentence(text: str, record: Record) -> Reversal:
    removed = record.gap_before + record.content + record.gap_after
    if _verbatim(text, record, removed):
        return _needless(_SENTENCE_THERE)
    is_elsewhere = _stands_elsewhere(text, record)
    if not is_elsewhere and len(offsets := _verbatim(text, record, "")) == 1:
        return _done(Change.of([Edit(offsets[0], "", removed)]), _SENTENCE_BACK)

    places = find_places(text, record.before, record.after, opens_paragraph=opens_paragraph(record))
    if any(_stands_at(place, record) for place in places):
        return _needless(_SENTENCE_THERE)
    if is_elsewhere:
        is_settled = record.state == "restored"
        return _needless(_SENTENCE_THERE) if is_settled else _impossible(_SENTENCE_ELSEWHERE)
    if len(places) != 1:
        return _impossible(_PLACE_REPEATS if places else _PLACE_GONE)
    if record.state == "restored" and not places[0].is_undisturbed:
        return _impossible(_RESTORED_BEFORE)  # What stands there may be this sentence, revised.
    return _done(Change.of([splice(text, places[0], record)]), _SENTENCE_BACK)


def _verbatim(text: str, record: Record, between: str) -> list[int]:
    """Up to two offsets at which ``between`` stands amid the very same surroundings."""
    # Surroundings shorter than their reach ran to an end of the document, and must again.
    head = "\0" * (len(record.before) < _REACH_BEFORE) + record.before
    tail = record.after + "\0" * (len(record.after) < _REACH_AFTER)
    bounded, sought = f"\0{text}\0", head + between + tail
    return [at + len(head) - 1 for at in {bounded.find(sought), bounded.rfind(sought)} - {-1}]


def _stands_elsewhere(text: str, record: Record) -> bool:
    """Whether the writer has moved or retyped it. A short sentence or a refrain proves nothing."""
    letters = letters_of(record.content)
    is_refrain = letters in letters_of(record.before + record.after)
    return weight(letters) >= _DISTINCTIVE and not is_refrain and letters in letters_of(text)


def _stands_at(place: Place, record: Record) -> bool:
    strangers = "|".join(["", *(stranger.letters for stranger in place.strangers), ""])
    own = "|".join(["", *(sentence.letters for sentence in sentences_of(record.content)), ""])
    return own in strangers and bool(place.strangers)


def _return_lock(text: str, folded: str, unfolding: Change, record: Record) -> Reversal:
    places = find_places(folded, record.before, record.after, opens_paragraph=False)
    if len(places) != 1:
        return _impossible(_PLACE_REPEATS if places else _PLACE_GONE)
    (place,) = places
    cursor = unfolding.map(place.gap.start, "left")
    line, eol = record.lock_text or record.content, line_ending(text, cursor)
    if place.previous:
        edit, _ = lock_insertion(text, cursor, line, eol)
    else:
        edit = Edit(cursor, "", line + eol * 2)
    return _done(Change.of([edit]), _LOCK_BACK)


def _folding(text: str, locks: Iterable[Span]) -> Change:
    """The change that reduces each lock to one character, so that nothing can land inside it."""
    spans = sorted(span for span in locks if span.length)
    return Change(tuple(Edit(span.start, span.of(text), LOCK) for span in spans))


def _around(text: str, span: Span) -> tuple[str, str]:
    before = text[max(0, span.start - _REACH_BEFORE) : span.start]
    return before, text[span.end : span.end + _REACH_AFTER]


def _done(change: Change, message: Phrase) -> Reversal:
    return Reversal(change, Outcome(True, message))


def _needless(message: Phrase) -> Reversal:
    return Reversal(Change(), Outcome(True, message))


def _impossible(message: Phrase) -> Reversal:
    return Reversal(Change(), Outcome(False, message))
