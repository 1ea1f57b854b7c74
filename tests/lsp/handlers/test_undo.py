"""Undo takes back the writer's edits, and never Muse's or Loki's."""

import pytest

from tests.support.story import (
    A_PAUSE,
    AFTER,
    BEFORE,
    KEPT,
    LAST_SENTENCE,
    LOCK,
    LOCKED_STORY,
    STORY,
    lock_lines,
    prose_of,
    quick_loki,
)

pytestmark = pytest.mark.slow


def undo_everything(buffer):
    for _ in range(200):
        answer = buffer.undo()
        buffer.editor.settle()
        if not answer["edits"]:
            return
    pytest.fail("undo never reaches the start")


@pytest.fixture
def robbed(start_editor):
    """A buffer in which the last sentence was typed, and Loki has taken it."""
    buffer = start_editor(settings=quick_loki(delete_chance=1)).open(KEPT)
    buffer.type(f" {LAST_SENTENCE}")
    buffer.report_activity()
    buffer.editor.settle()
    buffer.editor.run_for(A_PAUSE)
    buffer.set_mode("loki")
    buffer.wait_for_interventions(1)
    buffer.set_mode("off")
    assert buffer.text.strip() == KEPT
    return buffer


def test_undo_and_redo_walk_the_writers_edits(editor):
    buffer = editor.open(BEFORE)
    assert buffer.undo()["edits"] == []
    buffer.type(" She listened.")
    buffer.delete("Marta ")
    written = buffer.text

    buffer.undo()
    assert buffer.text == f"{BEFORE} She listened."
    buffer.undo(count=100)
    assert buffer.text == BEFORE
    buffer.redo(count=100)
    assert buffer.text == written


def test_a_new_edit_ends_redo(editor):
    buffer = editor.open(BEFORE)
    buffer.paste(" One.")
    buffer.undo()
    buffer.paste(" Two.")

    assert buffer.redo()["edits"] == []


def test_an_undo_that_the_editor_drops_is_offered_again(editor):
    buffer = editor.open(BEFORE)
    buffer.paste(" One.")

    editor.request("impetus/undo", {"uri": buffer.uri})
    buffer.undo()

    assert buffer.text == BEFORE


def test_undo_reaches_past_a_provocation_and_leaves_it(editor):
    buffer = editor.open("")
    buffer.type(STORY)
    buffer.provoke()
    locks = lock_lines(buffer.text)
    buffer.caret = len(buffer.text)
    buffer.type(AFTER)

    undo_everything(buffer)
    assert (lock_lines(buffer.text), prose_of(buffer.text)) == (locks, "")

    buffer.redo(count=200)
    editor.settle()
    assert (lock_lines(buffer.text), prose_of(buffer.text)) == (locks, prose_of(STORY + AFTER))


def test_undoing_select_all_and_delete_returns_the_prose_around_one_lock(editor):
    buffer = editor.open(LOCKED_STORY)
    buffer.replace(0, len(buffer.text), "")
    buffer.wait_for_lines(LOCK)

    buffer.undo()
    buffer.wait_for_lines(LOCK)

    assert buffer.text.split() == LOCKED_STORY.split()


def test_native_undo_cannot_remove_a_provocation(editor):
    buffer = editor.open(STORY)
    buffer.provoke()
    (lock,) = lock_lines(buffer.text)

    buffer.native_undo()
    buffer.wait_for_lines(lock)

    assert prose_of(buffer.text) == prose_of(STORY)


def test_neither_undo_nor_redo_revives_what_loki_took(robbed):
    undo_everything(robbed)
    assert robbed.text.strip() == KEPT

    robbed.redo(count=200)
    assert robbed.text.strip() == KEPT


def test_a_sentence_revived_by_native_undo_is_removed_each_time(robbed):
    for _ in range(2):
        robbed.native_undo()
        assert robbed.text == STORY
        robbed.wait_until(lambda: robbed.text.strip() == KEPT)


def test_retyping_a_taken_sentence_is_the_writers_right(robbed):
    robbed.caret = len(robbed.text)
    robbed.type(f" {LAST_SENTENCE}")
    robbed.editor.run_for(2)
    robbed.save()

    assert robbed.text.endswith(LAST_SENTENCE)
