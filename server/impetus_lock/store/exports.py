"""Which files are exports of ours that nobody has changed since."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from impetus_lock.locale import ImpetusError
from impetus_lock.store.books import is_listed_by_name
from impetus_lock.store.files import read_bytes
from impetus_lock.store.home import Home

BINARY = "binary"
"""In place of a codec, for an export that is not text."""


def record_export(home: Home, path: Path, data: bytes, codec: str) -> None:
    """A failure is let pass: without a record, the next export is only more careful."""
    with suppress(OSError):
        home.exports.mkdir(mode=0o700, parents=True, exist_ok=True)
        _record(home, path).write_text(f"{_digest(data)} {codec}", encoding="ascii")


def exported_codec(home: Home, path: Path, data: bytes) -> str | None:
    """What the last export to this real path was encoded in, if ``data`` is that export."""
    try:
        digest, codec = _record(home, path).read_text(encoding="ascii").split()
    except (OSError, ValueError):
        return None
    return codec if digest == _digest(data) else None


def is_stray_export(home: Home, path: Path) -> bool:
    """Whether this is an export that only its folder or a glob makes a chapter."""
    with suppress(ImpetusError):
        return bool(exported_codec(home, path, read_bytes(path))) and not is_listed_by_name(path)
    return False


def _record(home: Home, path: Path) -> Path:
    return home.exports / _digest(os.fsencode(path))


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()
