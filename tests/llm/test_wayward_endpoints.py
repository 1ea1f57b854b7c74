"""Endpoints that answer in their own way or time, whatever they were asked for."""

import pytest

from impetus_lock.llm.provider import ModelProvider
from tests.support.model_server import ModelServer, Reply, calls_tools, fails, says
from tests.support.requests import asking
from tests.support.story import KEPT, LAST_SENTENCE, STORY, quick_loki

pytestmark = pytest.mark.slow

SAID = "Burn the letter before dawn."
JSON = f'{{"content": "{SAID}"}}'


def deletion(start, end):
    return Reply({"action": "delete", "anchor": {"type": "range", "from": start, "to": end}})


def service(server):
    return server.provider(kind="service")


@pytest.mark.parametrize(
    "reply",
    [
        calls_tools(("Provocation", {"content": SAID})),
        says(f"```json\n{JSON}\n```"),
        says(f"<think>Perhaps {{fire}}?</think>\n{JSON}"),
    ],
)
async def test_an_answer_in_another_modes_wrapping_is_used(reply):
    with ModelServer(reply) as server:
        action = await ModelProvider(server.settings()).intervene(asking(STORY))
    assert (action.content, len(server.calls)) == (SAID, 1)


def test_loki_takes_the_sentence_that_a_service_meant_not_one_typed_since(start_editor):
    with ModelServer(deletion(len(KEPT) + 1, len(STORY)).after(1)) as server:
        buffer = start_editor(settings=quick_loki(1, 2, provider=service(server))).open(STORY)
        buffer.set_mode("loki")
        buffer.wait_until(lambda: server.calls)
        buffer.type(" Then my best line came.")
        assert buffer.wait_for_interventions(1)[0]["content"] == LAST_SENTENCE


def test_the_decks_provoke_when_a_service_would_delete_below_the_floor(start_editor):
    with ModelServer(deletion(0, len(LAST_SENTENCE))) as server:
        editor = start_editor(settings=quick_loki(1, provider=service(server)))
        buffer = editor.open(LAST_SENTENCE)
        buffer.set_mode("loki")
        assert buffer.wait_for_interventions(1)[0]["action"] == "provoke"
    assert buffer.text.startswith(LAST_SENTENCE) and not editor.messages


def test_an_editor_with_no_plugin_sees_the_wait_and_a_lasting_offline_notice(start_editor):
    with ModelServer(says({"content": SAID}).after(0.5), fails(500)) as server:
        editor = start_editor(settings={"provider": server.provider()})
        buffer = editor.open(STORY)
        buffer.provoke()
        assert [each["value"]["kind"] for each in editor.received["$/progress"]] == ["begin", "end"]
        for failures in range(1, 6):
            buffer.command("impetus.stuck")
            buffer.wait_until(lambda failures=failures: len(editor.messages) >= failures)
        buffer.wait_until(lambda: [each["code"] for each in buffer.warnings] == ["offline"])
        buffer.command("impetus.retry")
        buffer.wait_until(lambda: not buffer.warnings)
