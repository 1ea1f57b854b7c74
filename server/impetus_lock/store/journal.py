"""Loop's board, log and counts, in the store."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from impetus_lock.loop.events import Event, Kind
from impetus_lock.loop.goals import Board, Goal, Order, Place, Step
from impetus_lock.loop.journal import Count, Turn
from impetus_lock.store.database import Database

_SLOT_SECONDS = 900
"""Every time zone's days begin on a quarter of an hour."""
_CHATTER_KEPT_SECONDS = 30 * 86_400
_CHATTER = "'command', 'ack', 'gesture', 'battery', 'sample'"
_BOARD = "SELECT state FROM loop_board"
_EVENTS = "SELECT kind, at, data, id FROM loop_log"


class SqliteJournal:
    """Implements ``Journal``. Reading never creates the store."""

    def __init__(self, path: Path) -> None:
        # It is written while the writer types, so a commit must not wait for the disk.
        self._database = Database(path, is_durable=False)
        self._board: tuple[list[Any], Board] = ([], Board())
        self._seen: int | None = None
        self._is_pruned = False

    def board(self) -> Board:
        rows = self._select(_BOARD)
        if rows != self._board[0]:
            self._board = (rows, _board_of(rows))
        return self._board[1]

    @contextmanager
    def turn(self, now: float) -> Iterator[Turn]:
        with self._database.transaction(write=True) as connection:
            turn = Turn(_board_of(connection.execute(_BOARD).fetchall()), now)
            yield turn
            state = json.dumps(asdict(turn.board))
            connection.execute("REPLACE INTO loop_board VALUES (1, ?)", (state,))
            self._insert(connection, turn.events)
            if turn.count:
                connection.execute(
                    "INSERT INTO loop_counts VALUES (?, ?, ?, ?) ON CONFLICT (at) DO UPDATE SET "
                    "typed = typed + excluded.typed, net = net + excluded.net, "
                    "seconds = seconds + excluded.seconds",
                    (int(now - now % _SLOT_SECONDS), *astuple(turn.count)),
                )

    def append(self, *events: Event) -> None:
        with self._database.transaction(write=True) as connection:
            self._insert(connection, events)

    def news(self) -> list[Event]:
        newest = sum(row[0] or 0 for row in self._select("SELECT max(id) FROM loop_log"))
        if self._seen in (None, newest):
            self._seen = newest
            return []
        # Ids fall only when a damaged store has been replaced by a new one.
        seen = self._seen if self._seen and self._seen < newest else 0
        rows = self._select(f"{_EVENTS} WHERE id > ? AND id <= ? ORDER BY id", seen, newest)
        self._seen = newest
        return _events_of(rows)

    def events(self, kinds: Collection[Kind], *, since: float = 0, last: int = -1) -> list[Event]:
        marks = ", ".join("?" * len(kinds))
        query = f"{_EVENTS} WHERE kind IN ({marks}) AND at >= ? ORDER BY id DESC LIMIT ?"
        return _events_of(reversed(self._select(query, *kinds, since, last)))

    def counts(self, since: float = 0) -> list[tuple[float, Count]]:
        query = "SELECT at, typed, net, seconds FROM loop_counts WHERE at >= ? ORDER BY at"
        return [(at, Count(*count)) for at, *count in self._select(query, since)]

    def close(self) -> None:
        self._database.close()

    def _insert(self, connection: sqlite3.Connection, events: Collection[Event]) -> None:
        rows = [(event.kind, event.at, json.dumps(event.data)) for event in events]
        connection.executemany("INSERT INTO loop_log (kind, at, data) VALUES (?, ?, ?)", rows)
        if events and not self._is_pruned:
            self._is_pruned = True
            cutoff = min(event.at for event in events) - _CHATTER_KEPT_SECONDS
            query = f"DELETE FROM loop_log WHERE kind IN ({_CHATTER}) AND at < ?"
            connection.execute(query, (cutoff,))

    def _select(self, query: str, *values: object) -> list[Any]:
        if not os.path.lexists(self._database.path):
            return []
        with self._database.transaction() as connection:
            return connection.execute(query, values).fetchall()


def _events_of(rows: Iterable[Any]) -> list[Event]:
    return [Event(kind, at, json.loads(data), number) for kind, at, data, number in rows]


def _board_of(rows: list[Any]) -> Board:
    if not rows:
        return Board()
    state = json.loads(rows[0][0])
    for goal in state["goals"]:
        goal["steps"] = [Step(**step) for step in goal["steps"]]
    state["goals"] = [Goal(**goal) for goal in state["goals"]]
    state["orders"] = [Order(**order) for order in state["orders"]]
    state["place"] = Place(**state["place"])
    return Board(**state)
