"""Fitting a sentence back into a gap, with the white space that it needs there."""

import re
from enum import IntEnum

from impetus_lock.game.bearings import LOCK, PARAGRAPH_BREAK, Place
from impetus_lock.game.records import Record
from impetus_lock.text.changes import Edit
from impetus_lock.text.line_edges import EOL

_SPACE = f" \t\r\n\u3000\xa0\ufeff{LOCK}"
_CLOSERS = "\"'”’」』»)）*_~"
_OPENERS = "\"'“‘「『«(（*_~"
_ENDING = re.compile(EOL)
_UNSPACED_SCRIPT = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af]")
_OPENS_BLOCK = re.compile(r"[#>|<]|```|~~~|(?:[-+*]|\d+[.)])\s")


class _Break(IntEnum):
    NONE = 0
    LINE = 1
    PARAGRAPH = 2


def line_ending(text: str, near: int) -> str:
    ending = _ENDING.search(text, max(0, near - 1)) or _ENDING.search(text)
    if ending and text.endswith("\r\n", 0, ending.end()):
        return "\r\n"
    return ending[0] if ending else "\n"


def opens_paragraph(record: Record) -> bool:
    return _break_in(_trailing_space(record.before) + record.gap_before) is _Break.PARAGRAPH


def splice(text: str, place: Place, record: Record) -> Edit:
    offset, inserted = (
        _inside_marks(text, place, record)
        or _as_it_was(text, place, record)
        or _beside_a_neighbour(text, place, record)
    )
    if text[offset - 1 : offset].strip(_SPACE + _OPENERS) and inserted[0] not in _SPACE:
        inserted = _space(record.gap_before, text[offset - 1], inserted) + inserted
    if offset < len(text) and _would_run_on(inserted, text[offset : offset + 2]):
        inserted += _space("", inserted, text[offset : offset + 2])
    return Edit(offset, "", _ENDING.sub(line_ending(text, offset), inserted))


def _inside_marks(text: str, place: Place, record: Record) -> tuple[int, str] | None:
    """Loki leaves the quotation marks or emphasis that a sentence shared with its neighbour."""
    if place.previous and place.previous_was:
        now, was = place.previous.of(text), place.previous_was.of(record.before)
        extra = len(now) - len(now.rstrip(_CLOSERS)) - len(was) + len(was.rstrip(_CLOSERS))
        if extra > 0 and not opens_paragraph(record):
            return place.previous.end - extra, record.gap_before + record.content
    opener = record.before[len(record.before.rstrip(_OPENERS)) :]
    is_pending = opener and not record.before.removesuffix(opener)[-1:].strip(_SPACE + "：:")
    if not is_pending and place.following and place.following_was:
        now, was = place.following.of(text), place.following_was.of(record.after)
        opener = now[
            : max(0, len(now) - len(now.lstrip(_OPENERS)) - len(was) + len(was.lstrip(_OPENERS)))
        ]
    elif not is_pending:
        return None
    found = text.find(opener, place.gap.start, place.gap.end + len(opener)) if opener else -1
    return (found + len(opener), record.content + record.gap_after) if found >= 0 else None


def _as_it_was(text: str, place: Place, record: Record) -> tuple[int, str] | None:
    """If the gap is just what the deletion left, the removed white space fits it exactly."""
    left, right = _trailing_space(record.before), _leading_space(record.after)
    gap = place.gap.of(text)
    if _ENDING.sub("\n", gap) != _ENDING.sub("\n", left + right):
        return None
    if _breaks(place, record) != (
        _break_in(left + record.gap_before),
        _break_in(record.gap_after + right),
    ):
        return None
    atoms = re.findall(rf"{EOL}|.", gap)
    kept = "".join(atoms[: len(_ENDING.sub("\n", left))])
    if gap == kept and _OPENS_BLOCK.match(text, place.gap.end) and not _break_in(record.gap_after):
        return None
    return place.gap.start + len(kept), record.gap_before + record.content + record.gap_after


def _beside_a_neighbour(text: str, place: Place, record: Record) -> tuple[int, str]:
    """Join the side that the sentence was closer to, and let the gap set it off from the other."""
    lead, trail = _breaks(place, record)
    gap = place.gap.of(text)
    if _OPENS_BLOCK.match(text, place.gap.end):
        trail = _Break.PARAGRAPH
    space_before = _trailing_space(record.before) + record.gap_before
    if place.following and (trail < lead or not place.previous):
        was = record.gap_after + _leading_space(record.after)
        following = place.following.of(text)
        return place.gap.end, record.content + (
            "\n" * trail or _space(was, record.content, following)
        )
    if not place.previous:
        return place.gap.start, record.content + "\n" * (2 * bool(gap.strip()))
    lead = min(lead, _break_in(gap)) if place.following else lead
    indent = space_before[len(space_before.rstrip(" \t\u3000")) :]
    joint = (
        "\n" * lead + indent
        if lead
        else _space(space_before, text[: place.gap.start], record.content)
    )
    # A sentence that followed a lock follows it still.
    locks_passed = gap.split(LOCK)[: min(space_before.count(LOCK), gap.count(LOCK))]
    if locks_passed and lead is _Break.PARAGRAPH:
        return place.gap.start + len(LOCK.join(locks_passed)) + 1, joint + record.content
    return place.gap.start, joint + record.content


def _breaks(place: Place, record: Record) -> tuple[_Break, _Break]:
    """What separated the sentence from those that are now its neighbours."""
    before, after = record.before, record.after
    lead = _break_in(_trailing_space(before) + record.gap_before)
    trail = _break_in(record.gap_after + _leading_space(after))
    if place.previous_was and PARAGRAPH_BREAK.search(before, place.previous_was.end):
        lead = _Break.PARAGRAPH
    if place.following_was and PARAGRAPH_BREAK.search(after, 0, place.following_was.start):
        trail = _Break.PARAGRAPH
    return lead, trail


def _break_in(space: str) -> _Break:
    if PARAGRAPH_BREAK.search(space):
        return _Break.PARAGRAPH
    return _Break.LINE if _ENDING.search(space) else _Break.NONE


def _space(was: str, left: str, right: str) -> str:
    """What goes between two sentences on a line: what did before, or what their script needs."""
    if was and not _break_in(was):
        return was
    sides = left[-4:].rstrip(_CLOSERS + "…—")[-1:] + right[:4].lstrip(_OPENERS)[:1]
    return "" if _UNSPACED_SCRIPT.search(sides) else " "


def _would_run_on(inserted: str, following: str) -> bool:
    return inserted[-1] not in _SPACE and following.lstrip(_OPENERS)[:1].isalnum()


def _trailing_space(text: str) -> str:
    return text[len(text.rstrip(_SPACE)) :].lstrip("\ufeff")


def _leading_space(text: str) -> str:
    return text[: len(text) - len(text.lstrip(_SPACE))]
