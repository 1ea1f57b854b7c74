"""A writer who answers a question goes straight on, however long the room takes over it."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.waiting import becomes

pytestmark = pytest.mark.slow


@contextmanager
def held_up(room):
    room.process.suspend()
    try:
        yield
    finally:
        room.process.resume()


@pytest.fixture
def room(start_room, chapter):
    chapter.write_text("Old. ")
    (chapter.parent / "book.toml").write_text('chapters = ["one.md"]\n')
    return start_room(chapter)


def ask(tab, *buttons):
    tab.press("Control+End")
    tab.click(*buttons)
    tab.page.locator(".question input:focus").wait_for()


@pytest.mark.parametrize(
    ("buttons", "file", "text"),
    [
        (("Loop", "New goal"), "one.md", "Old. One two three"),
        (("Chapters", "Rename one"), "Dawn.md", "Old. One two three"),
        (("Chapters", "Add a chapter"), "Dawn.md", "One two three"),
    ],
)
def test_keys_after_enter_reach_the_text(room, visit, tmp_path, buttons, file, text):
    tab = visit(room).ready()
    ask(tab, *buttons)
    with held_up(room):
        tab.type("Dawn\nOne tw")
    tab.type("o three", delay=20)
    becomes(lambda: tab.text, text)
    becomes((tmp_path / file).read_text, text)


def test_the_first_words_of_a_new_book(start_room, visit):
    room = start_room()
    tab = visit(room)
    expect(tab.page.get_by_label("Title")).to_be_focused()
    with held_up(room):
        tab.type("Dawn\nIt was ")
    tab.type("a dark night.", delay=50)
    assert tab.ready().text == "It was a dark night."
    expect(tab.page).to_have_title("Chapter 1 · Dawn")


def test_an_input_method_finishes_its_word(room, visit):
    tab = visit(room).ready()
    ask(tab, "Loop", "New goal")
    with held_up(room):
        tab.type("Dawn\n")
        tab.compose("nihao")
    expect(tab.page.locator(".goal h3")).to_contain_text("Dawn")
    tab.commit("你好")
    becomes(lambda: tab.text, "Old. 你好")


def test_a_refused_answer_stays_with_what_followed_it(room, visit):
    tab = visit(room).ready()
    ask(tab, "Chapters", "Add a chapter")
    with held_up(room):
        tab.type("one\n more")
    expect(tab.page.locator(".question input:focus")).to_have_value("one more")
    assert tab.text == "Old. "


def test_an_answer_that_was_never_given_stays_out_of_the_text(room, visit):
    tab = visit(room).ready()
    ask(tab, "Loop", "New goal")
    tab.type("Dawn")
    tab.press("Escape")
    tab.type("On.")
    assert tab.text == "Old. On."
