"""What the three days ask of an editor."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol


class Row(NamedTuple):
    chapter: str
    figure: str
    note: str


class Desk(Protocol):
    """It acts by keys and clicks, and reads what is on the screen."""

    def begin(self, chapter: Path) -> None:
        """``impetus write CHAPTER``"""

    def come_back(self) -> None:
        """A bare ``impetus write``."""

    def leave(self) -> None:
        """Saves, and ends the server."""

    def add_chapter(self, chapter: Path) -> None: ...

    def type(self, text: str) -> None: ...

    def delete(self, passage: str) -> None: ...

    def ask_for_a_provocation(self) -> None: ...

    def set_goal(self, title: str) -> None: ...

    def status_bar(self) -> str: ...

    def chapter_words(self) -> int: ...

    def recap(self) -> str: ...

    def open_progress(self) -> None: ...

    def progress(self) -> str: ...

    def chapter_rows(self) -> list[Row]: ...

    def open_report(self) -> None: ...

    def report(self) -> str: ...

    def close_page(self) -> None:
        """From the progress or the report, back to the text."""


def type_in_pinyin(text: str, spell: Callable[[str], None], commit: Callable[[str], None]) -> None:
    """A clause at a time. The same letters stand in for each, as nothing reads them."""
    for clause, mark in re.findall(r"(\w+)(\W)", text):
        spell("pin yin")
        commit(clause)
        commit(mark)


def rows_of(items: list[str]) -> list[Row]:
    """From the text of each item in the list that the room and VS Code draw."""
    return [Row(*[*item.splitlines(), ""][:3]) for item in items]
