"""A real server answers while it is kept waiting, and rests when there is nothing to do."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from impetus_lock.cli import main
from tests.support.story import LOCK, LOCKED_STORY, STORY

pytestmark = pytest.mark.slow


@pytest.fixture
def patch_servers(tmp_path_factory, monkeypatch):
    def patch(code):
        folder = tmp_path_factory.mktemp("patch")
        (folder / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    return patch


def test_a_status_is_answered_while_the_store_is_locked_and_no_word_goes_uncounted(
    patch_servers, start_editor, impetus_home
):
    patch_servers("from impetus_lock.store import database\ndatabase.BUSY_SECONDS = 3600")
    editor = start_editor(plugin={"loopView": True})
    buffer = editor.open(STORY)
    assert main(["goal", "add", "Chapter, 300 words"]) == 0
    editor.request("impetus/run", {"intent": "start"})
    words = buffer.status()["words"]
    with closing(sqlite3.connect(impetus_home / "store.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        buffer.type(" She went on.")
        status = buffer.status()
        assert (status["words"], status["today"]) == (words + 3, 3)
        assert editor.request("impetus/loopState", {})["goal"]["written"] == 0
    buffer.wait_until(lambda: buffer.status()["goal"]["written"] == 3)


def test_a_lock_is_repaired_while_another_document_opens(patch_servers, start_editor, tmp_path):
    go_on = tmp_path / "go-on"
    patch_servers(
        "import os, time\n"
        "from impetus_lock.game.game import Game\n"
        "def slowly(self, config, text, *rest, real=Game.__init__):\n"
        f"    while text == 'Slow.' and not os.path.exists({str(go_on)!r}):\n"
        "        time.sleep(0.01)\n"
        "    real(self, config, text, *rest)\n"
        "Game.__init__ = slowly\n"
    )
    editor = start_editor()
    buffer = editor.open(LOCKED_STORY)
    buffer.status()
    item = {"uri": "untitled:slow", "languageId": "markdown", "version": 1, "text": "Slow."}
    editor.notify("textDocument/didOpen", {"textDocument": item})
    try:
        buffer.delete(LOCK)
        buffer.wait_until(lambda: LOCK in buffer.text)
        assert len(buffer.status()["locks"]) == 1
    finally:
        go_on.touch()
    status = {"command": "impetus.status", "arguments": [{"uri": item["uri"]}]}
    assert editor.request("workspace/executeCommand", status)["words"] == 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_an_idle_server_is_woken_by_the_command_line_and_by_time(
    patch_servers, start_editor, impetus_home
):
    patch_servers("from impetus_lock.lsp import poll_schedule\npoll_schedule._IDLE_SECONDS = 3600")
    dead = impetus_home / "servers" / "dead.wake"
    dead.parent.mkdir(parents=True)
    os.mkfifo(dead)
    editor = start_editor(plugin={"loopView": True})
    editor.run_for(1)
    item = {"uri": "untitled:new", "languageId": "markdown", "version": 1, "text": STORY}
    editor.notify("textDocument/didOpen", {"textDocument": item})
    editor.wait_until(lambda: editor.received["impetus/today"])
    buffer = editor.open(LOCKED_STORY)

    def goal():
        return editor.received["impetus/loopState"][-1]["goal"] or {}

    buffer.status()
    editor.run_for(1)
    assert main(["goal", "add", "Muse sprint, 0.02 minutes"]) == 0
    buffer.wait_until(lambda: goal().get("state") == "done")
    assert not dead.exists()

    editor.run_for(1)
    with ThreadPoolExecutor(1) as pool:
        released = pool.submit(main, ["release", str(buffer.path)])
        while not released.done():
            editor.run_for(0.02)
    assert released.result() == 0
    assert LOCK not in buffer.text
