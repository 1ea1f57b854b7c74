"""No store call runs on the server's event loop, and its own effects do not go by the store."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from impetus_lock.cli import main
from impetus_lock.store.channel import send_buffer_request
from impetus_lock.store.history import HistoryStore
from impetus_lock.store.home import Home
from tests.support.story import LOCK, LOCKED_STORY, STORY, quick_loki
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.slow

_TRACER = """
import os, sqlite3, threading, time

def connect(*arguments, connect=sqlite3.connect, **options):
    def note(statement):
        time.sleep(0.5 if "'restored'" in statement[:40] else 0)
        with open(os.environ["STATEMENTS"], "a", encoding="utf-8") as file:
            print(threading.current_thread().name, *statement.split(), file=file)

    connection = connect(*arguments, **options)
    connection.set_trace_callback(note)
    return connection

sqlite3.connect = connect
"""


@pytest.fixture
def statements(tmp_path_factory, monkeypatch):
    """Each statement of the servers that start from now on, after the name of its thread.

    Marking a record as restored is made slow.
    """
    folder = tmp_path_factory.mktemp("tracer")
    (folder / "sitecustomize.py").write_text(_TRACER)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setenv("STATEMENTS", str(folder / "statements"))
    return lambda: (folder / "statements").read_text("utf-8").splitlines()


def run(editor, intent, **payload):
    return editor.request("impetus/run", {"intent": intent, "payload": payload})


def test_no_statement_runs_on_the_event_loop(statements, start_editor):
    editor = start_editor(plugin={"loopView": True}, settings=quick_loki(delete_chance=1))
    buffer = editor.open(f"{LOCK}\n\n{STORY}")
    buffer.set_mode("loki")
    buffer.wait_for_interventions(1)
    buffer.set_mode("muse")
    run(editor, "new_goal", title="Chapter", words=300, start=True)
    buffer.type("She went on. ")
    for intent in ("stuck", "weekly", "replan"):
        assert run(editor, intent)["executed"]
    editor.request("impetus/run", {"gesture": "triple_tap"})
    assert main(["goal", "add", "Muse sprint, 0.01 minutes"]) == 0
    buffer.wait_until(lambda: buffer.status()["goal"]["title"] == "Chapter")  # It has ended.
    for method in ("impetus/loopState", "impetus/loopHistory"):
        editor.request(method, {})
    buffer.command("impetus.restore", token=buffer.command("impetus.history")[0]["revert_token"])
    buffer.save()
    buffer.command("impetus.versions")
    buffer.type("The last words.")
    editor.request("shutdown", None)
    editor.notify("exit", None)
    assert editor.wire.process.wait(PATIENCE) == 0

    assert any("INSERT INTO loop_counts" in each for each in statements())
    assert [each for each in statements() if each.startswith("MainThread")] == []


def test_an_editors_own_orders_and_commands_are_not_read_back(statements, start_editor):
    editor = start_editor(plugin={"loopView": True})
    buffer = editor.open(STORY)
    buffer.set_mode("muse")
    for intent in ("new_goal", "weekly", "stuck"):
        run(editor, intent)
    buffer.wait_for_interventions(1)
    run(editor, "new_goal", title="Loki sprint, 10 minutes")

    assert buffer.status()["mode"] == "loki"
    for method in ("promptGoal", "showReport", "loopCommand"):
        assert editor.received[f"impetus/{method}"]
    states = [each for each in statements() if "REPLACE INTO loop_board" in each]
    assert states
    assert all('"orders": []' in each for each in states)
    assert not any("FROM loop_log WHERE id >" in each for each in statements())


def test_a_lock_is_repaired_while_a_command_waits_for_the_store(editor, impetus_home):
    buffer = editor.open(LOCKED_STORY)
    run(editor, "new_goal", title="Chapter")
    with closing(sqlite3.connect(impetus_home / "store.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        editor.wire.send({"id": "late", "method": "impetus/run", "params": {"intent": "start"}})
        editor.run_for(0.1)
        buffer.delete(LOCK)
        buffer.wait_until(lambda: LOCK in buffer.text)
    # Had the repair waited for the command, the command would have given up on the store.
    buffer.wait_until(lambda: buffer.status()["goal"]["state"] == "focused")


def test_a_restore_is_answered_only_after_its_record_is_marked(statements, start_editor):
    editor = start_editor()
    buffer = editor.open(STORY)
    buffer.provoke()
    token = buffer.command("impetus.history")[0]["revert_token"]

    def restore():
        with closing(HistoryStore(Home.locate().store)) as history:
            document, record = history.find(token)
            send_buffer_request(Home.locate().servers, document, "restore", record)
            return history.find(token)[1].state

    with ThreadPoolExecutor(1) as pool:
        state = pool.submit(restore)
        while not state.done():
            editor.run_for(0.02)
    assert state.result() == "restored"
