"""Messages that come out of order, and programs that work side by side."""

import json

import pytest

from tests.support.programs import run_impetus
from tests.support.story import LOCK, LOCKED_STORY, quick_loki

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("version", [-5, 0, 1, 2**31 - 1])
def test_a_version_out_of_order_is_followed_all_the_same(editor, version):
    buffer = editor.open(LOCKED_STORY)
    buffer.type("Some words. ")
    buffer.version = version - 1
    buffer.delete("keeper is")
    buffer.wait_for_lines(LOCK)
    assert buffer.text == f"{LOCKED_STORY}Some words. "


def test_two_editors_and_the_command_line_share_one_store(start_editor):
    sentences = [f"The bell rang {count} times over the water." for count in range(2, 22)]
    editors = [start_editor(settings=quick_loki(1, 0.02, awayAfter=15)) for _ in range(2)]
    buffers = [editor.open(" ".join(sentences), f"{n}.md") for n, editor in enumerate(editors)]
    for buffer in buffers:
        buffer.set_mode("loki")
    for count in range(1, 16):
        for buffer in buffers:
            buffer.wait_for_interventions(count)
        if count % 5 == 0:
            assert run_impetus("history", buffers[0].path).returncode == 0
    for buffer in buffers:
        history = json.loads(run_impetus("history", buffer.path, "--json").stdout)
        assert [entry["content"] for entry in history] == sentences[:4:-1]
        assert buffer.text.strip() == " ".join(sentences[:5])
        assert not buffer.editor.messages
