"""What a writer may try on a lock, in an editor that behaves well."""

import pytest

from tests.support.story import (
    AFTER,
    BEFORE,
    LOCK,
    LOCKED_STORY,
    OTHER_LOCK,
    lock_lines,
    prose_of,
)


@pytest.fixture
def buffer(editor):
    return editor.open(LOCKED_STORY)


def test_opening_finds_every_spelling_of_a_lock_and_changes_nothing(editor):
    locks = [
        LOCK,
        "> Something else. <!--LOCK:b source:loki-->",
        "> Muse: Wrapped by a\n> formatter.\n> <!-- lock:c -->",
    ]
    in_code = "```\n> Muse: An example. <!-- lock:d -->\n```\n"
    buffer = editor.open("\n\n".join([*locks, in_code]))

    found = [(lock["lockId"], lock["source"]) for lock in buffer.status()["locks"]]

    assert found == [("keeper-1", "muse"), ("b", "loki"), ("c", "muse")]
    assert buffer.locked_texts() == locks
    assert editor.edits == []


def test_writing_around_a_lock_is_left_alone(editor, buffer):
    buffer.type("More.")
    buffer.caret = len(BEFORE)
    buffer.type(" And more.\n\nA new paragraph.")
    buffer.delete("Marta ")
    editor.settle()

    assert buffer.locked_texts() == [LOCK]
    assert editor.edits == buffer.feedback == buffer.warnings == []


def test_any_part_of_a_lock_comes_back(buffer):
    for part in (LOCK, ">", "Muse: ", "lighthouse", "keeper-1", " -->"):
        buffer.delete(part)
        buffer.wait_for_lines(LOCK)

        assert buffer.text == LOCKED_STORY


@pytest.mark.slow
def test_a_broken_lock_gives_a_warning_that_goes_away(buffer):
    buffer.delete("lighthouse")

    buffer.wait_until(lambda: buffer.warnings)
    assert [warning["range"]["start"]["line"] for warning in buffer.warnings] == [2]
    buffer.wait_until(lambda: not buffer.warnings)


def test_select_all_and_delete_takes_only_the_prose(editor):
    buffer = editor.open(f"{LOCKED_STORY}\n{OTHER_LOCK}\n\nThe end.\n")

    buffer.replace(0, len(buffer.text), "")
    buffer.wait_for_lines(LOCK, OTHER_LOCK)

    assert lock_lines(buffer.text) == [LOCK, OTHER_LOCK]
    assert prose_of(buffer.text) == ""


def test_replace_all_changes_only_the_prose(buffer):
    buffer.replace_all("The", "That")
    buffer.wait_for_lines(LOCK)

    assert buffer.text == LOCKED_STORY.replace("The hall", "That hall")


def test_words_typed_into_a_lock_stay_and_the_lock_moves(editor):
    for place in (0, LOCK.index("keeper"), len(LOCK)):
        buffer = editor.open(LOCKED_STORY, f"{place}.md")
        buffer.caret = buffer.text.index(LOCK) + place

        buffer.type("1234567890", pause=0.02)
        buffer.wait_for_lines(LOCK)

        assert prose_of(buffer.text) == prose_of(BEFORE + "1234567890" + AFTER)


def test_a_lock_joined_to_the_prose_gets_its_own_line_back(buffer):
    buffer.replace(len(BEFORE), buffer.text.index(LOCK), "")
    buffer.wait_for_lines(LOCK)

    assert buffer.text == LOCKED_STORY


def test_a_pasted_copy_is_plain_text(editor, buffer):
    buffer.paste(f"\n{LOCK}\n")
    buffer.wait_until(lambda: buffer.text.count("<!--") == 1)
    assert buffer.text.startswith(LOCKED_STORY)

    copy = buffer.text.rindex("The lighthouse keeper is lying.")
    assert copy > len(LOCKED_STORY)
    buffer.replace(len(LOCKED_STORY), len(buffer.text), "")
    editor.settle()
    assert buffer.text == LOCKED_STORY


def test_a_lock_may_be_moved_whole(editor, buffer):
    buffer.delete(f"{LOCK}\n\n")
    buffer.caret = len(buffer.text)
    buffer.paste(f"\n{LOCK}\n\n")
    editor.settle()

    assert buffer.text == f"{BEFORE}\n\n{AFTER}\n\n{LOCK}\n\n"
    assert buffer.locked_texts() == [LOCK]


def test_a_fence_does_not_free_a_lock(editor, buffer):
    buffer.replace(len(buffer.text), len(buffer.text), "```\n")
    buffer.replace(0, 0, "```\n")
    editor.settle()

    buffer.delete(LOCK)
    buffer.wait_for_lines(LOCK)

    assert buffer.locked_texts() == [LOCK]


@pytest.mark.slow
def test_locks_hold_in_every_mode(buffer):
    for mode in ("muse", "loki", "off"):
        buffer.set_mode(mode)
        buffer.delete(LOCK)
        buffer.wait_for_lines(LOCK)

        assert LOCK in buffer.locked_texts()
