"""Three chapters in three days, in the room."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.days.desk import Row, rows_of, type_in_pinyin
from tests.days.scenario import SETTINGS, write_for_three_days
from tests.days.stories import STORIES
from tests.room.support import RoomProcess, Tab
from tests.support.waiting import becomes
from tests.support.wall_clock import WallClock

pytestmark = pytest.mark.slow

IN_CHINESE = {
    "Chapters": "目录",
    "Add a chapter": "添加章节",
    "New goal": "制定新目标",
    "Weekly report": "生成周报",
    "Close the panel": "关闭面板",
}


class RoomDesk:
    def __init__(
        self,
        start_room: Callable[..., RoomProcess],
        visit: Callable[..., Tab],
        language: str,
        picture: Path,
    ) -> None:
        self._start_room, self._visit, self._picture = start_room, visit, picture
        self._is_chinese = language == "zh"

    def begin(self, chapter: Path) -> None:
        self._enter(chapter)

    def come_back(self) -> None:
        self._enter()

    def leave(self) -> None:
        self._tab.saved()
        self._tab.page.close()
        self._room.process.terminate()
        self._room.process.wait()

    def add_chapter(self, chapter: Path) -> None:
        self._click("Chapters", "Add a chapter")
        self._answer(chapter.stem)
        becomes(lambda: self._tab.text, "")
        self._click("Close the panel")

    def type(self, text: str) -> None:
        if self._is_chinese:
            type_in_pinyin(text, self._tab.compose, self._tab.commit)
        else:
            self._tab.type(text)

    def delete(self, passage: str) -> None:
        start = self._tab.text.index(passage)
        self._tab.select(start, start + len(passage))
        self._tab.press("Backspace")

    def ask_for_a_provocation(self) -> None:
        self._tab.provoke()

    def set_goal(self, title: str) -> None:
        self._click("Loop", "New goal")
        self._answer(title)
        self._tab.ready()
        self._click("Close the panel")

    def status_bar(self) -> str:
        return self._read(".status-bar [aria-pressed=true], .status-bar :is(.pace, .quiet)")

    def chapter_words(self) -> int:
        return int(re.match(r"\d+", self._read(".words"))[0])

    def recap(self) -> str:
        return self._read(".recap")

    def open_progress(self) -> None:
        self._tab.page.locator(".today").click()

    def progress(self) -> str:
        return self._read(".book-progress")

    def chapter_rows(self) -> list[Row]:
        return rows_of(self._tab.page.locator(".lengths li").all_inner_texts())

    def open_report(self) -> None:
        self._click("Loop", "Weekly report")

    def report(self) -> str:
        return self._read(".report")

    def close_page(self) -> None:
        self._tab.page.screenshot(path=self._picture)
        self._click("Close the panel")

    def _enter(self, *chapter: Path) -> None:
        self._room = self._start_room(*chapter)
        self._tab = self._visit(self._room).ready()

    def _click(self, *names: str) -> None:
        self._tab.click(
            *(IN_CHINESE.get(each, each) if self._is_chinese else each for each in names)
        )

    def _answer(self, text: str) -> None:
        self._tab.page.locator(".question input:focus").fill(text)
        self._tab.press("Enter")

    def _read(self, selector: str) -> str:
        return "\n".join(self._tab.page.locator(selector).all_inner_texts())


@pytest.mark.parametrize(
    ("language", "context_options"), [("en", {}), ("zh", {"locale": "zh-CN"})], ids=["en", "zh"]
)
def test_every_figure_agrees_with_the_writers_own_count(
    language, start_room, visit, impetus_home, tmp_path, tmp_path_factory, monkeypatch
):
    (impetus_home / "config.toml").write_text(SETTINGS)
    clock = WallClock(tmp_path_factory.mktemp("clock"), monkeypatch)
    desk = RoomDesk(start_room, visit, language, tmp_path / "room.png")
    write_for_three_days(desk, STORIES[language], tmp_path, clock)
