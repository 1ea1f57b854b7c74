"""Joining two texts that grew from one, with every line that either side wrote.

Lines are never blended: where both sides changed one, both forms of it are kept.
"""

from collections.abc import Iterator

from impetus_lock.text.changes import Change, Edit
from impetus_lock.text.diff import changed_lines, trimmed


def merged_text(base: str, ours: str, theirs: str) -> str:
    """All three end their lines in LF."""
    if ours == base or theirs in (base, ours):
        return theirs if ours == base else ours
    # With an ending, the last line is still the same line when more are added below it.
    base, ours, theirs = base + "\n", ours + "\n", theirs + "\n"
    edits = []
    for our_edits, their_edits in _overlaps(changed_lines(base, ours), changed_lines(base, theirs)):
        start = min(edit.start for edit in our_edits + their_edits)
        old = base[start : max(edit.end for edit in our_edits + their_edits)]
        sides = (side for side in (our_edits, their_edits) if side)
        first, *others = (Change(tuple(side)).shifted(-start).apply(old) for side in sides)
        edits.append(Edit(start, old, _both(first, *others) if others else first))
    return Change.of(edits).apply(base)[:-1]


def change_between(old: str, new: str) -> Change:
    """It touches no line that stays, so a cursor in one keeps its place. Lines end in LF."""
    edits = list(Change.of(map(trimmed, changed_lines(old + "\n", new + "\n"))).edits)
    if edits and edits[-1].end > len(old):
        # The last edit reaches into the ending that was added, so it takes the one before instead.
        start, removed, inserted = edits.pop()
        lead = "" if removed and inserted else "\n"
        edits.append(Edit(start - len(lead), (lead + removed)[:-1], (lead + inserted)[:-1]))
    return Change.of(edits)


def _overlaps(ours: list[Edit], theirs: list[Edit]) -> Iterator[tuple[list[Edit], list[Edit]]]:
    """The edits of each side, in groups that concern the same lines or add at the same place."""
    sided = [(edit, 0) for edit in ours] + [(edit, 1) for edit in theirs]
    group: tuple[list[Edit], list[Edit]] = ([], [])
    start = end = -1
    for edit, side in sorted(sided, key=lambda each: (each[0].start, each[0].end)):
        if edit.start >= end and (edit.start, edit.end) != (start, end):
            if any(group):
                yield group
            group, start = ([], []), edit.start
        group[side].append(edit)
        end = max(end, edit.end)
    if any(group):
        yield group


def _both(ours: str, theirs: str) -> str:
    """What the two share comes once. Where they differ, ours is first and theirs a paragraph on."""
    additions = (
        Edit(edit.end, "", "\n" * _would_run_on(edit) + edit.inserted)
        for edit in changed_lines(ours, theirs)
    )
    return Change.of(additions).apply(ours)


def _would_run_on(edit: Edit) -> bool:
    is_set_off = f"\n{edit.removed}".endswith("\n\n") or edit.inserted.startswith("\n")
    return bool(edit.removed and edit.inserted) and not is_set_off
