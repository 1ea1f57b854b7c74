"""A history follows its manuscript to a new name."""

import json
import os

import pytest

from tests.support.programs import run_impetus
from tests.support.story import CHINESE_STORY, LAST_SENTENCE, STORY, quick_loki

pytestmark = pytest.mark.slow


@pytest.fixture
def editor(start_editor):
    return start_editor(settings=quick_loki(1, 0.05))


def struck(buffer):
    count = len(buffer.interventions) + 1
    buffer.set_mode("loki")
    buffer.wait_for_interventions(count)
    return buffer


def closed(buffer):
    buffer.save()
    buffer.close()
    buffer.editor.open_untitled().status()
    return buffer.path


def contents(buffer):
    return [entry["content"] for entry in buffer.command("impetus.history")]


def test_a_file_moved_between_sittings_can_be_restored_from_the_command_line(editor, tmp_path):
    (tmp_path / "第一部").mkdir()
    moved = closed(struck(editor.open(STORY))).rename(tmp_path / "第一部" / "one.md")
    [entry] = json.loads(run_impetus("history", moved, "--json").stdout)
    assert run_impetus("restore", entry["revert_token"]).returncode == 0
    assert moved.read_text(encoding="utf-8") == STORY


def test_opening_a_renamed_file_finds_its_history_and_no_other_file_does(editor, tmp_path):
    closed(struck(editor.open(STORY))).rename(tmp_path / "renamed.md")
    assert contents(editor.open(CHINESE_STORY, "stranger.md")) == []
    assert contents(editor.open(name="renamed.md")) == [LAST_SENTENCE]


@pytest.mark.parametrize("closes_first", [False, True])
@pytest.mark.parametrize("is_untitled", [False, True])
def test_save_as(editor, closes_first, is_untitled):
    old = struck(editor.open_untitled(STORY) if is_untitled else editor.open(STORY))
    if closes_first:
        old.close()
    new = editor.open(old.text, "new.md")
    if not closes_first:
        old.close()
    assert contents(new) == [LAST_SENTENCE]
    if not is_untitled:
        assert contents(editor.open()) == [LAST_SENTENCE]


def test_an_earlier_draft_with_the_same_untitled_name_keeps_its_own_history(editor):
    struck(editor.open_untitled(CHINESE_STORY)).close()
    later = struck(editor.open_untitled(STORY))
    later.close()
    assert contents(editor.open(later.text, "new.md")) == [LAST_SENTENCE]


def test_reading_a_backup_does_not_take_the_history_away(editor, tmp_path):
    original = struck(editor.open(STORY))
    original.save()
    backup = tmp_path / "backup.md"
    backup.write_text(original.text, encoding="utf-8")
    os.utime(backup, (0, 0))
    original.close()
    assert contents(editor.open(name="backup.md")) == []
    assert contents(editor.open()) == [LAST_SENTENCE]
