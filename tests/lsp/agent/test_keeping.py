"""Proposals wait for the writer through failed runs, new servers and reloads."""

import json

import pytest

from tests.support.agent import IVO, TOM, add, delete, edit, read, renaming
from tests.support.editor import RequestFailed
from tests.support.model_server import calls_tools, fails, hangs, says

pytestmark = pytest.mark.slow


def ask(buffer):
    return buffer.command("impetus.agent", instruction="Improve it.")


def pending(review):
    return [change["after"] for change in review["changes"] if change["state"] == "pending"]


def test_only_a_finished_run_with_proposals_replaces_the_earlier_ones(start, model):
    buffer = start().open(TOM)
    first = ask(buffer)

    model.script(fails(400))
    with pytest.raises(RequestFailed, match=r"400.*Earlier proposals still waiting: 2"):
        ask(buffer)
    assert buffer.command("impetus.agentReview")["changes"] == first["changes"]

    model.script(says("I would rather not."))
    review = ask(buffer)
    assert review["changes"] == first["changes"]
    assert "called no tool" in review["message"]

    changes = calls_tools(edit("b1", "Ann", "Tom"), add("b4", "The end."))
    model.script(calls_tools(read("b1")), changes, fails(400))
    review = ask(buffer)
    assert pending(review) == ["Ann opened the door.", first["changes"][1]["after"], "The end."]
    buffer.command("impetus.agentAccept")
    assert buffer.text == IVO.replace("Ivo opened", "Ann opened") + "\nThe end.\n"
    buffer.undo()
    assert buffer.text == TOM

    model.script(*renaming())
    ask(buffer)
    model.script(calls_tools(add("end", "Dawn.")), says("Done."))
    assert pending(ask(buffer)) == ["Dawn."]
    assert pending(start().open(TOM).command("impetus.agentReview")) == ["Dawn."]


def test_a_new_server_offers_what_was_left_on_the_text_as_it_is_now(start, model, impetus_home):
    changes = edit("b1", "Ivo", "Tom"), edit("b3", "Ivo", "Tom"), add("b3", "New."), delete("b4")
    model.script(calls_tools(read("b1", "b3", "b4")), calls_tools(*changes), says("Done."))
    earlier = start().open(TOM)
    earlier.command("impetus.agentReject", changes=[ask(earlier)["changes"][0]["id"]])
    earlier.close()
    text = ("Dawn.\n\n" + TOM.replace("came.", "came late.")).replace("\n", "\r\n")
    buffer = start().open(text)

    review = buffer.command("impetus.agentReview")
    assert (len(pending(review)), review["modelSummary"]) == (3, "Done.")
    with pytest.raises(RequestFailed, match="not kept"):
        buffer.command("impetus.agentTrace")
    buffer.command("impetus.agentAccept")

    assert buffer.text == text.replace("for Tom", "for Ivo").replace("It rained.", "New.")
    assert not [*impetus_home.glob("proposals/*")]


def test_a_run_that_ends_with_its_editor_keeps_what_it_had(start, model, impetus_home):
    model.script(*renaming()[:-1], hangs())
    editor = start()
    argument = {"uri": editor.open(TOM).uri, "instruction": "Rename Tom to Ivo."}
    params = {"command": "impetus.agent", "arguments": [argument]}
    editor.wire.send({"id": "run", "method": "workspace/executeCommand", "params": params})
    editor.wait_until(lambda: len(model.calls) == 4)
    editor.notify("exit", None)
    model.calls[-1].abandoned.wait(60)

    buffer = start().open(TOM)
    buffer.command("impetus.agentAccept")

    assert buffer.text == IVO


def test_a_paragraph_that_goes_and_comes_back_keeps_its_proposal(start):
    buffer = start().open(TOM)
    ask(buffer)
    buffer.close()
    buffer = buffer.editor.open("Another branch.\n")
    buffer.command("impetus.agentReview")
    buffer.close()
    buffer = buffer.editor.open(TOM)

    buffer.command("impetus.agentAccept")

    assert buffer.text == IVO


def test_damage_is_passed_over_and_a_folder_that_cannot_be_written_is_named(
    start, model, impetus_home
):
    ask(start().open(TOM))
    [file] = impetus_home.glob("proposals/*")
    whole = json.loads(file.read_text())
    astray = {**whole, "proposals": [{**whole["proposals"][0], "place": 99}]}
    editor = start()
    buffer = editor.open(TOM)
    for damage in (b"", b"\xff\x00", b"[1]", b"[" * 100_000, json.dumps(astray).encode()):
        file.write_bytes(damage)
        with pytest.raises(RequestFailed, match="has not run yet"):
            buffer.command("impetus.agentReview")

    file.unlink()
    file.parent.rmdir()
    file.parent.write_text("Not a folder.")
    model.script(*renaming(), fails(400))
    ask(buffer)
    assert str(file.parent) in editor.messages[-1]
    with pytest.raises(RequestFailed):
        ask(buffer)
    buffer.command("impetus.agentAccept")
    assert buffer.text == IVO


def test_another_untitled_buffer_of_the_same_name_gets_nothing(start):
    ask(start().open_untitled(TOM))
    editor = start()
    buffer = editor.open_untitled("Something else.")
    with pytest.raises(RequestFailed, match="has not run yet"):
        buffer.command("impetus.agentReview")

    buffer.type("\n\n" + TOM.partition("\n")[0])

    assert len(pending(buffer.command("impetus.agentReview"))) == 2
