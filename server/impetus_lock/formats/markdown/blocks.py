"""Questions about a Markdown document's blocks, answered without parsing all of it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge

from impetus_lock.formats.format import Block
from impetus_lock.formats.front_matter import (
    body_start,
    front_matter_end,
)
from impetus_lock.formats.markdown.sections import Section, last_restart, section_from
from impetus_lock.text.lines import BOM, EOL, line_at
from impetus_lock.text.positions import Span

# Signs that a section needs a real parse. Each starts with a literal, which `re` finds quickly.
_FIRST_ON_LINE = "|".join(rf"(?<![^\r\n\ufeff]{' ' * indent}<)" for indent in range(4))
_MAY_SPAN_BLANK_LINES = (
    re.compile("```"),
    re.compile("~~~"),
    re.compile(rf"<(?:{_FIRST_ON_LINE})(?!!--[^\r\n<]*-->)(?i:[!?]|pre|script|style|textarea)"),
)
_MAY_BE_CODE = (
    *_MAY_SPAN_BLANK_LINES,
    re.compile(rf"`(?=(?:[^`<\r\n]++|<(?!!--)|{EOL}(?![ \t]*[\r\n]))*+<!--)"),
)
_INDENTS = (re.compile("    "), re.compile("\t"))
_BACKTICKS = re.compile("`+")
_INLINE_OPENING = re.compile(r"\\[\\`<]|`+|<!--")


def blocks_before(text: str, offset: int) -> Iterator[Block]:
    """The top-level blocks that start at or before the offset, last first, parsed on demand."""
    body = body_start(text)
    offset = max(offset, int(text.startswith(BOM)))
    at = min(offset, len(text) - 1)
    known = list(_sections_with(_MAY_SPAN_BLANK_LINES, text, at))
    while at >= body:
        floor = known[-1].span.end if known else body
        section = known.pop() if at < floor else section_from(text, last_restart(text, floor, at))
        yield from (block for block in reversed(section.blocks) if block.span.start <= offset)
        at = section.span.start - 1
    if front_matter_end(text):
        yield Block(Span(0, line_at(text, body - 1).end), "front_matter")


def code_spans(text: str, offsets: Iterable[int] | None = None) -> list[Span]:
    """Where an HTML comment is plain text: front matter, code blocks and inline code. Sorted.

    If only some ``offsets`` matter, others may be left out: a novel's indented verse is not parsed.
    """
    lines = [text] if offsets is None else (line_at(text, at).of(text) for at in offsets)
    has_indent = any(indent.search(line) for line in lines for indent in _INDENTS)
    signs = (*_MAY_BE_CODE, *_INDENTS) if has_indent else _MAY_BE_CODE
    spans = [Span(0, end)] if (end := front_matter_end(text)) else []
    for section in _sections_with(signs, text, len(text)):
        for leaf in (leaf for block in section.blocks for leaf in block.parts or (block,)):
            if leaf.kind in ("fence", "code"):
                spans.append(leaf.span)
            elif leaf.kind != "html":
                inline = _inline_code(text, leaf.span)
                spans += (span for span in inline if text.find("<!--", *span) >= 0)
    return spans


def _sections_with(signs: Sequence[re.Pattern[str]], text: str, limit: int) -> Iterator[Section]:
    """The sections that show one of the signs at or before ``limit``, in order."""
    at = body_start(text)
    # A sign that starts at the limit must still be matched whole.
    stop = limit + len("<textarea")
    for sign in merge(*(map(re.Match.start, sign.finditer(text, at, stop)) for sign in signs)):
        if at <= sign <= limit:
            section = section_from(text, last_restart(text, at, sign))
            at = section.span.end
            yield section


def _inline_code(text: str, leaf: Span) -> Iterator[Span]:
    """Code spans: each runs from some backticks to the next run of as many."""
    runs: defaultdict[int, deque[int]] = defaultdict(deque)
    for run in _BACKTICKS.finditer(text, *leaf):
        runs[len(run[0])].append(run.start())
    last_comment_end = text.rfind("-->", *leaf)
    at = leaf.start
    while runs and (opening := _INLINE_OPENING.search(text, at, leaf.end)):
        at = opening.end()
        if opening[0] == "<!--" and at <= last_comment_end:
            at = text.index("-->", at)
        elif opening[0].startswith("`"):
            closings = runs[len(opening[0])]
            while closings and closings[0] < at:
                closings.popleft()
            if closings:
                at = closings[0] + len(opening[0])
                yield Span(opening.start(), at)
