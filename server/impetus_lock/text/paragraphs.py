"""Paragraphs as a writer sees them, where Markdown's rules do not apply or do not see them.

Many manuscripts have one paragraph a line and no blank lines. Chinese ones indent each
paragraph with full-width spaces, in Markdown too.
"""

import re
from collections.abc import Iterator

from impetus_lock.text.blocks import Block, blocks_before, body_start
from impetus_lock.text.line_edges import line_above, line_at, line_below
from impetus_lock.text.sentences import is_finished
from impetus_lock.text.span import Span

_WRAP_WIDTHS = range(50, 101)
_CHAPTER_TITLE = re.compile(
    r"\s*(?:第[\d〇零一二两三四五六七八九十百千]{1,8}[章回节卷部]|(?:Chapter|CHAPTER) \w+)"
    r"(?:[.:：]?\s.{0,60})?(?<![。！？，,.!?])"
)
_INDENTED_LINE = re.compile(r"[\r\n]\u3000")


def paragraphs_before(text: str, offset: int, *, plain: bool) -> Iterator[Block]:
    """The blocks that start at or before the offset, last first."""
    if plain:
        yield from _plain_blocks_before(text, offset)
        return
    for block in blocks_before(text, offset):
        if block.kind == "paragraph":
            spans = reversed(_split_at_indents(text, block.span))
            yield from (Block(span, "paragraph") for span in spans if span.start <= max(offset, 1))
        else:
            yield block


def _split_at_indents(text: str, paragraph: Span) -> list[Span]:
    spans, start = [], paragraph.start
    for indent in _INDENTED_LINE.finditer(text, *paragraph):
        end = indent.start() - text.endswith("\r\n", 0, indent.start() + 1)
        spans.append(Span(start, end))
        start = indent.start() + 1
    return [*spans, Span(start, paragraph.end)]


def _plain_blocks_before(text: str, offset: int) -> Iterator[Block]:
    body = body_start(text)
    line: Span | None = line_at(text, offset)
    while line and line.start >= body:
        first = last = line
        if line.of(text).strip():
            while (below := line_below(text, last.end)) and _runs_on(text, last, below):
                last = below
            while (above := line_above(text, first.start)) and above.start >= body:
                if not _runs_on(text, above, first):
                    break
                first = above
            span = Span(first.start, last.end)
            yield Block(span, "heading" if _CHAPTER_TITLE.fullmatch(text, *span) else "paragraph")
        line = line_above(text, first.start)
    if line:
        yield from blocks_before(text, 0)  # the front matter


def _runs_on(text: str, line: Span, below: Span) -> bool:
    """Whether two neighbouring lines of plain text belong to one paragraph."""
    upper, lower = line.of(text).rstrip(), below.of(text).rstrip()
    if not (upper and lower) or upper.endswith("-->") or lower.startswith("\u3000"):
        return False
    if upper.startswith(">") or lower.startswith(">"):
        return upper[0] == lower[0]
    if _CHAPTER_TITLE.fullmatch(upper) or _CHAPTER_TITLE.fullmatch(lower):
        return False
    if not is_finished(upper):
        return True
    # In hard-wrapped prose, a sentence sometimes ends just where a full line does.
    neighbours = (line_above(text, line.start), below)
    return (
        len(upper) in _WRAP_WIDTHS
        and not lower[0].isspace()
        and any(other and _is_wrapped(text, other) for other in neighbours)
    )


def _is_wrapped(text: str, line: Span) -> bool:
    below = line_below(text, line.end) if line.length in _WRAP_WIDTHS else None
    return bool(below and below.length and not is_finished(line.of(text)))
