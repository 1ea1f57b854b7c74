"""Swapping through the real server, and what it remembers of that."""

from contextlib import closing

import pytest

from impetus_lock.store.history import HistoryStore
from impetus_lock.store.home import Home
from tests.support.model_server import ModelServer, fails, says
from tests.support.requests import FINE
from tests.support.story import LOCK, LOCKED_STORY, STORY, lock_lines

pytestmark = pytest.mark.slow


def swap_actions(buffer, offset):
    at = buffer.position(offset)
    params = {"textDocument": {"uri": buffer.uri}, "range": {"start": at, "end": at}}
    actions = buffer.editor.request("textDocument/codeAction", params)
    return [each["command"] for each in actions if each["command"]["command"] == "impetus.swap"]


def test_a_code_action_swaps_once_even_after_a_restart(start_editor):
    editor = start_editor()
    buffer = editor.open(STORY)
    old = buffer.provoke()
    buffer.caret = len(buffer.text)
    buffer.type("Mine.")
    assert swap_actions(buffer, 0) == []
    assert buffer.status()["locks"][0]["canSwap"]
    [action] = swap_actions(buffer, buffer.text.index("> Muse"))
    editor.request("workspace/executeCommand", action)
    new = buffer.wait_for_interventions(2)[1]
    assert new["content"] != old["content"]
    assert buffer.text == f"{STORY}\n\n{buffer.text_in(new['range'])}\n\nMine."
    buffer.type(" word" * 50)
    editor.settle()
    buffer.command("impetus.history")
    with closing(HistoryStore(Home.locate().store)) as history:
        experience = history.experience([])
    assert (experience.swapped, experience.answered) == ((old["content"],), (new["content"],))
    buffer.delete(" word" * 50)
    buffer.save()

    later = start_editor(locale="zh")
    again = later.open()
    assert swap_actions(again, len(again.text)) == []
    assert not again.command("impetus.swap", lockId=new["lockId"])["locks"][0]["canSwap"]
    assert "不能再换" in later.messages[-1]


def test_a_model_that_fails_can_be_asked_again(start_editor):
    with ModelServer(fails(500), says({"content": FINE})) as model:
        editor = start_editor(settings={"provider": model.provider()})
        buffer = editor.open(LOCKED_STORY)
        assert buffer.command("impetus.swap")["thinking"]
        editor.wait_until(lambda: any("can still swap" in each for each in editor.messages))
        assert lock_lines(buffer.text) == [LOCK]
        editor.quirks.refusals = 2
        buffer.command("impetus.swap")
        assert buffer.wait_for_interventions(1)[0]["content"] == FINE
        assert "Tobias waited outside" not in model.calls[-1].prompt
