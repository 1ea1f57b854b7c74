"""Three chapters in three days, in the Neovim that ``impetus write`` opens."""

import re
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.days.desk import Row
from tests.days.scenario import SETTINGS, write_for_three_days
from tests.days.stories import STORIES
from tests.editors.terminal import Terminal
from tests.support.programs import IMPETUS, require_program
from tests.support.wall_clock import WallClock

pytestmark = pytest.mark.slow

F5 = "\x1b[15~"
TO_NORMAL_MODE = "\x1c\x0e"
"""Unlike Escape, it cannot be taken for the start of another key."""


class NeovimDesk:
    def __init__(self, running: ExitStack, elsewhere: Path) -> None:
        self._running, self._elsewhere = running, elsewhere

    def begin(self, chapter: Path) -> None:
        self._start(str(chapter))

    def come_back(self) -> None:
        self._start()

    def leave(self) -> None:
        self._run("wqall")
        self._terminal.wait_until(lambda: not self._terminal.process.isalive(), "Neovim quit")

    def add_chapter(self, chapter: Path) -> None:
        self._run(f"write | edit {chapter}")

    def type(self, text: str) -> None:
        self._terminal.press(f"{TO_NORMAL_MODE}A")
        # A terminal is sent a whole clause when the input method has finished with it.
        for keys in re.findall(r"[一-鿿]+|.", text):
            self._terminal.press(keys)
            self._terminal.watch(0.005)

    def delete(self, passage: str) -> None:
        self._terminal.press(f"{TO_NORMAL_MODE}/\\V{passage}\rdgn")

    def ask_for_a_provocation(self) -> None:
        self._terminal.press(F5)
        self._terminal.wait_for("0/50")

    def set_goal(self, title: str) -> None:
        self._run(f"Impetus goal {title}")

    def status_bar(self) -> str:
        return self._screen().split("\n")[-2]

    def chapter_words(self) -> int:
        return int(re.search(r"· (\d+) (word|字)", self.status_bar())[1])

    def recap(self) -> str:
        # Where a wide character does not fit, Neovim fills the last cell with ">".
        return "\n".join(re.findall("│(.*?)>?│", self._screen()))

    def open_progress(self) -> None:
        self._run("Impetus progress")

    def progress(self) -> str:
        return re.sub("[█░]", "", self._screen())

    def chapter_rows(self) -> list[Row]:
        rows = re.findall(r"[█░] +(\d+)  (\S+) *(.*)", self._screen())
        return [Row(name, figure, note) for figure, name, note in rows]

    def open_report(self) -> None:
        self._run("Impetus loop weekly")

    def report(self) -> str:
        return self._screen()

    def close_page(self) -> None:
        self._terminal.press("q")

    def _start(self, *chapter: str) -> None:
        command = [*IMPETUS, "write", *chapter, "--editor", require_program("nvim")]
        self._terminal = self._running.enter_context(closing(Terminal(command, self._elsewhere)))

    def _run(self, command: str) -> None:
        self._terminal.press(f"{TO_NORMAL_MODE}:{command}\r")

    def _screen(self) -> str:
        self._terminal.watch(0.05)
        return self._terminal.screen


@pytest.mark.parametrize(("language", "locale"), [("en", "C.UTF-8"), ("zh", "zh_CN.UTF-8")])
def test_every_figure_agrees_with_the_writers_own_count(
    language, locale, impetus_home, user_home, tmp_path, tmp_path_factory, monkeypatch
):
    monkeypatch.setenv("LANG", locale)
    (impetus_home / "config.toml").write_text(SETTINGS)
    clock = WallClock(tmp_path_factory.mktemp("clock"), monkeypatch)
    with ExitStack() as running:
        write_for_three_days(NeovimDesk(running, user_home), STORIES[language], tmp_path, clock)
