"""A lock outlasts whatever the writer does, and the writer's words outlast the lock."""

import random

import pytest

from tests.support.story import AFTER, BEFORE, LOCK, LOCKED_STORY, OTHER_LOCK, lock_lines, prose_of
from tests.support.waiting import becomes, eventually
from tests.vscode.support.motion import Motions

pytestmark = pytest.mark.slow

ABOVE, BELOW = len(BEFORE), LOCKED_STORY.index(AFTER)
TWO_LOCKS = f"{BEFORE}\n\n{LOCK}\n\n{AFTER}\n\n{OTHER_LOCK}\n\n"


def version(vscode):
    return vscode.evaluate("return editor.document.version")


def test_keys_that_would_reach_a_lock_change_nothing_and_shake_it(vscode):
    vscode.open(LOCKED_STORY)
    motions = Motions(vscode.page)
    for place, keys in {
        BELOW: ("Backspace", "Shift+Backspace", "Control+Backspace"),
        ABOVE: ("Delete", "Control+Delete"),
        BELOW - 1: ("Backspace", "Delete", "Control+Shift+K", "Control+X", "Shift+Delete"),
    }.items():
        vscode.select(place)
        vscode.press(*keys)
    assert motions.finished(0.3)["text"].strip() in LOCK
    assert version(vscode) == 1


def test_deleting_beside_a_lock_is_ordinary(vscode):
    vscode.open(f"First.\n{BEFORE}|\n\n{LOCK}\n\n{AFTER}")
    vscode.press("Control+Shift+K", "Control+End", "Control+Backspace", "Backspace")
    becomes(lambda: vscode.text, f"First.\n\n{LOCK}\n\n{AFTER[:-2]}")


@pytest.mark.parametrize("key", ["Backspace", "Control+X", "Control+Shift+K"])
def test_a_selection_loses_all_but_its_locks_in_one_edit(vscode, key):
    vscode.open(TWO_LOCKS + "End.")
    vscode.press("Control+A", key)
    becomes(lambda: vscode.text, f"\n{LOCK}\n\n\n{OTHER_LOCK}\n\n")
    assert version(vscode) == 2
    if key == "Control+X":
        cut = vscode.evaluate("return vscode.env.clipboard.readText()")
        assert cut.split() == f"{BEFORE} {AFTER} End.".split()


def test_typing_over_a_selection_keeps_the_locks_and_every_key(vscode):
    vscode.open(TWO_LOCKS)
    motions = Motions(vscode.page)
    vscode.press("Control+A")
    vscode.type("Begin again.", 15)
    becomes(lambda: lock_lines(vscode.text), [LOCK, OTHER_LOCK])
    assert "Begin again." in vscode.text.splitlines()
    assert prose_of(vscode.text) == "Beginagain."
    motions.finished(0.3)


def test_a_held_backspace_stops_at_the_lock(vscode):
    vscode.open(f"{BEFORE}\n\n{LOCK}\n\nGone soon")
    for _ in range(40):
        vscode.page.keyboard.press("Backspace", delay=30)
    becomes(lambda: vscode.text.rstrip(), f"{BEFORE}\n\n{LOCK}")


def test_the_cursor_steps_over_a_lock(vscode):
    vscode.open(f"{BEFORE}\n|\n{LOCK}\n\n{AFTER}")
    for key, line in (("ArrowRight", 3), ("ArrowUp", 1), ("ArrowRight", 3), ("ArrowLeft", 1)):
        vscode.press(key)
        becomes(lambda: vscode.cursor_line, line)
    vscode.page.locator(".view-line", has_text="lighthouse").click(position={"x": 90, "y": 8})
    becomes(lambda: vscode.cursor_line, 3)


def test_replace_all_changes_only_the_prose(vscode):
    vscode.open(f"The keeper slept.\n\n{LOCK}\n\nThe keeper woke.\n")
    vscode.command(
        "editor.actions.findWithArgs", {"searchString": "keeper", "replaceString": "cook"}
    )
    vscode.page.get_by_role("button", name="Replace All").click()
    becomes(lambda: vscode.text, f"The cook slept.\n\n{LOCK}\n\nThe cook woke.\n")


def test_many_cursors_change_only_the_prose(vscode):
    text = f"The keeper slept.\n\n{LOCK}\n\n"
    vscode.open(text)
    vscode.select((4, 10))
    vscode.press("Control+Shift+L", "Backspace")
    becomes(lambda: vscode.text, f"The  slept.\n\n{LOCK}\n\n")


def test_a_blocked_cursor_does_not_stop_the_others(vscode):
    vscode.open(LOCKED_STORY)
    vscode.select(BELOW, len("Marta"))
    vscode.press("Control+Backspace")
    becomes(lambda: vscode.text, LOCKED_STORY.removeprefix("Marta"))


def test_dragging_words_into_a_lock_keeps_both(vscode):
    vscode.open(LOCKED_STORY)
    vscode.select((0, len("Marta")))
    source = vscode.page.locator(".view-line", has_text="Marta").bounding_box()
    target = vscode.page.locator(".view-line", has_text="lighthouse").bounding_box()
    mouse = vscode.page.mouse
    mouse.move(source["x"] + 15, source["y"] + 8)
    mouse.down()
    mouse.move(target["x"] + 120, target["y"] + 8, steps=8)
    mouse.up()
    eventually(lambda: not vscode.text.startswith("Marta") and LOCK in vscode.text.splitlines())
    assert sorted(prose_of(vscode.text)) == sorted(prose_of(LOCKED_STORY))


def test_a_pasted_copy_is_plain_text(vscode):
    vscode.open(LOCKED_STORY + "\n")
    vscode.select((ABOVE + 2, BELOW - 2))
    vscode.press("Control+C", "Control+End", "Control+V")
    becomes(lambda: vscode.text, f"{LOCKED_STORY}\n{LOCK.partition(' <!--')[0]}")


def test_revert_file_is_a_reload(vscode):
    vscode.open(BEFORE)
    vscode.provoke()
    vscode.command("workbench.action.files.revert")
    becomes(lambda: vscode.status["locks"], [])
    vscode.press("Control+End", "!")
    assert (vscode.text, vscode.status["locks"]) == (f"{BEFORE}!", [])


def test_a_file_that_changes_on_disk_is_a_reload(vscode):
    path = vscode.open(LOCKED_STORY)
    path.write_text(f"{AFTER}\n\n{OTHER_LOCK}\n\n")
    becomes(lambda: [lock["lockId"] for lock in vscode.status["locks"]], ["well-2"])
    vscode.press("Control+End", "!")
    assert vscode.text == f"{AFTER}\n\n{OTHER_LOCK}\n\n!"


def test_a_thousand_deletions_leave_every_lock_whole(vscode):
    """Most keys come too fast to be prevented, so this tries the repair as well."""
    path = vscode.open(TWO_LOCKS)
    keys = ["Backspace", "Delete", "Control+Backspace", "Control+Delete", "Control+Shift+K"]
    chance = random.Random(4)
    for _ in range(25):
        text = vscode.text
        lock = chance.choice([LOCK, OTHER_LOCK])
        start = text.index(lock)
        near = [max(0, start + chance.randint(-3, len(lock) + 3)) for _ in range(2)]
        vscode.select(chance.choice([near[0], tuple(near), (0, len(text))]))
        for key in chance.choices([*keys, "Control+X"], k=40):
            vscode.page.keyboard.press(key)
        vscode.settle()
        becomes(lambda: sorted(lock_lines(vscode.text)), sorted([LOCK, OTHER_LOCK]))
    vscode.press("Control+S")
    eventually(lambda: path.read_text(encoding="utf-8") == vscode.text)
    eventually(lambda: not vscode.evaluate("return editor.document.isDirty"))
    assert {LOCK, OTHER_LOCK} <= set(path.read_text(encoding="utf-8").splitlines())
