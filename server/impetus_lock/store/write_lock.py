"""The store's one write lock: waiting for it, and checkpoints that no write can overlap."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_USUAL_WAIT_MS = 20
"""Another editor's commit is over by then."""
_LONGEST_LOG_BYTES = 4 << 20

_one_thread = threading.RLock()
"""This process's threads queue here, so only another process makes SQLite wait."""
_held_up = threading.Event()


def is_held_up() -> bool:
    """Whether a write is waiting, for longer than usual, on another process."""
    return _held_up.is_set()


def turn_off_automatic_checkpoints(connection: sqlite3.Connection) -> None:
    """Before SQLite 3.51.3, one that meets another connection's write can lose that write.

    The checkpoint on closing is safe, as only the last connection makes it.
    """
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_size_limit = {_LONGEST_LOG_BYTES}")


@contextmanager
def writing(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    """A transaction that holds the lock from its start."""
    with _one_thread:
        with connection:
            _begin(connection)
            yield
        with suppress(sqlite3.Error, OSError):  # The write is safe, and the next will try again.
            if Path(f"{path}-wal").stat().st_size > _LONGEST_LOG_BYTES:
                _checkpoint(connection, path)


def is_busy(error: sqlite3.Error) -> bool:
    return result_code(error) == sqlite3.SQLITE_BUSY


def result_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF


def _begin(connection: sqlite3.Connection) -> None:
    if not _begin_soon(connection):
        _held_up.set()
        try:
            connection.execute("BEGIN IMMEDIATE")
        finally:
            _held_up.clear()


def _begin_soon(connection: sqlite3.Connection) -> bool:
    (patience,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute(f"PRAGMA busy_timeout = {_USUAL_WAIT_MS}")
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if not is_busy(error):
            raise
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience}")
    return connection.in_transaction


def _checkpoint(connection: sqlite3.Connection, path: Path) -> None:
    """One connection keeps all writers out while a second copies the log.

    SQLite's FULL mode is no substitute: if it cannot get the lock, it goes on without.
    """
    with connection:
        if _begin_soon(connection):
            with closing(sqlite3.connect(path)) as second:
                second.execute("PRAGMA wal_checkpoint(PASSIVE)")
