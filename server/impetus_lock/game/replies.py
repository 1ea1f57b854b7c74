"""What the writer has written in answer to a lock."""

import unicodedata
from functools import lru_cache

from impetus_lock.game.dares import Dare, Progress, split_dare
from impetus_lock.game.locks import Lock
from impetus_lock.game.markers import content_of
from impetus_lock.game.page import Page
from impetus_lock.text.language import Phrase
from impetus_lock.text.span import Span
from impetus_lock.text.words import count_words

ANSWER_WORDS = 50
"""What answers a lock that has no dare."""

_LONGEST_REPLY = 8000
_LANDMARK = 30
_WORDS = Phrase("{done}/{count} words", "{done}/{count} 字")
_ANSWERED = Progress(Phrase("Answered", "已回应"), is_answered=True)


def reply_to(page: Page, lock: Lock, span: Span) -> str:
    """The text below a lock, up to the next lock, a heading, or what was there before it came."""
    following = page.guard.standing.first_after(span.start)
    end = min(span.end + _LONGEST_REPLY, following[1].start if following else len(page.buffer))
    text = page.buffer.slice(span.end, end)
    landmark = page.followed_by.get(lock.id, "").partition("\ufffc")[0].strip().splitlines()[:1]
    for boundary in ("\n#", *(line[:_LANDMARK] for line in landmark)):
        text = text.partition(boundary)[0]
    return unicodedata.normalize("NFC", text.strip())


def progress(page: Page, lock: Lock, span: Span) -> Progress:
    """Judged afresh from the text as it stands, so a missed dare can be met by revising."""
    return _judged(_dare_of(lock.text), reply_to(page, lock, span))


@lru_cache(maxsize=256)
def _dare_of(lock_text: str) -> Dare | None:
    return split_dare(content_of(lock_text))[1]


@lru_cache(maxsize=16)
def _judged(dare: Dare | None, reply: str) -> Progress:
    if dare:
        return dare.check(reply)
    done = count_words(reply)
    if done >= ANSWER_WORDS:
        return _ANSWERED
    return Progress(_WORDS.format(done=done, count=ANSWER_WORDS))
