"""The writer's own prose near a place: paragraphs without locks, markup, code or headings."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from impetus_lock.text.paragraphs import paragraphs_before
from impetus_lock.text.sentences import last_sentences, unwrap
from impetus_lock.text.span import Span

CONTEXT_SENTENCES = 3
LONGEST_CONTEXT = 2000
SEARCH_REACH = 20_000
"""How far prose is looked for, past locks and code."""

_CONTAINER_MARKS = re.compile(r"(?:[ \t]*+(?:>|(?:[-+*]|[0-9]{1,9}[.)])[ \t]++(?:\[[ xX]\] )?))*+")
_QUOTE_MARKS = re.compile(r"(?<=[\r\n])[ \t>]+")
_DEFINITION = re.compile(r" *\[[^\[\]]{1,999}\]:")
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|</?[A-Za-z][^<>]*+>|!\[[^\[\]]*+\]\([^()]*+\)", re.DOTALL
)


@dataclass(frozen=True)
class Passage:
    """A paragraph, or the part of one that lies beside a lock."""

    span: Span
    is_nested: bool
    """Whether it shares its lines with something else: list or quote marks, or a lock."""
    is_plain: bool

    def source(self, text: str, part: Span) -> str:
        """A part of the passage, with spaces in place of the quote marks that open its lines."""
        if self.is_nested and not self.is_plain:
            return _QUOTE_MARKS.sub(_spaces, part.of(text))
        return part.of(text)

    def prose(self, text: str, part: Span) -> str:
        """The same, with spaces in place of HTML and images too. Offsets are unchanged."""
        source = self.source(text, part)
        return source if self.is_plain else _NOT_PROSE.sub(_spaces, source)

    def within(self, window: Span) -> Span:
        return Span(max(self.span.start, window.start), min(self.span.end, window.end))


def context_before(text: str, cursor: int, locks: Sequence[Span], *, plain: bool = False) -> str:
    """The three sentences before the cursor, on one line. An unfinished one counts."""
    window = Span(max(0, cursor - SEARCH_REACH), cursor)
    sentences: list[str] = []
    for passage in passages_in(text, window, locks, plain=plain):
        prose = passage.prose(text, passage.within(window))
        if any(map(str.isalnum, prose)):
            spans = last_sentences(prose, CONTEXT_SENTENCES - len(sentences))
            sentences[:0] = (span.of(prose) for span in spans)
        if len(sentences) == CONTEXT_SENTENCES:
            break
    return unwrap("\n".join(sentences))[-LONGEST_CONTEXT:]


def passages_in(
    text: str, window: Span, locks: Sequence[Span], *, plain: bool
) -> Iterator[Passage]:
    """The passages that overlap the window, last first."""
    for block in paragraphs_before(text, window.end, plain=plain):
        if block.span.end <= window.start:
            return
        for leaf in reversed(block.parts or (block,)):
            if leaf.kind != "paragraph" or not leaf.span.overlaps(window):
                continue
            start, end = leaf.span
            if block.parts and (marks := _CONTAINER_MARKS.match(text, start, end)):
                start = marks.end()
            if not plain and _DEFINITION.match(text, start, end):
                continue
            for piece in reversed(list(_outside(locks, Span(start, end)))):
                if piece.overlaps(window):
                    yield Passage(piece, bool(block.parts) or piece != leaf.span, plain)


def _outside(locks: Sequence[Span], span: Span) -> Iterator[Span]:
    at = span.start
    index = bisect_right(locks, at, key=lambda lock: lock.end)
    while index < len(locks) and locks[index].start < span.end:
        if at < locks[index].start:
            yield Span(at, locks[index].start)
        at = locks[index].end
        index += 1
    if at < span.end:
        yield Span(at, span.end)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])
