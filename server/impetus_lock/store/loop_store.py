"""Loop's state, log and counts, in the store."""

import json
import sqlite3
import sys
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from impetus_lock.game.records import Move
from impetus_lock.loop.events import EventKind, LoopEvent
from impetus_lock.loop.state import EditorOrder, Goal, LoopState, Step, WriterPosition
from impetus_lock.loop.store import BookId, LoopTransaction, WordCount
from impetus_lock.store.database import Database, bound
from impetus_lock.store.home import servers_beside
from impetus_lock.store.wake_up import wake_servers

_SLOT_SECONDS = 900
"""Every time zone's days begin on a quarter of an hour."""
_CHATTER_KEPT_SECONDS = 30 * 86_400
_CHATTER = ("command", "ack", "gesture", "battery", "sample")
_STATE = "SELECT state FROM loop_board"
_EVENTS = "SELECT kind, at, data, id FROM loop_log"
_FIGURES = ("typed", "net", "seconds", "typed_characters", "net_characters")
_SUMS = ", ".join(f"sum({name})" for name in _FIGURES)


class WordSource(NamedTuple):
    """A document in a book. What was written before books were noted has the source 0."""

    id: int
    book: str
    """Its name at the time."""
    document: str
    """Its name now."""
    saved_from: str | None


class SqliteLoopStore(Database):
    """Implements ``LoopStore``."""

    _IS_DURABLE = False  # It is written every second while the writer types.

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._last_read: tuple[list[Any], LoopState] = ([], LoopState())
        self._seen: int | None = None
        self._is_pruned = False

    def state(self) -> LoopState:
        rows = self._select(_STATE)
        if rows != self._last_read[0]:
            self._last_read = (rows, _state_of(rows))
        return self._last_read[1]

    @contextmanager
    def transaction(self, now: float) -> Iterator[LoopTransaction]:
        with self._begin() as connection:
            tx = LoopTransaction(_state_of(connection.execute(_STATE).fetchall()), now)
            yield tx
            row = [json.dumps(asdict(tx.state))]
            connection.execute("REPLACE INTO loop_board VALUES (1, ?)", row)
            for count in tx.counts:
                _add_count(connection, count, now)
            tx.events = self._insert(connection, tx.events)
        self._last_read = ([row], tx.state)
        wake_servers(servers_beside(self.path))

    def append(self, *events: LoopEvent) -> list[LoopEvent]:
        with self._begin() as connection:
            numbered = self._insert(connection, events)
        wake_servers(servers_beside(self.path))
        return numbered

    def news(self, own: Sequence[LoopEvent] = ()) -> list[LoopEvent]:
        rows = [[own[0].id - 1]] if own else self._select("SELECT max(id) FROM loop_log")
        newest = sum(found or 0 for (found,) in rows)
        seen = newest if self._seen is None else self._seen
        # Ids fall only when a damaged store has been replaced by a new one.
        span = (seen if seen < newest else 0, newest)
        query = f"{_EVENTS} WHERE id > ? AND id <= ? ORDER BY id"
        others = _events_of(self._select(query, *span)) if seen != newest else []
        self._seen = newest + len(own)
        return [*others, *own]

    def events(
        self, kinds: Collection[EventKind], *, since: float = 0, last: int = -1
    ) -> list[LoopEvent]:
        marks = ", ".join("?" * len(kinds))
        query = f"{_EVENTS} WHERE kind IN ({marks}) AND at >= ? ORDER BY id DESC LIMIT ?"
        return _events_of(reversed(self._select(query, *kinds, since, last)))

    def counts(self, since: float = 0) -> list[tuple[float, WordCount]]:
        query = "SELECT at, typed, net, seconds FROM loop_counts WHERE at >= ? ORDER BY at"
        return [(at, WordCount(*count)) for at, *count in self._select(query, since)]

    def local_time(self, at: float) -> float:
        return at + _utc_offset(at)

    def local_counts(self, since: float, book: BookId | None) -> list[tuple[float, WordCount]]:
        query = f"SELECT at + utc_offset, {_SUMS} FROM local_counts WHERE at >= ? AND {_in(book)}"
        return [(at, WordCount(*sums)) for at, *sums in self._select(f"{query} GROUP BY 1", since)]

    def local_events(
        self, kinds: Collection[EventKind], since: float, book: BookId | None
    ) -> list[tuple[float, LoopEvent]]:
        query = (
            "SELECT at + utc_offset, kind, at, data, id FROM loop_log JOIN local_events USING (id) "
            f"WHERE kind IN ({', '.join('?' * len(kinds))}) AND at >= ? AND {_in(book)} ORDER BY id"
        )
        rows = self._select(query, *kinds, since)
        return [*zip((row[0] for row in rows), _events_of(row[1:] for row in rows), strict=True)]

    def sources(self) -> list[WordSource]:
        query = "SELECT id, book, document, saved_from FROM loop_sources"
        return [WordSource(*row) for row in self._select(query)]

    def move(self, move: Move) -> None:
        self._move_rows("loop_sources", move)

    def _insert(
        self, connection: sqlite3.Connection, events: Collection[LoopEvent]
    ) -> list[LoopEvent]:
        if events and not self._is_pruned:
            self._is_pruned = True
            cutoff = min(event.at for event in events) - _CHATTER_KEPT_SECONDS
            query = f"DELETE FROM loop_log WHERE kind IN {_CHATTER} AND at < ?"
            connection.execute(query, (cutoff,))
        return [replace(event, id=_add_event(connection, event)) for event in events]


def _add_event(connection: sqlite3.Connection, event: LoopEvent) -> int:
    query = "INSERT INTO loop_log (kind, at, data) VALUES (?, ?, ?)"
    number = connection.execute(query, (event.kind, event.at, json.dumps(event.data))).lastrowid
    if event.kind not in _CHATTER:
        latest = "SELECT id FROM loop_sources ORDER BY last_use DESC LIMIT 1"
        query = f"REPLACE INTO local_events VALUES (?, ?, coalesce(({latest}), 0))"
        connection.execute(query, (number, _utc_offset(event.at)))
    return number or 0


def _add_count(connection: sqlite3.Connection, count: WordCount, now: float) -> None:
    """``loop_counts`` has the writer's pace, and ``local_counts`` each book's days."""
    slot = int(now - now % _SLOT_SECONDS)
    source = _use_source(connection, count) if count.book else 0
    for table, columns, key, names in (
        ("loop_counts", "at", [slot], _FIGURES[:3]),
        ("local_counts", "at, utc_offset, source", [slot, _utc_offset(now), source], _FIGURES),
    ):
        if any(figures := [getattr(count, name) for name in names]):
            marks = ", ".join("?" * len(key + figures))
            added = ", ".join(f"{name} = {name} + excluded.{name}" for name in names)
            query = f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT ({columns})"
            connection.execute(f"{query} DO UPDATE SET {added}", key + figures)


def _use_source(connection: sqlite3.Connection, count: WordCount) -> int:
    names = [*map(bound, (count.book, count.document))]
    query = "SELECT max(id) FROM loop_sources WHERE book = ? AND document = ?"
    (source,) = connection.execute(query, names).fetchone()
    query = "INSERT INTO loop_sources (book, document, last_use) VALUES (?, ?, 0)"
    source = source or connection.execute(query, names).lastrowid
    query = "UPDATE loop_sources SET last_use = (SELECT max(last_use) + 1 FROM loop_sources)"
    connection.execute(f"{query} WHERE id = ?", [source])
    return source or 0


def _in(book: BookId | None) -> str:
    return f"source IN ({', '.join(map(str, book.sources))})" if book else "1"


def _utc_offset(at: float) -> int:
    if sys.platform != "win32":
        time.tzset()  # A process otherwise keeps the zone in which it started.
    return time.localtime(at).tm_gmtoff


def _events_of(rows: Iterable[Any]) -> list[LoopEvent]:
    return [LoopEvent(kind, at, json.loads(data), number) for kind, at, data, number in rows]


def _state_of(rows: list[Any]) -> LoopState:
    if not rows:
        return LoopState()
    state = json.loads(rows[0][0])
    for goal in state["goals"]:
        goal["steps"] = [Step(**step) for step in goal["steps"]]
    state["goals"] = [Goal(**goal) for goal in state["goals"]]
    state["orders"] = [EditorOrder(**order) for order in state["orders"]]
    state["place"] = WriterPosition(**state["place"])
    return LoopState(**state)
