"""The editor agent, as a client with no plugin sees it."""

import threading

import pytest

from tests.support.agent import IVO, TOM, add, answers_in, edit, read, renaming
from tests.support.editor import RequestFailed
from tests.support.model_server import calls_tools, hangs, says
from tests.support.quirks import Quirks
from tests.support.story import LOCK

pytestmark = pytest.mark.slow


def begin(buffer, **extra):
    """Start a run without waiting for it. Its response is not looked at."""
    argument = {"uri": buffer.uri, "instruction": "Rename Tom to Ivo."}
    params = {"command": "impetus.agent", "arguments": [argument], **extra}
    buffer.editor.wire.send({"id": "run", "method": "workspace/executeCommand", "params": params})


def has_ended(editor):
    return any(each["value"]["kind"] == "end" for each in editor.received["$/progress"])


def states(review):
    return [change["state"] for change in review["changes"]]


def test_changes_are_proposed_then_taken_one_by_one_and_can_be_undone(start):
    editor = start()
    buffer = editor.open(TOM)

    review = buffer.command("impetus.agent", instruction="Rename Tom to Ivo.")

    first, second = review["changes"]
    assert (review["summary"], buffer.text, editor.edits) == ("Tom is now Ivo.", TOM, [])
    assert review["modelSummary"] == review["summary"]
    assert (first["title"], first["reason"]) == (
        "draft.md: revise “Tom opened the door.”",
        "His new name.",
    )
    assert buffer.text_in(second["range"]) == second["before"]
    assert [(buffer.text_in(e["range"]), e["newText"]) for e in second["edits"]] == [("Tom", "Ivo")]
    assert "Searching for “Tom”" in [p["message"] for p in buffer.received("impetus/agentProgress")]

    buffer.replace(0, 0, "𠮷 Dawn.\n\n")
    buffer.command("impetus.agentReject", changes=[first["id"]])
    review = buffer.command("impetus.agentAccept")

    assert states(review) == ["rejected", "accepted"]
    assert buffer.text == "𠮷 Dawn.\n\n" + TOM.replace("for Tom", "for Ivo")
    assert buffer.locked_texts() == [LOCK]
    buffer.undo()
    assert buffer.text == "𠮷 Dawn.\n\n" + TOM
    trace = buffer.command("impetus.agentTrace")
    assert [call["tool"] for call in trace["calls"]][:2] == ["search_blocks", "read_blocks"]
    with pytest.raises(RequestFailed, match="ids from the latest run"):
        buffer.command("impetus.agentAccept", changes=[99])


def test_typing_during_a_run_is_kept_and_a_conflict_is_explained(start, model):
    typed = threading.Event()
    model.script(*renaming()[:-1], lambda _: typed.wait(120) and says("改好了。"))
    editor = start(locale="zh-cn", quirks=Quirks(refusals=1))
    buffer = editor.open(TOM)
    begin(buffer, workDoneToken="work")
    editor.wait_until(lambda: len(model.calls) == 4)

    buffer.replace(3, 3, "my")
    with pytest.raises(RequestFailed, match="还在工作"):
        buffer.command("impetus.agent", instruction="Again.")
    typed.set()
    editor.wait_until(lambda: has_ended(editor))
    review = buffer.command("impetus.agentAccept")

    assert states(review) == ["skipped", "accepted"]
    assert buffer.text == IVO.replace("Ivo opened", "Tommy opened")
    assert review["changes"][0]["note"] in editor.messages[-1]
    assert "已跳过" in editor.messages[-1]


def test_a_cancelled_run_hangs_up_and_keeps_what_it_had(start, model):
    model.script(*renaming()[:-1], hangs())
    editor = start()
    buffer = editor.open_untitled(TOM)
    begin(buffer, workDoneToken=7)
    editor.wait_until(lambda: len(model.calls) == 4)

    editor.notify("$/cancelRequest", {"id": "run"})
    editor.wait_until(lambda: model.calls[-1].abandoned.is_set() and has_ended(editor))

    review = buffer.command("impetus.agentReview")
    assert (review["ending"], states(review), buffer.text) == ("cancelled", ["pending"] * 2, TOM)
    assert "modelSummary" not in review
    buffer.command("impetus.agentAccept")
    assert buffer.text == IVO


def test_each_chapter_is_changed_where_it_lives(start, start_editor, model, tmp_path):
    (tmp_path / "book.toml").write_text('chapters = ["?.md"]')
    (tmp_path / "3.md").write_bytes("汤姆 Tom 来了。\r\n".encode("gb18030"))
    editor, elsewhere = start(), start_editor()
    first, second = editor.open("Tom one.\n", "1.md"), editor.open("Saved.\n", "2.md")
    elsewhere.open("Tom four.\n", "4.md").status()
    second.replace(0, 6, "Tom unsaved.")
    blocks = ["b1", "b2", "b3", "b4"]
    model.script(
        calls_tools(("search_blocks", {"query": "Tom", "whole_book": True}), read(*blocks)),
        calls_tools(*(edit(block, "Ivo", "Tom") for block in blocks)),
        says("Done."),
    )

    first.command("impetus.agent", instruction="Rename Tom to Ivo.")
    review = first.command("impetus.agentAccept")

    assert answers_in(model.calls[1])[0]["total"] == 4
    assert states(review) == ["accepted"] * 3 + ["pending"]
    assert (first.text, second.text) == ("Ivo one.\n", "Ivo unsaved.\n")
    assert second.path.read_text() == "Saved.\n"
    assert (tmp_path / "3.md").read_bytes() == "汤姆 Ivo 来了。\r\n".encode("gb18030")
    assert (tmp_path / "4.md").read_text() == "Tom four.\n"
    assert "open in an editor" in review["changes"][3]["note"]


def test_an_addition_waits_its_turn_behind_typing_at_the_same_place(start, model):
    model.script(calls_tools(add("end", "The end.")), says("Done."))
    editor = start()
    buffer = editor.open("It rained")
    buffer.command("impetus.agent", instruction="Finish it.")
    argument = {"command": "impetus.agentAccept", "arguments": [{"uri": buffer.uri}]}
    editor.quirks.lag = 120
    editor.wire.send({"id": "accept", "method": "workspace/executeCommand", "params": argument})
    editor.wait_until(lambda: editor.edits)

    buffer.type(" all day.")
    editor.quirks.lag = 0

    assert states(buffer.command("impetus.agentReview")) == ["accepted"]
    assert buffer.text == "It rained all day.\n\nThe end."


def test_with_no_model_it_says_how_to_set_one_up(editor):
    buffer = editor.open(TOM)

    with pytest.raises(RequestFailed, match=r"provider\.kind.*provider\.model"):
        buffer.command("impetus.agent", instruction="Rename Tom to Ivo.")
    with pytest.raises(RequestFailed, match="has not run yet"):
        buffer.command("impetus.agentTrace")


def test_only_an_accepted_change_is_fetched_as_undoable(start):
    editor = start(plugin={"pullEdits": True})
    buffer = editor.open(TOM)
    buffer.command("impetus.agent", instruction="Rename Tom to Ivo.")
    params = {"command": "impetus.agentAccept", "arguments": [{"uri": buffer.uri}]}
    editor.wire.send({"id": "accept", "method": "workspace/executeCommand", "params": params})
    editor.wait_until(lambda: buffer.received("impetus/editReady"))

    answer = editor.request("impetus/pendingEdit", {"uri": buffer.uri})

    assert (answer["kind"], answer["undoable"]) == ("intervention", True)
