"""The SQLite file: opening it, migrating it, and turning its failures into advice."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from impetus_lock.game.records import Move
from impetus_lock.locale import ImpetusError, Phrase, msg
from impetus_lock.store import write_lock

MIGRATIONS = tuple(
    path.read_text("utf-8").split(";")[:-1]
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
)
"""File N takes a store to version N. Add one; never edit one."""
VERSION = len(MIGRATIONS)

BUSY_SECONDS = 1.0
"""Short, because a strike and every other call of a server wait behind it."""

_NEWER = msg(
    "The history store {path} was written by a newer Impetus Lock (store version {found}; this "
    "one reads up to {version}). It is untouched. Upgrade Impetus Lock to use it."
)
_SET_ASIDE = msg(
    "The history store was damaged ({reason}), so it was set aside as {path} and a new one will "
    "be started. Keep that file: sqlite3's .recover command may read it."
)
_DAMAGED = msg(
    "The history store {path} is damaged ({reason}) and could not be set aside. "
    "Close your editors, then move it elsewhere."
)
_BUSY = msg(
    "The history store {path} is locked by another program. Close that program, or try again."
)
_FULL = msg("The disk that holds the history store {path} is full. Free some space.")
_UNUSABLE = msg(
    "The history store {path} cannot be used: {reason}. Make it and its folder writable, or set "
    "IMPETUS_HOME to a folder that is."
)


class Database:
    """What each store is built on: a connection that any thread may use.

    It is opened on first use, and again whenever the file has been replaced. Reading never creates
    the file. Any method may raise ``ImpetusError``.
    """

    _IS_DURABLE = True
    """Whether a commit waits for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None

    @contextmanager
    def _begin(self, *, write: bool = True) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                connection = self._connect()
                with write_lock.writing(connection, self.path) if write else _reading(connection):
                    self._version(connection)  # A newer program may have migrated it since.
                    yield connection
            except sqlite3.IntegrityError:
                raise
            except (sqlite3.Error, OSError) as error:
                raise ImpetusError(self._give_up(error)) from error

    def _select(self, query: str, *values: object, has_blobs: bool = False) -> list[Any]:
        if not os.path.lexists(self.path):
            return []
        with self._begin(write=False) as connection:
            rows = connection.execute(query, [*map(bound, values)]).fetchall()
        return rows if has_blobs else [[*map(_unbound, row)] for row in rows]

    def _write(self, query: str, *rows: Iterable[object]) -> None:
        """Run it for each row, all or none."""
        with self._begin() as connection:
            connection.executemany(query, ([*map(bound, row)] for row in rows))

    def _move_rows(self, table: str, move: Move) -> None:
        """Give a document's rows to another. The original of a copy still lists them."""
        old, new, is_copy = move
        any_row = f"SELECT 1 FROM {table} WHERE document = ?1 OR saved_from = ?1 LIMIT 1"
        if not self._select(any_row, old):
            return
        with self._begin() as connection:
            connection.execute(
                f"UPDATE {table} SET document = ?, saved_from = coalesce(saved_from, ?) "
                "WHERE document = ?",
                (bound(new), bound(old) if is_copy else None, bound(old)),
            )
            if not is_copy:
                query = f"UPDATE {table} SET saved_from = ? WHERE saved_from = ?"
                connection.execute(query, (bound(new), bound(old)))

    def verify(self) -> None:
        """Raise unless every page reads correctly and a write goes through."""
        with self._begin() as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict == "ok":
                connection.execute(f"PRAGMA user_version = {VERSION}")
                return
        raise ImpetusError(self._set_aside(" ".join(verdict.split())))

    def close(self) -> None:
        with self._lock, suppress(sqlite3.Error):
            connection, self._connection = self._connection, None
            if connection:
                connection.close()

    def _connect(self) -> sqlite3.Connection:
        if self._connection and self._is_in_place():
            return self._connection
        self.close()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)
        self._opened = self.path.stat()
        self._connection = connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        version = self._version(connection)
        _use_wal(connection)
        write_lock.turn_off_automatic_checkpoints(connection)
        connection.execute("PRAGMA cache_size = -256")  # In kB. A server has several connections.
        connection.execute(f"PRAGMA synchronous = {'FULL' if self._IS_DURABLE else 'NORMAL'}")
        if version < VERSION:
            self._migrate(connection)
        return connection

    def _is_in_place(self) -> bool:
        try:
            return self._opened is not None and os.path.samestat(self._opened, self.path.stat())
        except OSError:
            return False

    def _version(self, connection: sqlite3.Connection) -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > VERSION:
            raise ImpetusError(_NEWER.format(path=self.path, found=found, version=VERSION))
        return found

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with write_lock.writing(connection, self.path):
            # Read again under the lock: another process may have got here first.
            for migration in MIGRATIONS[self._version(connection) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")

    def _give_up(self, error: sqlite3.Error | OSError) -> Phrase:
        code = write_lock.result_code(error)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._set_aside(str(error))
        self.close()
        phrase = {sqlite3.SQLITE_BUSY: _BUSY, sqlite3.SQLITE_FULL: _FULL}.get(code, _UNUSABLE)
        return phrase.format(path=self.path, reason=getattr(error, "strerror", None) or error)

    def _set_aside(self, reason: str) -> Phrase:
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        aside = self.path.with_stem(f"{self.path.stem}.damaged-{stamp}")
        # Closing would fold the log into the damaged file, but Windows cannot move an open one.
        if os.name == "nt":
            self.close()
        try:
            if not self._is_in_place():
                return _UNUSABLE.format(path=self.path, reason=reason)
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        except OSError:
            return _DAMAGED.format(path=self.path, reason=reason)
        finally:
            self.close()
        return _SET_ASIDE.format(path=aside, reason=reason)


def bound(value: object) -> object:
    """Editors can send half of a surrogate pair, which SQLite takes only as a blob."""
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            return value.encode(errors="surrogatepass")
    return value


def _unbound(value: object) -> object:
    return value.decode(errors="surrogatepass") if isinstance(value, bytes) else value


@contextmanager
def _reading(connection: sqlite3.Connection) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN")
        yield


def _use_wal(connection: sqlite3.Connection) -> None:
    # When two processes create the store at once, this pragma fails without waiting.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not write_lock.is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
