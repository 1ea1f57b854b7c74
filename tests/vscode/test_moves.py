"""Moving passages and lines that hold a lock, or stand beside one."""

import pytest

from tests.support.story import AFTER, BEFORE, LOCK, LOCKED_STORY, OTHER_LOCK, lock_lines
from tests.support.waiting import becomes, eventually

pytestmark = pytest.mark.slow

FIRST, LAST = "The boat came in.\n\n", "天亮了。\n\n"
PASSAGE = f"{BEFORE}\n\n{LOCK}\n\n{AFTER}\n\n"
CHAPTER = FIRST + PASSAGE + LAST


def cut(vscode, passage):
    text = vscode.text
    vscode.select((text.index(passage), text.index(passage) + len(passage)))
    vscode.press("Control+X")
    eventually(lambda: len(vscode.text) < len(text))
    vscode.settle()


def check_locks(vscode, *ids):
    becomes(lambda: [lock["lockId"] for lock in vscode.status["locks"]], list(ids))
    # The keys miss a moved lock until the server's next report, which setting a mode brings on.
    vscode.ask("impetus.setMode", mode="off")
    vscode.settle()


@pytest.mark.parametrize(("suffix", "eol"), [(".md", "\n"), (".txt", "\r\n")])
def test_a_passage_that_is_cut_and_pasted_back_is_as_it_was(vscode, suffix, eol):
    chapter = f"{CHAPTER}{OTHER_LOCK}\n\nEnd.".replace("\n", eol)
    vscode.open(chapter, suffix)
    for passage in (
        PASSAGE,
        f"dark.\n\n{LOCK}\n\nTobias",
        f"{BEFORE}\n\n{LOCK}",
        f"keeper is lying. <!-- lock:keeper-1 -->\n\n{AFTER}",
        chapter.replace(eol, "\n"),
    ):
        cut(vscode, passage.replace("\n", eol))
        assert lock_lines(vscode.text) == [LOCK, OTHER_LOCK]
        vscode.press("Control+V")
        becomes(lambda: vscode.text, chapter)
        check_locks(vscode, "keeper-1", "well-2")


def test_a_lock_goes_with_its_passage_once_and_undo_takes_it_back(vscode):
    vscode.open(CHAPTER)
    cut(vscode, PASSAGE)
    vscode.press("Control+Home")
    vscode.type("So. ")
    vscode.press("Control+End", "Control+V")
    moved = f"So. {FIRST}{LAST}{PASSAGE}"
    becomes(lambda: vscode.text, moved)
    check_locks(vscode, "keeper-1")
    vscode.press("Control+V")
    becomes(lambda: vscode.text, f"{moved}{BEFORE}\n\n{AFTER}\n\n")
    check_locks(vscode, "keeper-1")
    vscode.press(*["Control+Z"] * 7)
    becomes(lambda: vscode.text, CHAPTER)
    check_locks(vscode, "keeper-1")


def test_a_cut_from_a_menu_is_repaired_and_its_lock_still_rejoins_it(vscode):
    far = "Rain fell. " * 60 + "\n\n"
    vscode.open(CHAPTER + far)
    for keys, expected in (((), CHAPTER + far), (("Control+End",), FIRST + LAST + far + PASSAGE)):
        vscode.select((len(FIRST), len(FIRST + PASSAGE)))
        vscode.command("editor.action.clipboardCutAction")
        eventually(lambda: AFTER not in (text := vscode.text) and LOCK in text)
        vscode.settle()
        vscode.press(*keys, "Control+V")
        becomes(lambda: vscode.text, expected)
        check_locks(vscode, "keeper-1")


def test_a_paragraph_trades_places_with_a_lock_and_keeps_the_cursor(vscode):
    vscode.open(LOCKED_STORY.replace("Tobias", "Tobias|"))
    for key, text, line in (
        ("Alt+ArrowUp", f"{BEFORE}\n\n{AFTER}\n\n{LOCK}\n", 2),
        ("Alt+ArrowDown", LOCKED_STORY, 4),
    ) * 2:
        vscode.press(key)
        becomes(lambda: (vscode.text, vscode.cursor_line), (text, line))
        check_locks(vscode, "keeper-1")
    vscode.type("!")
    assert vscode.text == LOCKED_STORY.replace("Tobias", "Tobias!")
    check_locks(vscode, "keeper-1")


def test_selected_lines_cross_a_lock_together_and_its_blank_lines_stay(vscode):
    vscode.open(f"One\nTwo\n\n{LOCK}\n\n{LAST}")
    vscode.select(len("One\nTwo\n"))
    vscode.press("Alt+ArrowUp", "Alt+ArrowDown")
    assert vscode.evaluate("return editor.document.version") == 1
    vscode.select((0, len("One\nTwo\n")))
    vscode.press("Alt+ArrowDown")
    becomes(lambda: vscode.text, f"{LOCK}\n\nOne\nTwo\n\n{LAST}")
    becomes(
        lambda: vscode.evaluate("return editor.document.getText(editor.selection)"), "One\nTwo\n"
    )
