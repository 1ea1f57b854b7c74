"""The command line at work on a document that an editor has open."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.editor import Editor
from tests.support.programs import run_impetus
from tests.support.story import LOCK, LOCKED_STORY, STORY, lock_lines, quick_loki

pytestmark = pytest.mark.slow


def run(editors: list[Editor], *arguments: object) -> subprocess.CompletedProcess[str]:
    with ThreadPoolExecutor(1) as pool:
        command = pool.submit(run_impetus, *arguments)
        while not command.done():
            for editor in editors:
                editor.run_for(0.02)
    assert command.result().returncode == 0, command.result().stderr
    return command.result()


def last_token(document: object) -> str:
    return json.loads(run_impetus("history", document, "--json").stdout)[-1]["revert_token"]


def test_a_provocation_is_taken_back_in_an_untitled_buffer(editor):
    buffer = editor.open_untitled(STORY)
    buffer.provoke()

    run([editor], "restore", last_token(buffer.uri))
    editor.settle()

    assert buffer.text == f"{STORY}\n"


def test_a_released_lock_returns_to_the_buffer_and_holds_again(editor):
    buffer = editor.open(LOCKED_STORY)
    editor.settle()
    run([editor], "release", buffer.path)
    assert lock_lines(buffer.text) == []

    run([editor], "restore", last_token(buffer.path))
    editor.settle()

    assert buffer.text == LOCKED_STORY
    assert buffer.locked_texts() == [LOCK]


def test_release_reaches_both_editors_and_leaves_the_file_to_them(start_editor):
    editors = [start_editor(), start_editor()]
    buffers = [editor.open(LOCKED_STORY) for editor in editors]
    for editor in editors:
        editor.settle()

    run(editors, "release", buffers[0].path)

    assert [lock_lines(buffer.text) for buffer in buffers] == [[], []]
    assert buffers[0].path.read_text("utf-8") == LOCKED_STORY


def test_a_restore_that_was_closed_unsaved_can_be_repeated(start_editor):
    editor = start_editor(settings=quick_loki(delete_chance=1))
    buffer = editor.open(STORY)
    buffer.set_mode("loki")
    buffer.wait_for_interventions(1)
    buffer.set_mode("off")
    buffer.save()
    token = last_token(buffer.path)
    run([editor], "restore", token)
    assert buffer.text == STORY
    buffer.close()
    editor.settle()

    run([editor], "restore", token)

    assert buffer.path.read_text("utf-8") == STORY
