"""From a provider's answer to a job. The answer is checked, mapped and snapped to the rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from impetus_lock.game import phrases
from impetus_lock.game.actions import Action, LockAnchor, PosAnchor, RangeAnchor, Request
from impetus_lock.game.inert import inert
from impetus_lock.game.jobs import Provocation, Strike
from impetus_lock.game.locks import Lock
from impetus_lock.game.markers import lock_line
from impetus_lock.game.page import Page
from impetus_lock.game.placement import victim, victim_in
from impetus_lock.game.records import Record
from impetus_lock.text.changes import Change
from impetus_lock.text.language import ImpetusError, Phrase
from impetus_lock.text.span import Span

_SAFE_LOCK_ID = re.compile(r"[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+){0,10}")
_LONGEST_LOCK_ID = 64


@dataclass
class Question:
    """A call to the provider that has not been acted on yet."""

    request: Request
    asked_at: float
    is_invited: bool = False
    is_second_try: bool = False
    """Put to the decks, because the provider wanted to delete when it could not."""
    is_early: bool = False
    """Asked ahead of a deadline that has not come yet."""
    outcome: Action | Phrase | None = None
    """An early answer, or failure, kept until the deadline."""
    changes: list[Change] = field(default_factory=list)
    """What has happened to the text since the request was made."""


def job_for(
    action: Action, question: Question, page: Page, new_id: Callable[[], str]
) -> Provocation | Strike:
    """Raises ``ImpetusError`` for an answer that must not be acted on."""
    request = question.request
    place = _place(action, question, page)
    record = Record(action.action_id, action.kind, request.source, "", None, new_id()[-12:], "")
    if action.kind == "delete":
        if request.source != "loki" or isinstance(action.anchor, LockAnchor):
            raise ImpetusError(phrases.BAD_DELETE)
        return Strike(record, place and _sentence_at(place, page))
    content = inert(action.content)
    if not content:
        raise ImpetusError(phrases.BAD_CONTENT)
    lock_id = action.lock_id or ""
    is_safe = len(lock_id) <= _LONGEST_LOCK_ID and _SAFE_LOCK_ID.fullmatch(lock_id)
    if not is_safe or any(lock.id == lock_id for lock, _ in page.guard.locks()):
        lock_id = new_id()
    lock = Lock(
        lock_id, request.source, lock_line(request.source, request.language, content, lock_id)
    )
    return Provocation(lock, record, place.end if place else None)


def _place(action: Action, question: Question, page: Page) -> Span | None:
    """The anchor, in the text as it is now."""
    match action.anchor:
        case None:
            return None
        case LockAnchor(lock_id):
            for lock, span in page.guard.locks():
                if lock.id == lock_id:
                    return span
        case PosAnchor(offset) if 0 <= offset <= len(question.request.text):
            offset = Change.chain(question.changes).map(offset, "left")
            return Span(offset, offset)
        case RangeAnchor(start, end) if 0 <= start < end <= len(question.request.text):
            if kept := Change.chain(question.changes).survivors(Span(start, end)):
                return Span(kept[0].start, kept[-1].end)
    raise ImpetusError(phrases.BAD_ANCHOR)


def _sentence_at(place: Span, page: Page) -> Span | None:
    """The sentence that an anchor means. None when Loki may take nothing at all just now."""
    text, locks = page.buffer.text, page.guard.spans()
    if place.length:
        chosen = victim_in(text, place, locks, plain=page.plain)
    else:
        chosen = victim(text, place.start, locks, plain=page.plain)
    if chosen:
        return chosen.sentence
    if victim(text, page.cursor, locks, plain=page.plain):
        raise ImpetusError(phrases.BAD_ANCHOR)
    return None
