import pytest
from hypothesis import given
from hypothesis import strategies as st

from impetus_lock.text.merging import change_between, merged_text


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("A.\n\nB.", "A.\n\nB.", "A!\n\nB.", "A!\n\nB."),
        ("A.\n\nB.", "A.\n\nB. More", "A!\n\nB.", "A!\n\nB. More"),
        ("A.", "A. More", "A.\n\nB.", "A. More\n\nB."),
        ("A.\n\nB.", "A.\n\nB. Mine", "A.\n\nB. Theirs", "A.\n\nB. Mine\n\nB. Theirs"),
        ("A.\n", "A.\n\nMine.\n", "A.\n\nTheirs.\n", "A.\n\nMine.\n\nTheirs.\n"),
        ("A.\n\nB.\n\nC.", "A.\n\nB!\n\nC.", "A.\n\nC.", "A.\n\nB!\n\nC."),
        ("A.\n\nB.\n\nC.", "A.\n\nC.", "A.\n\nB!\n\nC.", "A.\n\nB!\n\nC."),
        ("A.\n\nB.\n\nC.", "A!\n\nB.\n\nC.", "A.\n\nB.", "A!\n\nB."),
        ("A.\n\nB.", "A!\n\nB?", "A!\n\nB.", "A!\n\nB?"),
        ("", "Mine", "Theirs", "Mine\n\nTheirs"),
        ("甲。", "甲。乙。", "甲。丙。", "甲。乙。\n\n甲。丙。"),
    ],
)
def test_examples(base, ours, theirs, merged):
    assert merged_text(base, ours, theirs) == merged


@given(st.text("ab\n"), st.text("ab\n"))
def test_the_change_between_two_texts_leads_from_one_to_the_other(old, new):
    change = change_between(old, new)
    assert (change.apply(old), change.inverted().apply(new)) == (new, old)


@given(st.data())
def test_no_new_line_and_no_line_that_both_kept_is_lost(data):
    base = [f"old {n}" if n % 2 else "" for n in range(data.draw(st.integers(0, 12)))]

    def edited(name):
        lines = list(base)
        for n in range(data.draw(st.integers(0, 4))):
            at = data.draw(st.integers(0, len(lines)))
            new = data.draw(st.sampled_from([[], [f"{name} {n}"], ["", f"{name} {n}"]]))
            lines[at : at + data.draw(st.integers(0, 3))] = new
        return lines

    ours, theirs = edited("ours"), edited("theirs")
    merged = merged_text(*map("\n".join, (base, ours, theirs))).split("\n")
    wanted = {*ours, *theirs} - {*base} | {*ours} & {*theirs}
    assert wanted - {""} <= {*merged} <= {*ours, *theirs, ""}
    for side in (ours, theirs):
        own = [line for line in side if line not in base and line]
        assert [line for line in merged if line in own] == own
