"""What a book remembers from one sitting to the next: Muse, and never Loki."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.programs import run_impetus
from tests.support.story import LOCK

pytestmark = pytest.mark.slow

TEXT = "The ferry was late.\n"


@pytest.fixture(autouse=True)
def book(tmp_path):
    (tmp_path / "book.toml").write_text('chapters = ["ch*.md"]')
    for name in ("ch1.md", "ch2.md", "README.md"):
        (tmp_path / name).write_text(TEXT)
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "story.md").write_text(TEXT)


def mode_after_a_key(buffer):
    waits = buffer.status()["startsAtKey"]
    assert buffer.status()["mode"] == "off"
    buffer.type("a")
    status = buffer.status()
    assert (status["mode"] == "muse", status["startsAtKey"]) == (waits, False)
    return status["mode"]


def test_muse_starts_at_the_first_key_in_any_chapter_of_its_book_until_turned_off(start_editor):
    first = start_editor()
    already_open, chosen = first.open(name="ch2.md"), first.open(name="ch1.md")
    chosen.set_mode("muse")
    assert mode_after_a_key(already_open) == "muse"

    later = start_editor()
    chapter = later.open(name="ch2.md")
    assert mode_after_a_key(chapter) == "muse"
    for name in ("README.md", "other/story.md"):
        assert mode_after_a_key(later.open(name=name)) == "off"
    chapter.set_mode("off")
    assert mode_after_a_key(later.open(name="ch1.md")) == "off"


def test_loki_a_sprint_and_an_untitled_page_are_not_remembered(start_editor):
    first = start_editor()
    first.open(name="ch1.md").set_mode("loki")
    first.open_untitled(TEXT).set_mode("muse")
    sprinting = first.open(name="ch2.md")
    sprinting.command("impetus.run", intent="new_goal", payload={"title": "Muse sprint, 5 minutes"})
    assert sprinting.status()["mode"] == "muse"
    sprinting.command("impetus.run", intent="end_focus")

    later = start_editor()
    assert mode_after_a_key(later.open(name="ch1.md")) == "off"
    assert mode_after_a_key(later.open_untitled("Another page.")) == "off"


@pytest.mark.parametrize("way", ["command", "open file", "closed file"])
def test_release_turns_the_mode_off(editor, way):
    chapter = editor.open(f"{TEXT}\n{LOCK}\n\n", "ch1.md")
    chapter.set_mode("muse")
    if way == "command":
        assert chapter.command("impetus.release")["mode"] == "off"
    elif way == "open file":
        with ThreadPoolExecutor() as other:
            released = other.submit(run_impetus, "release", chapter.path)
            editor.wait_until(lambda: "lock:" not in chapter.text)
        assert (released.result().returncode, chapter.status()["mode"]) == (0, "off")
    else:
        chapter.close()
        editor.open(name="README.md").status()
        assert run_impetus("release", chapter.path).returncode == 0
    assert mode_after_a_key(editor.open(name="ch2.md")) == "off"
