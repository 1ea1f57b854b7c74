"""Several documents at once, and the end of the server, while the store is still at work."""

import sqlite3
from contextlib import closing

import pytest

from impetus_lock.game.limits import LONGEST_LINE
from impetus_lock.store.home import Home
from tests.support.story import STORY

pytestmark = pytest.mark.slow


def test_the_last_keys_in_one_document_do_not_pause_the_next(editor):
    left, entered = editor.open(STORY, "a.md"), editor.open(f"{STORY} More.", "b.md")
    left.set_mode("muse")
    entered.set_mode("muse")

    left.type("abc")
    entered.type("z")

    assert (left.status()["paused"], entered.status()["paused"]) == ("away", None)


def test_a_document_past_a_limit_does_not_stop_another_from_reopening(editor):
    small, vast = editor.open(STORY, "a.md"), editor.open("x", "b.md")
    vast.paste("y" * (LONGEST_LINE + 1))
    vast.flush()

    assert editor.open(name="a.md").status()["words"] == small.status()["words"] > 0


def test_shutdown_is_answered_only_once_the_store_has_caught_up(editor):
    buffer = editor.open(STORY)
    buffer.provoke()
    buffer.type("Last words")
    with closing(sqlite3.connect(Home.locate().store, isolation_level=None)) as store:
        store.execute("BEGIN IMMEDIATE")
        buffer.save()
        store.execute("ROLLBACK")

        editor.request("shutdown", None)

        assert store.execute("SELECT text FROM snapshots").fetchall() == [(buffer.text,)]
