"""The three days, with every figure on the screen held against the writer's own count."""

import json
import re
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from tests.days.desk import Desk, Row
from tests.days.stories import Story
from tests.days.tally import DAILY, DEADLINE, TARGET, Tally
from tests.support.programs import run_impetus
from tests.support.waiting import becomes, eventually
from tests.support.wall_clock import WallClock

SETTINGS = "sound = false\ndareChance = 0\nmuse.stuckSeconds = 3600\n"
"""For config.toml. Muse comes only when asked, however slow the machine."""


def write_for_three_days(desk: Desk, story: Story, folder: Path, clock: WallClock) -> None:
    writer = _Writer(desk, story, folder)
    first, second, third = (folder / f"{name}.md" for name in story.chapters)

    clock.go_to("2031-03-03T21:00+08:00")
    writer.begin(first, date(2031, 3, 3))
    writer.type(story.opening + story.regretted)
    writer.get_stuck()
    writer.type(story.answer)
    writer.check_progress()
    writer.leave()

    clock.go_to("2031-03-05T01:30+08:00")  # Tuesday's writing, since a day begins at four.
    writer.come_back(date(2031, 3, 4))
    writer.delete(story.regretted)
    writer.add_chapter(second)
    writer.type(story.second_chapter)
    writer.get_stuck()
    writer.type(story.half_answer)
    writer.check_progress()
    writer.leave()

    clock.go_to("2031-03-05T09:00+08:00")
    writer.come_back(date(2031, 3, 5))
    writer.type(story.afterthought)
    writer.add_chapter(third)
    writer.type(story.third_chapter)
    writer.check_progress()
    writer.check_report()
    writer.leave()
    writer.check_command_line()


class _Writer:
    """Does each thing at the desk and in the tally, and then compares the two."""

    def __init__(self, desk: Desk, story: Story, folder: Path) -> None:
        self._desk, self._story, self._says, self._folder = desk, story, story.wording, folder
        kept = (story.opening, story.answer, story.second_chapter, story.half_answer)
        self._goal = sum(map(story.words, (*kept, story.afterthought, story.third_chapter)))
        """The last word of the last day reaches it."""

    def begin(self, chapter: Path, today: date) -> None:
        (self._folder / "book.toml").write_text(
            f'chapters = ["*.md"]\ntarget = {TARGET}\ndaily = {DAILY}\n'
            f'deadline = {DEADLINE}\ncount = "{self._story.unit}"\n'
        )
        self._tally = Tally(self._story, today)
        self._desk.begin(chapter)
        self._turn_to(chapter)
        _shows(self._desk.status_bar, "Muse", self._says.today.format(0, DAILY))
        self._desk.set_goal(self._story.goal.format(self._goal))
        self._check_status_bar()

    def come_back(self, today: date) -> None:
        tally, says = self._tally, self._says
        tally.today = today
        self._desk.come_back()
        _shows(
            self._desk.recap,
            says.stopped.format(Path(self._chapter).stem),
            f"{tally.chapters[self._chapter][-1][-30:]}”",
            says.open_goal.format(self._story.goal.format(self._goal), self._goal_figure),
            *(says.unanswered_in.format(each) for each in tally.chapters if tally.unanswered(each)),
        )
        self._check_status_bar(is_waiting=True)

    def leave(self) -> None:
        self._desk.leave()
        saved = {path.name: _passages(path) for path in self._folder.glob("*.md")}
        assert saved == self._tally.chapters

    def add_chapter(self, chapter: Path) -> None:
        self._desk.add_chapter(chapter)
        self._turn_to(chapter)
        self._check_status_bar(is_waiting=True)

    def type(self, text: str) -> None:
        self._desk.type(text)
        self._tally.add(self._chapter, text)
        self._check_status_bar()

    def delete(self, passage: str) -> None:
        self._desk.delete(passage)
        self._tally.remove(self._chapter, passage)
        self._check_status_bar()

    def get_stuck(self) -> None:
        self._desk.ask_for_a_provocation()
        self._tally.chapters[self._chapter].append("")
        self._check_status_bar()

    def check_progress(self) -> None:
        desk, tally, says = self._desk, self._tally, self._says
        desk.open_progress()
        _shows(
            desk.progress,
            says.meters.format(tally.total, TARGET, tally.net[tally.today], DAILY),
            says.needed.format(deadline=DEADLINE, needed=tally.needed, days=tally.days_left),
            says.streak.format(tally.streak),
            *([says.forecast.format(round(tally.pace), tally.finish)] if tally.pace else []),
        )
        assert desk.chapter_rows() == [
            Row(name, str(tally.size(name)), says.unanswered * tally.unanswered(name))
            for name in tally.chapters
        ]
        desk.close_page()

    def check_report(self) -> None:
        tally, says = self._tally, self._says
        net, weekdays = tally.net_words, says.weekdays.split()
        week = [tally.today - timedelta(days=ago) for ago in range(7)]
        self._desk.open_report()
        _shows(
            self._desk.report,
            says.added.format(net.total()),
            says.typed.format(tally.typed_words.total()),
            says.best_day.format(len(net), *net.most_common(1)[0]),
            says.streak.format(tally.streak),
            says.reached,
            says.stalls.format(tally.locks),
            says.provoked.format(tally.locks),
            *(f"{weekdays[day.weekday()]} {day:%m-%d} {net[day]}" for day in week),
        )
        self._desk.close_page()

    def check_command_line(self) -> None:
        tally = self._tally
        progress, report = _printed("progress"), _printed("report", "--book", self._folder)
        assert [progress[name] for name in ("words", "today", "per_day_needed", "streak")] == [
            tally.total,
            tally.net[tally.today],
            tally.needed,
            tally.streak,
        ]
        assert [
            (each["file"], each["words"], each["unanswered"]) for each in progress["chapters"]
        ] == [(name, tally.size(name), tally.unanswered(name)) for name in tally.chapters]
        assert [(day["date"], day["typed"], day["net"]) for day in report["days"][-3:]] == [
            (str(day), tally.typed[day], tally.net[day]) for day in tally.net
        ]

    @property
    def _goal_figure(self) -> str:
        return self._says.goal.format(self._tally.net_words.total(), self._goal)

    def _turn_to(self, chapter: Path) -> None:
        self._chapter = chapter.name
        self._tally.chapters[chapter.name] = [""]

    def _check_status_bar(self, *, is_waiting: bool = False) -> None:
        desk, tally, says = self._desk, self._tally, self._says
        today = says.today.format(tally.net[tally.today], DAILY)
        _shows(desk.status_bar, "Muse", today, self._goal_figure, *[says.waiting] * is_waiting)
        becomes(lambda: says.waiting in desk.status_bar().lower(), is_waiting)
        becomes(desk.chapter_words, tally.words(self._chapter))


def _shows(read: Callable[[], str], *phrases: str) -> None:
    """Waits until all are there, however the lines wrap, and with no more to any number."""
    patterns = {
        phrase: r"(?<![\d-])" * phrase[0].isdigit()
        + r"\s*".join(map(re.escape, "".join(phrase.split())))
        + r"(?!\d)"
        for phrase in phrases
    }

    def missing() -> list[str]:
        shown = read()
        return [each for each in phrases if not re.search(patterns[each], shown, re.IGNORECASE)]

    try:
        eventually(lambda: not missing())
    except AssertionError:
        raise AssertionError(f"expected {missing()}\n but got {read()}") from None


def _passages(chapter: Path) -> list[str]:
    text = chapter.read_text(encoding="utf-8")
    return [each.strip("\n") for each in re.split(r"(?m)^> .*<!-- lock:.*-->$", text)]


def _printed(*arguments: object) -> dict:
    return json.loads(run_impetus(*arguments, "--json").stdout)
