"""Which sentence Loki may take, and the white space that goes with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from impetus_lock.game.prose import SEARCH_REACH, Passage, passages_in
from impetus_lock.text.line_edges import is_blank, line_above, line_below, line_start, past_ending
from impetus_lock.text.pairs import balanced_core
from impetus_lock.text.sentences import is_finished, sentence_spans, unwrap
from impetus_lock.text.span import Span

LONGEST_VICTIM = 200
PROSE_FLOOR = 50
"""How many characters of the writer's prose must remain."""
REACH = 3000
"""How far back from the cursor a victim is looked for."""
_MARGIN = 1000
"""How much more is read on each side, to tell where sentences really start and end."""

_NUMBERING = re.compile(r"[\W_]*(?:[IVXLC]+|\d+)?[\W_]*")
_CODE_OR_HTML = re.compile(r"`|<[A-Za-z/!]|-->|!\[")
_OPENS_BLOCK = re.compile(r"(?:[-+*]|#+|\d+[.)])(?!\S)|[>|<]|```|~~~|[-=*_ ]+(?![^\r\n])|\[.*\]:")


class Victim(NamedTuple):
    sentence: Span
    removal: Span
    """The sentence and the white space that goes with it."""


@dataclass(frozen=True)
class _Candidate:
    span: Span
    passage: Passage


def victim(text: str, cursor: int, locks: Sequence[Span], *, plain: bool = False) -> Victim | None:
    """The last finished sentence before the cursor, if it may be taken."""
    window = Span(max(0, cursor - REACH), cursor)
    finished = _finished_sentences(text, window, locks, plain)
    last = next((each for each in finished if each.span.end <= cursor), None)
    return _condemn(text, last, cursor, locks) if last else None


def victim_in(
    text: str, span: Span, locks: Sequence[Span], *, plain: bool = False, cursor: int | None = None
) -> Victim | None:
    """The finished sentence that the range overlaps most, if it may be taken.

    Of equals it is the last. Given the cursor, the writer's line and spacing are kept for them.
    """
    window = Span(max(span.start, span.end - SEARCH_REACH), span.end)
    if window.length <= 0:
        return None

    def overlap(each: _Candidate) -> int:
        return min(each.span.end, span.end) - max(each.span.start, span.start)

    best = max(_finished_sentences(text, window, locks, plain), key=overlap, default=None)
    return _condemn(text, best, len(text) if cursor is None else cursor, locks) if best else None


def _finished_sentences(
    text: str, window: Span, locks: Sequence[Span], plain: bool
) -> Iterator[_Candidate]:
    """Those that overlap the window, last first."""
    for passage in passages_in(text, window, locks, plain=plain):
        part = passage.within(Span(window.start - _MARGIN, window.end + _MARGIN))
        prose = passage.prose(text, part)
        for local in reversed(sentence_spans(prose)):
            span, sentence = local.shifted(part.start), local.of(prose)
            if (
                span.overlaps(window)
                and is_finished(sentence)
                and not _NUMBERING.fullmatch(sentence)
            ):
                yield _Candidate(span, passage)


def _condemn(text: str, candidate: _Candidate, cursor: int, locks: Sequence[Span]) -> Victim | None:
    whole, passage = candidate.span, candidate.passage
    if whole.length > LONGEST_VICTIM:
        return None
    source = passage.source(text, whole)
    core = balanced_core(source)
    if core is None or (not passage.is_plain and _CODE_OR_HTML.search(source)):
        return None
    found = _with_white_space(text, candidate, core.shifted(whole.start), cursor)
    if found is None or _changes_structure(text, found.removal, passage):
        return None
    return found if _leaves_enough(text, found.removal, locks, passage.is_plain) else None


def _with_white_space(text: str, candidate: _Candidate, core: Span, cursor: int) -> Victim | None:
    """Take one of the gaps beside the sentence, so that the other separates its neighbours."""
    whole, passage = candidate.span, candidate.passage
    before = passage.source(text, passage.within(Span(whole.start - _MARGIN, whole.start)))
    after = passage.source(text, passage.within(Span(whole.end, whole.end + _MARGIN)))
    lead = Span(whole.start - len(before) + len(before.rstrip()), whole.start)
    trail = Span(whole.end, whole.end + len(after) - len(after.lstrip()))
    spaces_end = whole.end + len(after) - len(after.lstrip(" \t\u3000"))
    is_first, is_last = not before.strip(), not after.strip()
    is_at_cursor = whole.start <= cursor <= spaces_end

    if core.end < whole.end:  # A closing mark stays, and must touch the sentence before.
        is_possible = not is_first and core.start == whole.start
        return Victim(core, Span(lead.start, core.end)) if is_possible else None
    if core.start > whole.start and (is_at_cursor or not is_last):  # An opening mark stays.
        return Victim(core, Span(core.start, spaces_end if is_last else trail.end))

    if is_first and is_last:
        if passage.is_nested:
            return None  # It would leave a bare list or quote mark.
        if not is_at_cursor:
            return Victim(whole, _with_its_lines(text, passage.span, cursor))
        removal = Span(whole.start, spaces_end)
    elif not is_last and (is_first or _has_break(text, lead) or not _has_break(text, trail)):
        removal = Span(whole.start, trail.end)
    elif is_at_cursor and (cursor > whole.end or _has_break(text, lead)):
        removal = Span(whole.start, spaces_end)  # The gap before it now leads to the cursor.
    else:
        removal = Span(lead.start, spaces_end if is_last else whole.end)
    return Victim(whole, removal)


def _with_its_lines(text: str, paragraph: Span, cursor: int) -> Span:
    """A whole paragraph, and the blank lines below if there is one above to stand for them."""
    above = line_above(text, paragraph.start)
    end = past_ending(text, paragraph.end)
    if above is None or is_blank(text, above.start):
        line = line_below(text, paragraph.end)
        while line and is_blank(text, line.start) and not line.start <= cursor <= line.end:
            end = past_ending(text, line.end)
            line = line_below(text, line.end)
    return Span(paragraph.start, end)


def _has_break(text: str, gap: Span) -> bool:
    return any(character in "\r\n" for character in gap.of(text))


def _changes_structure(text: str, removal: Span, passage: Passage) -> bool:
    """Whether the two sides would join into something new: a CRLF, or a list item, say."""
    if text.endswith("\r", 0, removal.start) and text.startswith("\n", removal.end):
        return True
    if passage.is_plain or removal.end >= passage.span.end:
        return False
    start = max(line_start(text, removal.start), passage.span.start)
    opens_line = not text[start : removal.start].strip(" \t>")
    return opens_line and bool(_OPENS_BLOCK.match(text, removal.end, removal.end + _MARGIN))


def _leaves_enough(text: str, removal: Span, locks: Sequence[Span], plain: bool) -> bool:
    left = 0
    above = Span(max(0, removal.start - SEARCH_REACH), removal.start)
    below = Span(removal.end, min(len(text), removal.end + SEARCH_REACH))
    for window in (above, below):
        for passage in passages_in(text, window, locks, plain=plain):
            left += len(unwrap(passage.prose(text, passage.within(window))))
            if left >= PROSE_FLOOR:
                return True
    return False
