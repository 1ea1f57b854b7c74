"""Locks against every kind of edit, and an editor that is slow, forgetful or vague."""

import re

import pytest
from diff_match_patch import diff_match_patch
from hypothesis import given, settings
from hypothesis import strategies as st

from impetus_lock.game.effects import Feedback, SendEdit
from impetus_lock.game.history.undo import ChangeOrigin
from impetus_lock.game.locks.markers import find_locks
from tests.support.sitting import Sitting

A = "> Muse: Open the door. <!-- lock:a -->"
B = "> Loki 注入：门后有人。 <!-- lock:b -->"
PAGE = f"One door.\n\n{A}\n\nTwo doors.\n\n{B}\n\nThree.\n"
QUOTE = "> Muse: Open the door."


def replace(old, new, count=1):
    def edits(text):
        starts = [at for at in range(len(text)) if text.startswith(old, at)][:count]
        return [(at, at + len(old), new) for at in starts]

    return edits


def insert(new, before):
    return lambda text: [(text.index(before), text.index(before), new)]


def substitute(pattern, new):
    return lambda text: [(*match.span(), new) for match in re.finditer(pattern, text)]


def letter_by_letter(old, new):
    """The edits that an editor makes of a formatter's result."""
    edits, at = [], 0
    for kind, text in diff_match_patch().diff_main(old, new, False):
        end = at if kind == diff_match_patch.DIFF_INSERT else at + len(text)
        if kind != diff_match_patch.DIFF_EQUAL:
            edits.append((at, end, text if end == at else ""))
        at = end
    return edits


def expand(template):
    return template.replace("{A}", A).replace("{B}", B)


@pytest.mark.parametrize("whole_text", [False, True])
@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (replace("pen", ""), PAGE),
        (replace(f"{A}\n", ""), PAGE),
        (replace(f"{A}\n\n", ""), PAGE),
        (replace(f"\n{A}\n\n", ""), PAGE),
        (replace(" <!-- lock:a -->", ""), PAGE),
        (replace("\n\nTwo", "\nTwo"), PAGE),
        (insert("\t", A), PAGE),
        (replace("\nTwo doors.\n\n", ""), PAGE.replace("Two doors.\n\n", "")),
        (replace(A, A.upper()), PAGE),
        (replace(PAGE, ""), "{A}\n\n{B}\n\n"),
        (replace(PAGE, "New."), "{A}\n\n{B}\n\nNew."),
        (replace("door", "gate", 9), "One gate.\n\n{A}\n\nTwo gates.\n\n{B}\n\nThree.\n"),
        (insert("X", " the door"), PAGE.replace("Two", "X\n\nTwo")),
        (insert("X", "\n\nTwo"), PAGE.replace("Two", "X\n\nTwo")),
        (insert("X", A), PAGE.replace(A, f"X\n\n{A}")),
        (replace(f"door.\n\n{A}\n\nTwo ", ""), "One doors.\n\n{A}\n\n{B}\n\nThree.\n"),
        (insert(f"{A}\n\n", "Three"), PAGE.replace("Three", f"{QUOTE}\n\nThree")),
        (insert(f"{A}\n", "\nTwo"), PAGE.replace("Two", f"{QUOTE}\n\nTwo")),
    ],
)
def test_repairs(edits, expected, whole_text):
    sitting = Sitting(PAGE)
    sitting.sends_whole_text = whole_text
    sitting.edit(*edits(PAGE))
    assert sitting.text == expand(expected)
    assert len(sitting.seen(SendEdit)) == 1


@pytest.mark.parametrize(
    "result",
    [
        "One door.\n\nTwo doors.\n\n{B}\n\nThree.\n\n{A}\n",
        PAGE.replace("the door. <!--", "the\n> door.\n> <!--"),
        PAGE.replace("门后", "门\n> 后"),
        "One door.\n\n{A}\n\nTwo doors.\n\n{B}\n",
        PAGE.replace(A, f"```\n\n{A}\n\n```"),
        PAGE.replace("Three.", f"```\n{A}\n```"),
    ],
)
def test_what_needs_no_repair(result):
    sitting = Sitting(PAGE)
    sitting.edit((0, len(PAGE), expand(result)))
    assert not sitting.seen(SendEdit | Feedback)
    assert sitting.view.lock_count == 2


def test_a_copy_is_the_lock_if_the_original_goes_before_the_repair():
    far = "Rain fell. " * 99 + "\n\n"
    sitting = Sitting(f"{A}\n\n{far}")
    sitting.is_prompt = False
    for edit in ((len(sitting.text), len(sitting.text), f"{A}\n\n"), (0, len(A) + 2, "")):
        sitting.edit(edit)
        sitting.report()
    sitting.settle()
    assert sitting.text == f"{far}{A}\n\n"


def test_letters_typed_into_an_id_are_not_taken_for_a_copied_marker():
    sitting = Sitting(PAGE)
    sitting.sends_whole_text = True
    sitting.edit((PAGE.index("a -->") + 1, PAGE.index("b -->") + 1, "XYZ"))
    assert "XYZ" in sitting.text


@pytest.mark.parametrize("whole_text", [False, True])
def test_nor_are_those_typed_into_a_lock_that_has_not_been_reported_yet(whole_text):
    sitting = Sitting("One door.")
    sitting.sends_whole_text, sitting.is_prompt = whole_text, False
    sitting.stuck()
    sitting.deliver()
    at = sitting.text.index(" -->") - 1
    sitting.edit((at, at, "XYZ"))
    sitting.settle()
    assert "XYZ" in sitting.text


@pytest.mark.parametrize(
    ("edits", "prose"),
    [
        (replace("door. <!-- lock:a -->\n\nTwo ", ""), "doors."),
        (replace("the door. <", "the dark. <"), "Open the dark."),
        (replace("门后有人。", "这是我写的。"), "这是我写的。"),
        (insert("dark ", "door. <"), "dark"),
        (insert("门开了，", "门后"), "门开了，"),
        (replace("Open", "rOX"), "rOX the door."),
    ],
)
def test_what_may_be_the_writers_is_kept_when_only_the_whole_text_is_known(edits, prose):
    sitting = Sitting(PAGE)
    sitting.sends_whole_text = True
    sitting.edit(*edits(PAGE))
    assert {A, B, prose} <= set(map(str.strip, sitting.text.splitlines()))


@pytest.mark.parametrize("whole_text", [False, True])
@pytest.mark.parametrize("key", ["\\", "_", " ", ">"])
def test_no_key_anywhere_in_a_lock_passes_for_a_formatter(key, whole_text):
    lock = "> Muse: A well-worn #1 key. <!-- lock:a-b -->"
    for at in range(1, len(lock)):
        sitting = Sitting(f"{lock}\n\nOne.\n")
        sitting.sends_whole_text = whole_text
        sitting.edit((at, at, key))
        assert [found.text for found in find_locks(sitting.text)] == [lock]
        assert key in sitting.text.replace(lock, "")


def test_words_typed_over_a_selection_are_all_kept_whatever_they_share_with_it():
    lock = "> Muse: The lighthouse keeper is lying. <!-- lock:a -->"
    sitting = Sitting(f"{lock}\n")
    sitting.edit(*replace("The lighthouse keeper is lying.", "The baker is lying.")(lock))
    assert sitting.text == f"{lock}\n\nThe baker is lying.\n"


def test_a_lock_goes_back_below_front_matter():
    sitting = Sitting(PAGE)
    sitting.edit((0, len(PAGE), "\ufeff---\ntitle: X\n---\nHi."))
    assert sitting.text == expand("\ufeff---\ntitle: X\n---\n\n{A}\n\n{B}\n\nHi.")


def test_words_saved_into_a_lock_wait_for_the_first_edit_and_are_kept():
    saved = PAGE.replace("the door. <", "the XYZdoor. <")
    sitting = Sitting(saved, known={"a": A})
    sitting.wait(60)
    assert sitting.text == saved
    sitting.type("!")
    assert sitting.text == PAGE.replace("Two", "XYZ\n\nTwo") + "!"


def test_a_lock_is_moved_out_of_a_fence_for_saving():
    sitting = Sitting(PAGE)
    sitting.edit((0, 0, "```\n"))
    sitting.save()
    assert [lock.text for lock in find_locks(sitting.text)] == [A, B]


STEPS = st.lists(
    st.tuples(
        st.sampled_from(
            ["type"] * 4 + ["enter", "erase", "cut", "over", "move", "report", "deliver", "drop"]
        ),
        st.integers(0, 200),
        st.integers(0, 60),
    ),
    max_size=40,
)


def act(sitting, steps):
    """Play the steps. Returns the writer's letters that they did not themselves delete."""
    letters = iter(map(chr, range(0x410, 0x450)))
    alive = set()
    for kind, place, size in steps:
        at = sitting.caret
        if kind == "move":
            sitting.caret = place % (len(sitting.text) + 1)
        elif kind == "report":
            sitting.report()
        elif kind == "deliver":
            sitting.deliver()
        elif kind == "drop":
            sitting.inbox.clear()
        else:
            start = max(0, at - {"erase": 1, "cut": size, "over": size}.get(kind, 0))
            new = {"erase": "", "cut": "", "enter": "\n"}.get(kind)
            new = next(letters) if new is None else new
            alive = (alive - set(sitting.text[start:at])) | set(new.strip())
            sitting.edit((start, at, new))
    return "".join(letter for letter in sitting.text if letter in alive), alive


@settings(max_examples=400)
@given(STEPS, st.booleans())
def test_every_lock_returns_and_no_typed_letter_is_lost_or_reordered(steps, whole_text):
    sitting = Sitting(PAGE)
    sitting.is_prompt, sitting.sends_whole_text = False, whole_text
    in_order, alive = act(sitting, steps)
    sitting.settle()

    assert set(in_order) == alive
    assert "".join(letter for letter in sitting.text if letter in alive) == in_order
    assert sitting.view.buffer.text == sitting.text
    assert not sitting.view.needs_repair
    paragraphs = f"\n\n{sitting.text}\n\n".replace(" \n", "\n")
    assert [paragraphs.count(f"\n\n{lock}\n\n") for lock in (A, B)] == [1, 1]


@settings(max_examples=300)
@given(STEPS)
def test_undo_walks_back_to_the_start_and_never_breaks_a_lock(steps):
    sitting = Sitting(PAGE)
    sitting.is_prompt = False
    act(sitting, steps)
    sitting.settle()
    last, sent = sitting.text, len(sitting.seen(SendEdit))

    for direction, goal in (("undo", PAGE), ("redo", last)):
        for _ in range(len(steps)):
            sitting.walk(direction)
        assert sitting.text == goal
    assert len(sitting.seen(SendEdit)) == sent


def test_a_filter_that_changes_case_leaves_no_second_lock():
    sitting = Sitting(PAGE)
    sitting.origin = ChangeOrigin(is_typed=False)
    sitting.edit((0, len(PAGE), PAGE.upper()))
    assert sitting.text == f"ONE DOOR.\n\n{A}\n\nTWO DOORS.\n\n{B}\n\nTHREE.\n"


@pytest.mark.parametrize(
    ("typed", "is_above"), [("She hid a b", True), ("她把钥", True), ("She hid.", False)]
)
def test_loki_goes_above_a_sentence_that_the_editor_would_split(typed, is_above):
    sitting = Sitting(f"One.\n\n{typed}", carries_caret=True)
    sitting.set_mode("loki")
    while not sitting.seen(SendEdit):
        sitting.wait(1)
    assert sitting.text.endswith(f"-->\n\n{typed}") == is_above


@pytest.mark.parametrize(
    "edits",
    [
        insert(A, "门后"),
        insert(A, " doors."),
        replace(B, A),
        replace(PAGE, f"{A}\n\n{A}\n"),
        replace(PAGE, "> Muse: From another book. <!-- lock:other -->\n"),
    ],
)
def test_no_paste_adds_a_marker(edits):
    sitting = Sitting(PAGE)
    sitting.edit(*edits(PAGE))
    assert sitting.text.count("<!--") == 2
    assert sorted(lock.text for lock in find_locks(sitting.text)) == sorted([A, B])


@pytest.mark.parametrize("whole_text", [False, True])
@pytest.mark.parametrize("template", ["She thought: {} And so it was.", "> {} she read.", "{}"])
@pytest.mark.parametrize("selected", ["line", "all"])
def test_a_paste_that_repeats_a_lock_keeps_every_word(template, selected, whole_text):
    words = "Someone has been breathing behind that door since the lamp went out."
    lock, pasted = f"> Muse: {words} <!-- lock:a -->", template.format(words)
    page = f"One door.\n\n{lock}\n\nTwo doors.\n"
    sitting = Sitting(page)
    sitting.sends_whole_text = whole_text
    old, new = (lock, pasted) if selected == "line" else (page, page.replace(lock, pasted))
    sitting.edit(*replace(old, new)(page))
    assert sorted(filter(None, sitting.text.splitlines())) == sorted(
        ["One door.", lock, pasted, "Two doors."]
    )


@pytest.mark.parametrize("lock", [A, B])
@pytest.mark.parametrize(
    "words",
    [
        '"Thank you for this information," said he.',
        "> A note, pinned to the door.",
        "Open",
        "她说：“后面有人。”",
        "好。",
    ],
)
def test_words_reported_as_small_edits_to_a_lock_keep_every_letter(lock, words):
    sitting = Sitting(PAGE)
    sitting.edit(*letter_by_letter(PAGE, PAGE.replace(lock, words)))
    assert sorted(filter(None, sitting.text.splitlines())) == sorted(
        [*filter(None, PAGE.splitlines()), words]
    )
    sitting.walk("undo")
    assert sitting.text == PAGE


@pytest.mark.parametrize(("pattern", "new"), [(r"[^\w\s]", ""), (">", "»")])
def test_replace_all_at_both_ends_of_a_lock_leaves_nothing_of_it_behind(pattern, new):
    sitting = Sitting(f"{A}\n\nOne door.\n")
    sitting.edit(*substitute(pattern, new)(sitting.text))
    assert sitting.text == f"{A}\n\n{re.sub(pattern, new, 'One door.')}\n"


def test_one_deletion_to_the_end_of_a_lock_leaves_nothing_of_it_behind():
    sitting = Sitting(PAGE)
    sitting.edit(*replace(A.removeprefix("> "), "")(PAGE))
    assert sitting.text == PAGE


def test_native_undo_of_a_repair_leaves_no_tail_of_the_lock():
    sitting = Sitting(PAGE)
    sitting.edit((0, PAGE.index(A) + 12, "K"))
    repaired, [sent] = sitting.text, sitting.seen(SendEdit)
    sitting.edit(*((edit.start, edit.end, edit.inserted) for edit in sent.change.inverted().edits))
    assert sitting.text.split() == repaired.split()
