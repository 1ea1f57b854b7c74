"""Joining the agent's version of a block with what the writer has since done to it."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from impetus_lock.text.changes import Change, Edit

_TOKEN = re.compile(r"[0-9A-Za-z\u00c0-\u052f]+|\r\n|.", re.DOTALL)


def tokens_of(text: str) -> list[str]:
    """Whole words where the script has them, and otherwise single characters."""
    return _TOKEN.findall(text)


def merge(base: str, proposed: str, present: str) -> Change | None:
    """The proposal as a change to ``present``, or None if the two touch the same words."""
    ours, theirs = _word_change(base, proposed), _word_change(base, present)
    ours = Change(tuple(edit for edit in ours.edits if edit not in theirs.edits))
    if any(touches(theirs, edit) for edit in _as_meant(ours, base)):
        return None
    return ours.over(theirs, "left")


def touches(change: Change, edit: Edit) -> bool:
    return any(other.start <= edit.end and edit.start <= other.end for other in change.edits)


def _as_meant(change: Change, base: str) -> tuple[Edit, ...]:
    """A rewrite keeps a few words by chance. It is one edit, with no room for another inside."""
    if 2 * sum(len(edit.removed) for edit in change.edits) <= len(base):
        return change.edits
    return (Edit(change.extent.start, change.extent.of(base), ""),)


def _word_change(old: str, new: str) -> Change:
    if old == new:
        return Change()
    was, now = tokens_of(old), tokens_of(new)
    starts = list(accumulate(map(len, was), initial=0))
    steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    return Change.of(
        Edit(starts[i], "".join(was[i:i_end]), "".join(now[j:j_end]))
        for tag, i, i_end, j, j_end in steps
        if tag != "equal"
    )
