"""Typing, composition and undo while the server edits the same document."""

import pytest

from tests.support.story import (
    BEFORE,
    CHINESE_STORY,
    KEPT,
    LAST_SENTENCE,
    STORY,
    lock_lines,
    prose_of,
    without_space,
)
from tests.support.waiting import becomes, eventually
from tests.vscode.support.scenes import compose_under_fire, loki

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("opening", ["", "|\n", "  - |"], ids=["end", "middle", "list"])
def test_no_key_is_lost_or_moved_under_loki_fire(vscode, opening):
    phrase, rounds = "the ferry left without her and nobody said why ", 3
    vscode.open(f"{BEFORE}\n\n{opening}")
    vscode.configure(loki(delete_chance=0, seconds=0.4, away_after=0))
    vscode.type("So ")
    vscode.set_mode("loki")
    for _ in range(rounds):
        with vscode.until_a_lock_lands():
            vscode.type(phrase, 15)
    vscode.set_mode("off")
    written = f"So {phrase * rounds}"
    assert written in vscode.text
    assert prose_of(vscode.text).replace("-", "") == without_space(BEFORE + written)
    assert set(lock_lines(vscode.text)) <= set(vscode.text.splitlines())


def test_deletions_under_typing_take_only_what_the_history_keeps(vscode):
    vscode.open(f"{KEPT} ")
    vscode.configure(loki(delete_chance=1, seconds=0.7, away_after=0))
    vscode.set_mode("loki")
    typed = "".join(f"Boat number {number} sank in the night. " for number in range(6))
    vscode.type(typed, 15)
    eventually(lambda: "delete" in [entry["action"] for entry in vscode.ask("impetus.history")])
    vscode.set_mode("off")
    vscode.settle()
    history = vscode.ask("impetus.history")
    expected = without_space(KEPT + typed)
    for entry in history:
        if entry["action"] == "delete":
            expected = expected.replace(without_space(entry["content"]), "", 1)
    assert prose_of(vscode.text) == expected


def test_chinese_composition_is_exact_under_injections(vscode):
    compose_under_fire(vscode)


def test_an_edit_waits_for_a_long_composition(vscode):
    vscode.open(CHINESE_STORY)
    vscode.configure({"impetus.muse.stuckSeconds": 1})
    vscode.spell("nihao")
    vscode.set_mode("muse")
    eventually(lambda: vscode.status["writingState"] == "STUCK" and not vscode.status["thinking"])
    vscode.settle()
    assert vscode.text == f"{CHINESE_STORY}nihao"
    vscode.commit("你好")
    eventually(lambda: lock_lines(vscode.text))
    assert vscode.text.startswith(f"{CHINESE_STORY}你好\n\n> Muse 注入：")


def test_undo_walks_the_writers_edits_past_a_lock(vscode):
    vscode.open(BEFORE)
    vscode.type(" Before")
    [lock] = lock_lines(vscode.provoke())
    vscode.type("After")
    written = vscode.text
    for _ in range(6):
        vscode.page.keyboard.press("Control+Z")
    becomes(lambda: vscode.text, f"{BEFORE}\n\n{lock}\n\n")
    vscode.page.locator(".statusbar", has_text="cannot be undone").wait_for()
    vscode.press(*["Control+Y", "Control+Shift+Z"] * 2)
    becomes(lambda: vscode.text, written)


def test_undo_does_not_revive_what_loki_deleted_but_the_history_does(vscode):
    vscode.open(STORY)
    vscode.configure(loki(delete_chance=1))
    vscode.set_mode("loki")
    becomes(lambda: vscode.text.strip(), KEPT)
    vscode.page.locator(".statusbar", has_text="Paused").wait_for()
    vscode.set_mode("off")
    vscode.press("Control+Z")
    vscode.page.locator(".statusbar", has_text="cannot be undone").wait_for()
    assert vscode.text.strip() == KEPT

    vscode.palette("Impetus Lock: Show History")
    vscode.pick(LAST_SENTENCE)
    vscode.pick("Put the sentence back")
    becomes(lambda: vscode.text, STORY)


def test_undo_is_stock_in_an_untouched_document(vscode):
    vscode.open("A page that no other test has had.")
    vscode.type("word")
    vscode.press("Control+Z")
    # Only VS Code's own undo takes a document back to being saved.
    becomes(lambda: vscode.evaluate("return editor.document.isDirty"), False)


def test_the_find_box_keeps_its_own_keys(vscode):
    vscode.open(BEFORE)
    vscode.type(" Mine")
    text = vscode.provoke()
    vscode.press("Control+F")
    box = vscode.page.get_by_role("textbox", name="Find", exact=True)
    box.fill("")
    vscode.type("door")
    vscode.press("Backspace")
    assert box.input_value() == "doo"
    vscode.press("Control+Z")
    assert box.input_value() != "doo"
    assert vscode.text == text
