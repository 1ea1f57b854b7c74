"""Seeing and correcting a book's cast from an editor."""

import pytest

from tests.support.editor import RequestFailed
from tests.support.model_server import ModelServer, says
from tests.support.requests import FINE
from tests.support.story import CAST_STORY, STORY

pytestmark = pytest.mark.slow


def names(cast):
    return [member["name"] for member in cast]


def test_unsaved_text_of_any_open_chapter_is_counted(editor, tmp_path):
    (tmp_path / "book.toml").write_text('chapters = ["*.md"]\n')
    one, two = editor.open("", "one.md"), editor.open("", "two.md")
    assert one.command("impetus.cast") == []
    two.paste(CAST_STORY)
    assert one.command("impetus.cast")[0] == {"name": "Marta", "aliases": [], "mentions": 12}


def test_corrections_are_written_and_shown(editor, tmp_path):
    buffer = editor.open(CAST_STORY)
    joined = buffer.command("impetus.joinNames", name="Tobias", alias="Toby")
    assert joined[0] == {"name": "Tobias", "aliases": ["Toby"], "mentions": 18}
    assert names(buffer.command("impetus.notPerson", name="Marta")) == ["Tobias"]
    assert "“Marta” is no longer" in editor.messages[-1]
    written = 'characters = [["Tobias", "Toby"]]\nnotPeople = ["Marta"]\n'
    assert (tmp_path / "book.toml").read_text() == written


def test_a_correction_applies_to_the_next_provocation(start_editor, tmp_path):
    (tmp_path / "book.toml").write_text('characters = ["Waffles"]\n')
    with ModelServer(says({"content": FINE}), says({"content": "Run."})) as model:
        buffer = start_editor(settings={"provider": model.provider()}).open(STORY)
        buffer.provoke()
        buffer.command("impetus.notPerson", name="Waffles")
        buffer.provoke()
    assert ["Waffles" in call.prompt for call in model.calls[:2]] == [True, False]


def test_a_faulty_book_file_or_no_file_is_explained(editor, tmp_path):
    (tmp_path / "book.toml").write_text("title = ")
    with pytest.raises(RequestFailed, match="not valid TOML"):
        editor.open(CAST_STORY).command("impetus.notPerson", name="Marta")
    assert (tmp_path / "book.toml").read_text() == "title = "
    with pytest.raises(RequestFailed, match="Save it first"):
        editor.open_untitled(CAST_STORY).command("impetus.cast")
