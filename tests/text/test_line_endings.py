import pytest
from hypothesis import given
from hypothesis import strategies as st

from impetus_lock.text.line_endings import to_lf, with_endings_of


@pytest.mark.parametrize(
    ("original", "edited", "saved"),
    [
        ("", "a\nb", "a\nb"),
        ("a\r\nb", "a\nb\nc", "a\r\nb\r\nc"),
        ("a\rb", "a\nb\n", "a\rb\r"),
        ("one\r\ntwo\nthree\r\n", "one\ntwo!\nthree\nfour\n", "one\r\ntwo!\nthree\r\nfour\r\n"),
    ],
)
def test_examples(original, edited, saved):
    assert with_endings_of(original, edited) == saved


@given(st.text("ab\r\n"), st.text("ab\n"))
def test_only_endings_change_and_an_unedited_text_not_at_all(original, edited):
    assert to_lf(with_endings_of(original, edited)) == edited
    assert with_endings_of(original, to_lf(original)) == original
