"""A provocation from SmolLM2 through llama-server, by the recipe in docs/models.md."""

import pytest

from tests.support.llama import llama_server
from tests.support.story import STORY
from tests.support.wire import PATIENCE

ASKINGS = 4
"""So small a model sometimes echoes or rambles twice running, which costs only a message."""


@pytest.mark.slow
def test_a_real_model_provokes_through_the_language_server(start_editor):
    with llama_server("135M", "--seed", "1") as url:
        provider = {"kind": "openai", "baseUrl": url, "model": "smollm"}
        limits = {"maxTokens": 60, "timeoutSeconds": PATIENCE / 2}
        editor = start_editor(settings={"provider": provider | limits})
        buffer = editor.open(STORY)
        buffer.set_mode("muse")
        for _ in range(ASKINGS):
            said = len(editor.messages)
            buffer.command("impetus.stuck")
            editor.wait_until(lambda said=said: buffer.interventions or editor.messages[said:])
            if buffer.interventions:
                break

    assert buffer.interventions, editor.messages
    content, lock_id = (buffer.interventions[0][key] for key in ("content", "lockId"))
    assert buffer.text == f"{STORY}\n\n> Muse: {content} <!-- lock:{lock_id} -->\n\n"
    assert len(content.split()) >= 2
    assert content not in STORY
