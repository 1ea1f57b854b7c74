"""Loki, with its timers shortened. The spread of its intervals is tested with the game."""

import json

import pytest

from tests.support.programs import run_impetus
from tests.support.quirks import Quirks
from tests.support.story import (
    CHINESE_KEPT,
    CHINESE_LAST_SENTENCE,
    CHINESE_STORY,
    KEPT,
    LAST_SENTENCE,
    LOCK,
    STORY,
    lock_lines,
    prose_of,
    quick_loki,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def thief(start_editor):
    """An editor in which Loki deletes whenever it may."""
    return start_editor(settings=quick_loki(delete_chance=1))


def first_strike(buffer):
    buffer.report_activity()
    buffer.set_mode("loki")
    return buffer.wait_for_interventions(1)[0]


def test_loki_takes_the_last_finished_sentence_before_the_cursor(thief):
    cases = [
        (KEPT + " ", LAST_SENTENCE, ""),
        (KEPT + " ", LAST_SENTENCE, " And then she"),
        (KEPT + " ", "Dr. Li paid 3.50\nfor the ticket.", ""),
        (KEPT + " ", '"Stop!" Tom said.', ""),
        (CHINESE_KEPT, CHINESE_LAST_SENTENCE, ""),
    ]
    for index, (kept, sentence, unfinished) in enumerate(cases):
        buffer = thief.open(kept + sentence + unfinished, f"{index}.md")

        strike = first_strike(buffer)

        assert (strike["action"], strike["source"]) == ("delete", "loki")
        assert strike["content"] == sentence
        assert buffer.text.split() == (kept + unfinished).split()


def test_loki_takes_nothing_but_prose(thief):
    spared = [LOCK, "# A heading.", "```\nSome code.\n```", "| A cell. |\n| - |\n| Another. |"]
    for index, block in enumerate(spared):
        buffer = thief.open(f"{STORY}\n\n{block}\n", f"{index}.md")
        first_strike(buffer)

        assert block in buffer.text


def test_loki_provokes_when_too_little_prose_would_remain(thief):
    text = f"---\ntitle: {KEPT}\n---\n\nShe left. He stayed.\n\n{LOCK}\n\nIt rained."
    buffer = thief.open(text)

    assert first_strike(buffer)["action"] == "provoke"
    assert prose_of(buffer.text) == prose_of(text)
    assert lock_lines(buffer.text)[-1].startswith("> Loki: ")


def test_loki_never_takes_more_than_two_hundred_characters(thief):
    long_sentence = "She walked " + "on and " * 40 + "on."
    buffer = thief.open(f"{KEPT} {long_sentence}")
    first_strike(buffer)

    assert long_sentence in buffer.text


def test_loki_strikes_while_the_writer_types(start_editor):
    buffer = start_editor(settings=quick_loki(delete_chance=0)).open(STORY)
    buffer.set_mode("loki")

    typed = ""
    while not buffer.interventions:
        assert len(typed) < 600, "Loki waited for the typing to stop"
        buffer.type(" on", pause=0.1)
        typed += " on"

    assert prose_of(buffer.text) == prose_of(STORY + typed)


@pytest.mark.parametrize("delete_chance", [0, 1])
def test_loki_waits_for_the_end_of_a_composition(start_editor, delete_chance):
    editor = start_editor(settings=quick_loki(delete_chance))
    buffer = editor.open(CHINESE_STORY)
    buffer.report_activity(composing=True)
    buffer.set_mode("loki")

    buffer.type("nihao", pause=0.4)
    assert editor.edits == []

    buffer.replace(len(CHINESE_STORY), len(buffer.text), "你好")
    buffer.report_activity(composing=False)
    has_deleted = buffer.wait_for_interventions(1)[0]["action"] == "delete"
    assert prose_of(buffer.text) == (CHINESE_KEPT if has_deleted else CHINESE_STORY) + "你好"


@pytest.mark.parametrize(("locale", "in_chinese"), [("en-GB", False), ("zh-cn", True)])
def test_stuck_is_refused_in_the_editors_language(start_editor, locale, in_chinese):
    editor = start_editor(locale=locale)
    buffer = editor.open(STORY)
    buffer.set_mode("loki")

    assert buffer.command("impetus.stuck")["mode"] == "loki"
    editor.wait_until(lambda: editor.messages)

    assert "Loki" in editor.messages[0]
    assert ("模式" in editor.messages[0]) == in_chinese
    assert editor.edits == []


def test_a_mode_switch_cancels_a_deletion_that_has_not_landed(thief):
    buffer = thief.open(STORY)
    thief.quirks.refusals = 1_000_000
    buffer.set_mode("loki")
    thief.wait_until(lambda: thief.edits)

    buffer.set_mode("off")
    thief.quirks.refusals = 0
    thief.run_for(2)

    assert buffer.text == STORY
    assert buffer.interventions == []


def test_a_sentence_is_in_the_store_before_its_deletion_is_sent(start_editor):
    editor = start_editor(settings=quick_loki(delete_chance=1), quirks=Quirks(lag=float("inf")))
    buffer = editor.open(STORY)
    buffer.set_mode("loki")
    editor.wait_until(lambda: editor.edits)
    editor.wire.process.kill()

    history = json.loads(run_impetus("history", buffer.path, "--json").stdout)

    assert [record["content"] for record in history] == [LAST_SENTENCE]


def test_without_a_store_nothing_is_removed(start_editor, tmp_path, monkeypatch):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("IMPETUS_HOME", str(tmp_path / "a-file" / "home"))
    editor = start_editor(settings=quick_loki(delete_chance=1))
    buffer = editor.open(STORY)
    buffer.report_activity()
    buffer.set_mode("loki")

    editor.wait_until(lambda: editor.messages)
    editor.run_for(2)

    assert prose_of(buffer.text) == prose_of(STORY)


def test_loki_lasts_only_until_the_document_is_closed(editor):
    buffer = editor.open(STORY)
    buffer.set_mode("loki")
    buffer.close()

    assert editor.open().status()["mode"] == "off"
