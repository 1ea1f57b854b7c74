"""What the writer has written in answer to a lock."""

from impetus_lock.game.locks import Lock
from impetus_lock.game.page import Page
from impetus_lock.text.language import Phrase
from impetus_lock.text.span import Span
from impetus_lock.text.words import count_words

_LONGEST_REPLY = 20_000
_LANDMARK = 30
_WORDS = Phrase("{words} words in answer", "已回应 {words} 字")
_ONE_WORD = Phrase("1 word in answer", "已回应 1 字")


def reply_to(page: Page, lock: Lock, span: Span) -> str:
    """The text below a lock, up to the next lock, a heading, or what was there before it came."""
    following = page.guard.standing.first_after(span.start)
    end = min(span.end + _LONGEST_REPLY, following[1].start if following else len(page.buffer))
    text = page.buffer.slice(span.end, end)
    landmark = page.followed_by.get(lock.id, "").partition("\ufffc")[0].strip().splitlines()[:1]
    for boundary in ("\n#", *(line[:_LANDMARK] for line in landmark)):
        text = text.partition(boundary)[0]
    return text.strip()


def progress(page: Page, lock: Lock, span: Span) -> Phrase:
    words = count_words(reply_to(page, lock, span))
    return (_ONE_WORD if words == 1 else _WORDS).format(words=words)
