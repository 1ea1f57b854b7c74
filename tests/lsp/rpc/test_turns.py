"""What may go ahead while a document opens."""

import pytest

from impetus_lock.lsp.rpc.turns import Turns


def message(words):
    """Such as "hover a"."""
    name, _, uri = words.partition(" ")
    params = {"textDocument": {"uri": uri}} if uri else {}
    if name in ("status", "agentAccept"):
        params = {"command": f"impetus.{name}", "arguments": [{"uri": uri}]}
        return {"method": "workspace/executeCommand", "params": params, "words": words}
    return {"method": f"textDocument/{name}", "params": params, "words": words}


@pytest.mark.parametrize(
    ("sent", "ahead"),
    [
        ("hover new, didChange a, status a, loopState, hover b", [1, 2, 4]),
        ("hover a, didChange new, didChange a, hover a", [0]),
        ("agentAccept a, didChange b, status a", [1]),
        ("didClose a, hover a, hover b", []),
        ("didOpen b, hover b", []),
    ],
)
@pytest.mark.parametrize("early", [0, 2])
async def test_other_documents_go_ahead_unless_a_rename_may_be_under_way(sent, ahead, early):
    sent, done = sent.split(", "), []
    turns = Turns(lambda work: done.append(work["words"]))
    turns.hold()
    for words in sent[:early]:
        turns.take(message(words))
    assert done == []
    with turns.opening("new"):
        for words in sent[early:]:
            turns.take(message(words))
    assert done == [sent[at] for at in ahead]
    turns.release()
    assert done[len(ahead) :] == [words for at, words in enumerate(sent) if at not in ahead]


@pytest.mark.parametrize("settings", [{"method": "workspace/didChangeConfiguration"}, {"id": 1}])
async def test_no_command_gets_ahead_of_new_settings(settings):
    sent, done = [settings, message("status a")], []
    turns = Turns(done.append)
    turns.hold()
    with turns.opening("new"):
        for each in sent:
            turns.take(each)
        assert done == sent


async def test_a_reload_that_went_ahead_is_waited_for():
    done = []
    turns = Turns(lambda work: work())
    turns.hold()
    with turns.opening("new"):
        turns.take(lambda: done.append("new"), "new")
        turns.take(turns.hold, "a")
        turns.take(lambda: done.append("a"), "a")
        assert done == []
        turns.release()
        assert done == ["a"]
    turns.release()
    assert done == ["a", "new"]
