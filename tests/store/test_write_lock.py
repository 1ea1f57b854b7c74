"""No checkpoint overlaps a write, which older SQLite cannot be trusted with."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from impetus_lock.store import database, write_lock
from tests.support.wire import PATIENCE

PAGE = "x" * 500_000


class Pages(database.Database):
    def add(self):
        with self._begin() as connection:
            connection.execute("CREATE TABLE IF NOT EXISTS pages (text)")
            connection.execute("INSERT INTO pages VALUES (?)", [PAGE])


@pytest.fixture
def pages(tmp_path):
    with closing(Pages(tmp_path / "store.sqlite3")) as pages:
        yield pages


def test_the_log_stays_short_and_is_copied_only_while_no_one_can_write(pages, monkeypatch):
    connect, could_write = sqlite3.connect, []

    def try_writing(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(pages.path, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    could_write.append(False)
                else:
                    could_write.append(True)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_writing)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    for _ in range(40):
        pages.add()
        assert pages.path.with_suffix(".sqlite3-wal").stat().st_size < 5e6

    assert 3 <= len(could_write) <= 6
    assert not any(could_write)
    assert pages._select("PRAGMA wal_autocheckpoint") == [[0]]
    assert pages._select("SELECT count(*) FROM pages WHERE text = ?", PAGE) == [[40]]


def test_only_another_process_holds_a_write_up(pages, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", PATIENCE)
    pages.add()
    with ThreadPoolExecutor(1) as pool, closing(Pages(pages.path)) as ours:
        with pages._begin():
            added = pool.submit(ours.add)
            assert not write_lock._held_up.wait(0.2)
        added.result()

        with closing(sqlite3.connect(pages.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            added = pool.submit(ours.add)
            assert write_lock._held_up.wait(PATIENCE)
        added.result()
    assert not write_lock.is_held_up()
    assert pages._select("SELECT count(*) FROM pages") == [[3]]
