"""How a lock is written in a file, and how locks are found in one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from impetus_lock.formats.markdown.blocks import code_spans
from impetus_lock.game.requests import Source
from impetus_lock.locale import Language
from impetus_lock.text.diff import insertion_in
from impetus_lock.text.positions import Span, without

LONGEST_LOCK = 4000
"""How far back from its marker a lock's start is looked for."""
LOCK_SIGNS = ("<!--", "> Muse", "> Loki")
"""A line that replaces a lock and has none of these is the writer's, whatever words it shares."""

# A formatter may wrap the quote at any space, even inside the marker.
_GAP = r"[\s>]{0,40}"
MARKER = re.compile(
    rf"<!--{_GAP}lock{_GAP}:{_GAP}(?P<id>(?:(?!-->)\S){{1,200}})"
    rf"(?:\s{_GAP}source{_GAP}:{_GAP}(?P<source>muse|loki))?{_GAP}-->",
    re.IGNORECASE,
)
_PREFIX = re.compile(r">[ \t]*(?P<source>muse|loki)[ \t]*(?:注入)?[ \t]*[:：][ \t]*", re.IGNORECASE)
_QUOTE = re.compile(r"\ufeff?[ \t]*(?=>)")
_WRAP = re.compile(r"(?: ?(?:\r\n?|\n)>)+ ?")
# A formatter escapes the last three only where wrapping has brought them to a line's start.
_ESCAPE = re.compile(r"\\(?=[*_\[\]])|(?<=[\r\n]> )\\(?=[#+-])")
_FORMATTING = re.compile(rf"{_WRAP.pattern}|\s|\\(?=[*_\[\]#+-])")


@dataclass(frozen=True)
class FoundLock:
    id: str
    source: Source
    span: Span
    """From the quote's ``>`` to the end of the marker."""
    text: str
    """What the lock should read: its line as inserted, if ``span`` has been written in."""
    owned: tuple[Span, ...]
    """The parts of ``span`` that are the lock's. The rest was typed by the writer."""


def lock_line(source: Source, language: Language, content: str, lock_id: str) -> str:
    prefix = f"{source.title()} 注入：" if language == "zh" else f"{source.title()}: "
    return f"> {prefix}{content} <!-- lock:{lock_id} -->"


def content_of(lock_text: str) -> str:
    """The provocation alone, on one line."""
    bare = MARKER.sub("", _WRAP.sub(" ", lock_text))
    prefix = _PREFIX.match(bare)
    return bare[prefix.end() if prefix else 1 :].strip()


def words_in(remains: str) -> Span:
    """What lies between the prefix and the marker of a lock that may have lost either."""
    prefix, opening = _PREFIX.match(remains), remains.rfind(" <!--")
    return Span(prefix.end() if prefix else 0, opening if opening >= 0 else 0)


def marker_ids(text: str) -> list[str]:
    return [marker["id"] for marker in MARKER.finditer(text)]


def with_leading_space(text: str, marker: Span) -> Span:
    return Span(marker.start - text.endswith(" ", 0, marker.start), marker.end)


def find_locks(text: str, known: Mapping[str, str] | None = None) -> list[FoundLock]:
    """The locks of a whole document. ``known`` maps a lock's id to its line as inserted."""
    found = list(quoted_markers(text, known or {}))
    code = iter(code_spans(text, (lock.span.end for lock in found)) if found else ())
    block = next(code, None)
    locks = []
    for lock in found:
        while block and block.end < lock.span.end:
            block = next(code, None)
        if not (block and block.start < lock.span.end):
            locks.append(lock)
    return locks


def quoted_markers(text: str, known: Mapping[str, str]) -> Iterator[FoundLock]:
    """Everything that has the form of a lock, in code or not."""
    floor = 0
    for marker in MARKER.finditer(text):
        floor = max(floor, marker.start() - LONGEST_LOCK)
        original = known.get(marker["id"])
        start = _quote_start(text, floor, marker.start(), original is not None)
        floor = marker.end()
        if start is not None:
            yield _read_lock(text, Span(start, marker.end()), marker, original)


def is_reformatting(old: str, new: str) -> bool:
    """Whether a formatter could have made ``new`` from ``old``: the same words, rewrapped."""

    def essence(lock_text: str) -> str:
        return _ESCAPE.sub("", lock_text).replace("_", "*")

    if marker_ids(new) != marker_ids(old):
        return False
    lines = _WRAP.split(essence(new))
    words = " ".join(_WRAP.sub(" ", essence(old)).split())
    # Chinese can be wrapped, and unwrapped, where it has no space.
    unwrapped = _WRAP.split(essence(old))
    return _fits(lines, words) or (len(lines) == 1 and _fits(unwrapped, lines[0]))


def _fits(lines: list[str], joined: str) -> bool:
    """Whether ``joined`` is these lines with one space, or none, at each break."""
    at = 0
    for index, line in enumerate(lines):
        if index and joined.startswith(" ", at):
            at += 1
        if not joined.startswith(line, at):
            return False
        at += len(line)
    return at == len(joined)


def _quote_start(text: str, floor: int, marker_start: int, is_known: bool) -> int | None:
    """The ``>`` that opens the lock whose marker starts here, looking no higher than ``floor``."""
    starts: list[int] = []
    end = marker_start
    while end > floor:
        line_start = max(text.rfind("\n", floor, end), text.rfind("\r", floor, end), floor - 1) + 1
        quote = _QUOTE.match(text, line_start, end)
        prefix = _PREFIX.search(text, line_start, end)
        if prefix and (quote or not starts):
            return prefix.start()
        if not quote:
            break
        starts.append(quote.end())
        end = line_start - (2 if text.endswith("\r\n", 0, line_start) else 1)
    if not starts:
        return None
    # With no prefix to go by, the lines above may be the writer's own quotation.
    marker_alone = not text[starts[0] + 1 : marker_start].strip()
    return starts[-1] if marker_alone or is_known else starts[0]


def _read_lock(text: str, span: Span, marker: re.Match[str], original: str | None) -> FoundLock:
    found = span.of(text)
    prefix = _PREFIX.match(found)
    named = marker["source"] or (prefix["source"] if prefix else "")
    source: Source = "loki" if named.lower() == "loki" else "muse"
    if original is None or original == found or is_reformatting(original, found):
        return FoundLock(marker["id"], source, span, found, (span,))
    is_wrapped = _WRAP.search(original + found)
    if typed := insertion_in(original, found, _FORMATTING if is_wrapped else None):
        owned = without([span], [typed.shifted(span.start)])
    else:
        # The lock's words are not all there, so whatever is may be the writer's.
        owned = [with_leading_space(text, Span(*marker.span()))]
    return FoundLock(marker["id"], source, span, original, tuple(owned))
