"""Keeping a history and versions with their manuscript when the file gets another name."""

import os
import time

from impetus_lock.game.records import Record
from impetus_lock.store.archive import Archive
from impetus_lock.store.documents import path_of
from impetus_lock.store.versions import VersionStore

_ORPHANS_TRIED = 50
_RECORDS_TRIED = 10
_TELLING_LENGTH = 20
"""A shorter stretch of text may turn up in any manuscript."""
_FRESH_SECONDS = 10


def adopt_orphans(archive: Archive, document: str, text: str) -> list[str]:
    """Take over the history of each vanished file that this text plainly continues. Names them."""
    if not path_of(document):
        return []
    names = [summary.document for summary in archive.documents()]
    orphans = [name for name in names if name != document and _has_vanished(name)]
    adopted = []
    for orphan in orphans[-_ORPHANS_TRIED:]:
        if any(_left_a_trace(record, text) for record in archive.history(orphan)[-_RECORDS_TRIED:]):
            archive.move(orphan, document)
            adopted.append(orphan)
    return adopted


def follow_save_as(store: Archive | VersionStore, old: str, new: str, opened_at: str) -> None:
    """An editor has swapped one document for another with the same text."""
    path = path_of(new)
    try:
        is_just_written = path and abs(time.time() - path.stat().st_mtime) < _FRESH_SECONDS
    except OSError:
        is_just_written = True  # Some editors rename the buffer first, and write it afterwards.
    if is_just_written and old != new:
        # Editors give the same name to one untitled draft after another.
        since = "" if path_of(old) else opened_at
        store.move(old, new, since, is_copy=os.path.lexists(old))


def _has_vanished(document: str) -> bool:
    return path_of(document) is not None and not os.path.lexists(document)


def _left_a_trace(record: Record, text: str) -> bool:
    if record.lock_text and record.lock_text in text:
        return True
    # In a record's surroundings, this character stands for a lock.
    before, after = record.before.rpartition("\ufffc")[2], record.after.partition("\ufffc")[0]
    sides = [side for side in (before.strip(), after.strip()) if len(side) >= _TELLING_LENGTH]
    return any(side in text for side in sides)
