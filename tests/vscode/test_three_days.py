"""Three chapters in three days, in VS Code, with ``impetus write`` run as from its terminal."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.days.desk import Row, rows_of, type_in_pinyin
from tests.days.scenario import SETTINGS, write_for_three_days
from tests.days.stories import STORIES
from tests.support.programs import IMPETUS
from tests.support.wall_clock import WallClock
from tests.vscode.support.window import Window

pytestmark = pytest.mark.slow


class VsCodeDesk:
    def __init__(self, window: Window, language: str, folder: Path) -> None:
        self._window, self._language, self._folder = window, language, folder

    def begin(self, chapter: Path) -> None:
        self._write(chapter)

    def come_back(self) -> None:
        self._write()

    def leave(self) -> None:
        self._window.command("workbench.action.files.saveAll")
        self._window.reset()
        self._window.command("impetusLock.restart")

    def add_chapter(self, chapter: Path) -> None:
        chapter.touch()
        self._window.visit(chapter)

    def type(self, text: str) -> None:
        if self._language == "zh":
            type_in_pinyin(text, self._window.spell, self._window.commit)
        else:
            self._window.type(text, keys_per_second=200)

    def delete(self, passage: str) -> None:
        start = self._window.text.index(passage)
        self._window.select((start, start + len(passage)))
        self._window.press("Backspace")

    def ask_for_a_provocation(self) -> None:
        self._window.provoke()

    def set_goal(self, title: str) -> None:
        self._window.palette("New Goal")
        self._window.answer("目标" if self._language == "zh" else "Your next goal", title)

    def status_bar(self) -> str:
        return self._read(".statusbar-item[id^=impetus-lock]")

    def chapter_words(self) -> int:
        tooltip = self._window.status_item("mode").get_attribute("aria-label")
        return int(re.search(r"(?<=Words: )\d+|\d+(?= 字)", tooltip)[0])

    def recap(self) -> str:
        # One that is not expanded is cut off after a line.
        return self._read(".notification-list-item.expanded .notification-list-item-message")

    def open_progress(self) -> None:
        self._window.status_item("today").click()
        self._page = self._window.webview(".book-progress")

    def progress(self) -> str:
        return self._page.locator("body").inner_text()

    def chapter_rows(self) -> list[Row]:
        return rows_of(self._page.locator(".lengths li").all_inner_texts())

    def open_report(self) -> None:
        self._window.palette("Weekly Report")
        self._page = self._window.webview(".markdown-body pre")

    report = progress

    def close_page(self) -> None:
        self._window.page.screenshot(path=self._folder / "page.png")
        self._window.evaluate(
            """const { window: { tabGroups }, TabInputText } = vscode;
            const tabs = tabGroups.all.flatMap((group) => group.tabs);
            await tabGroups.close(tabs.filter(({ input }) => !(input instanceof TabInputText)))"""
        )

    def _write(self, *chapter: Path) -> None:
        window = self._window
        window.configure({"impetus.language": self._language})
        root, node, socket = window.evaluate(
            "return [vscode.env.appRoot, process.execPath, process.env.VSCODE_IPC_HOOK_CLI]"
        )
        code = self._folder / "code"
        code.unlink(missing_ok=True)
        code.symlink_to(Path(root, "bin/remote-cli/code-server"))
        terminal = {**os.environ, "NODE_EXEC_PATH": node, "VSCODE_IPC_HOOK_CLI": socket}
        subprocess.run([*IMPETUS, "write", *chapter, "--editor", code], env=terminal, check=True)
        window.status_item("stuck").wait_for()
        window.settle()

    def _read(self, selector: str) -> str:
        return "\n".join(self._window.page.locator(f"{selector}:visible").all_inner_texts())


def restart_in(vscode: Window, environment: dict[str, str]) -> None:
    vscode.evaluate(
        """for (const name in process.env) delete process.env[name];
        Object.assign(process.env, environment)""",
        environment=environment,
    )
    vscode.command("impetusLock.restart")


@pytest.fixture
def clock(vscode, impetus_home, tmp_path_factory, monkeypatch) -> Iterator[WallClock]:
    """The window's server goes by it, and shares the test's store."""
    (impetus_home / "config.toml").write_text(SETTINGS)
    made = WallClock(tmp_path_factory.mktemp("clock"), monkeypatch)
    before = vscode.evaluate("return { ...process.env }")
    names = ("IMPETUS_HOME", "PYTHONPATH", "TEST_WALL_CLOCK")
    restart_in(vscode, before | {name: os.environ[name] for name in names})
    yield made
    restart_in(vscode, before)


@pytest.mark.parametrize("language", STORIES)
def test_every_figure_agrees_with_the_writers_own_count(
    language, vscode, clock, tmp_path, tmp_path_factory
):
    desk = VsCodeDesk(vscode, language, tmp_path_factory.mktemp("desk"))
    write_for_three_days(desk, STORIES[language], tmp_path, clock)
