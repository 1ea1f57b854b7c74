"""Muse, with its timers shortened. Exact timing is tested on a virtual clock, with the game."""

from itertools import groupby

import pytest

from tests.support.story import (
    AFTER,
    BEFORE,
    CHINESE_STORY,
    STORY,
    lock_lines,
    prose_of,
    quick_muse,
)

pytestmark = pytest.mark.slow

LONG_ENOUGH_TO_FIRE = 1.5


@pytest.fixture
def impatient(start_editor):
    return start_editor(settings=quick_muse(awayAfter=2))


def test_a_stall_goes_from_writing_through_idle_and_stuck_to_a_lock(start_editor):
    buffer = start_editor(settings=quick_muse(1.5)).open(STORY)
    buffer.set_mode("muse")
    buffer.type(" Then")

    intervention = buffer.wait_for_interventions(1)[0]

    states = [state["writingState"] for state in buffer.received("impetus/state")]
    assert "WRITING IDLE STUCK" in " ".join(state for state, _ in groupby(states))
    assert (intervention["action"], intervention["source"]) == ("provoke", "muse")
    lock = f"> Muse: {intervention['content']} <!-- lock:{intervention['lockId']} -->"
    assert buffer.text == f"{STORY} Then\n\n{lock}\n\n"
    assert buffer.text_in(intervention["range"]) == lock


def test_steady_typing_is_never_interrupted(start_editor):
    editor = start_editor(settings=quick_muse(4))
    buffer = editor.open(STORY)
    buffer.set_mode("muse")
    keys = " on and on" * 12

    buffer.type(keys, pause=0.05)

    assert editor.edits == []
    assert len(buffer.received("impetus/state")) < len(keys) / 2


def test_stuck_provokes_in_the_documents_language_and_never_repeats(editor):
    pages = {"> Muse: ": STORY, "> Muse 注入：": CHINESE_STORY}
    for index, (prefix, text) in enumerate(pages.items()):
        buffer = editor.open(text, f"{index}.md")
        buffer.set_mode("muse")

        interventions = [buffer.provoke() for _ in range(5)]

        for field in ("content", "lockId", "actionId"):
            assert len({intervention[field] for intervention in interventions}) == 5
        assert [lock[: len(prefix)] for lock in lock_lines(buffer.text)] == [prefix] * 5
        assert prose_of(buffer.text) == prose_of(text)


def test_code_actions_reach_muse_without_a_plugin(editor):
    buffer = editor.open(f"{BEFORE}\n\n{AFTER}\n")
    here = {"start": buffer.position(3), "end": buffer.position(3)}
    params = {"textDocument": {"uri": buffer.uri}, "range": here, "context": {"diagnostics": []}}

    def choose(word):
        actions = editor.request("textDocument/codeAction", params)
        call = next(action["command"] for action in actions if word in action["title"])
        return editor.request("workspace/executeCommand", call)

    assert choose("Muse mode")["mode"] == "muse"
    choose("stuck")
    buffer.wait_for_interventions(1)

    (lock,) = lock_lines(buffer.text)
    assert buffer.text == f"{BEFORE}\n\n{lock}\n\n{AFTER}\n"


def test_a_blank_page_gets_a_lock_and_a_line_to_write_on(editor):
    buffer = editor.open("")
    buffer.provoke()

    (lock,) = lock_lines(buffer.text)
    assert buffer.text.lstrip() == f"{lock}\n\n"


def test_a_lock_goes_after_the_block_that_holds_the_cursor(editor):
    blocks = [
        "A hard-wrapped paragraph HERE\ngoes on. And on.",
        "```\ncode HERE\n\nmore code\n```",
        "| a | b |\n| - | - |\n| HERE | 2 |\n| 3 | 4 |",
        "<div>\nHERE\n</div>",
    ]
    for index, block in enumerate(blocks):
        buffer = editor.open(f"{BEFORE}\n\n{block}\n\n{AFTER}\n", f"{index}.md")
        buffer.provoke(at=buffer.text.index("HERE"))

        (lock,) = lock_lines(buffer.text)
        assert buffer.text == f"{BEFORE}\n\n{block}\n\n{lock}\n\n{AFTER}\n"


def test_a_lock_goes_before_a_block_that_never_closes(editor):
    buffer = editor.open(f"{BEFORE}\n\n```\ncode")
    buffer.provoke()

    (lock,) = lock_lines(buffer.text)
    assert buffer.text == f"{BEFORE}\n\n{lock}\n\n```\ncode"


def test_the_cursor_is_where_the_writer_last_typed_or_the_plugin_says(editor):
    buffer = editor.open(f"{BEFORE}\n\n{AFTER}\n\nThe end.\n")
    buffer.replace(0, 0, "So. ")
    first = buffer.provoke()
    buffer.caret = buffer.text.index(AFTER) + 3
    buffer.report_activity()
    second = buffer.provoke()

    in_order = [BEFORE, first["lockId"], AFTER, second["lockId"], "The end."]
    assert sorted(in_order, key=buffer.text.index) == in_order


def test_only_the_document_whose_mode_was_set_is_provoked(impatient):
    chosen, other = impatient.open(STORY, "chosen.md"), impatient.open(STORY, "other.md")
    other.type(" More.")
    chosen.set_mode("muse")

    chosen.wait_for_interventions(2)

    assert other.status()["mode"] == "off"
    assert other.text == f"{STORY} More."


def test_muse_by_default_starts_with_typing_and_skips_excluded_files(start_editor):
    editor = start_editor(settings=quick_muse(mode="muse"))
    read, readme, draft = (editor.open(STORY, name) for name in ("a.md", "README.md", "b.md"))
    readme.type(" More.")
    draft.type(" More.")

    draft.wait_for_interventions(2)

    assert read.interventions == readme.interventions == []


def test_an_absent_writer_is_left_alone_until_the_next_key(impatient):
    buffer = impatient.open(f"{STORY} \n")
    buffer.set_mode("muse")
    buffer.wait_for_interventions(2)
    buffer.wait_until(lambda: buffer.status()["paused"] == "away")

    buffer.reformat(buffer.text.replace(" \n", "\n"))
    impatient.run_for(LONG_ENOUGH_TO_FIRE)
    assert len(buffer.interventions) == 2, "a formatter's trim was taken for a keystroke"

    buffer.caret = len(buffer.text)
    buffer.type("Back.")
    assert len(buffer.wait_for_interventions(3)) == 3


def test_timers_pause_out_of_focus(start_editor):
    editor = start_editor(settings=quick_muse(1))
    buffer = editor.open(STORY)
    buffer.set_mode("muse")
    buffer.report_activity(focused=False)

    editor.run_for(2)
    assert editor.edits == []

    buffer.report_activity(focused=True)
    buffer.type(" Back.")
    assert buffer.wait_for_interventions(1)[0]["source"] == "muse"


def test_switching_off_or_closing_cancels_the_timer(start_editor):
    editor = start_editor(settings=quick_muse(1))
    switched, closed = editor.open(STORY, "a.md"), editor.open(STORY, "b.md")
    switched.set_mode("muse")
    switched.set_mode("off")
    closed.set_mode("muse")
    closed.close()

    editor.run_for(2)

    assert editor.edits == []
