"""A handler that waits, or looks ahead, never loses or reorders a message."""

import json
from io import BytesIO

import anyio
import pytest
from pygls.lsp.server import LanguageServer

from impetus_lock.lsp.rpc.connection import EditorConnection
from impetus_lock.lsp.rpc.framing import frame


async def heard_of(*words, seconds):
    """The handler of "doubt" looks for "answer". "work" does not come from the editor."""
    heard = []

    async def look_ahead():
        is_answer = lambda message: message["params"]["word"] == "answer"  # noqa: E731
        heard.append(await connection.turns.comes_within(seconds, is_answer))

    def hear(params):
        heard.append(params["word"])
        return look_ahead() if params["word"] == "doubt" else None

    async with anyio.create_task_group() as tasks:
        connection = EditorConnection(LanguageServer("a", "1").protocol, BytesIO(), tasks)
        connection.routes = {"textDocument/didSay": hear}
        for word in words:
            message = {"jsonrpc": "2.0", "method": "textDocument/didSay", "params": {"word": word}}
            if word == "work":
                connection.in_turn(lambda: heard.append("work"))
            else:
                connection.feed(frame(json.dumps(message).encode()))
            await anyio.sleep(0)
        connection.feed(b"")
        await anyio.sleep_forever()
    return heard


async def test_messages_wait_for_the_awaited_one_and_keep_their_order():
    heard = await heard_of("first", "doubt", "key", "work", "doubt", "answer", seconds=60)
    assert heard == ["first", "doubt", True, "key", "work", "doubt", True, "answer"]


@pytest.mark.parametrize("seconds", [0, 0.05])
async def test_messages_go_on_when_it_does_not_come_even_at_the_end_of_the_input(seconds):
    heard = await heard_of("doubt", "doubt", "key", seconds=seconds)
    assert heard == ["doubt", False, "doubt", False, "key"]
