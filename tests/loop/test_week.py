from dataclasses import replace
from datetime import datetime

from impetus_lock.loop import report
from impetus_lock.loop.events import Event
from impetus_lock.loop.momentum import Momentum
from impetus_lock.settings.model import LoopSettings
from impetus_lock.store.journal import SqliteJournal


def write_at(study, day, hour, words):
    study.now = datetime(2026, 3, day, hour).timestamp()
    study.write(words)


def test_a_night_belongs_to_the_day_before(study):
    write_at(study, 9, 23, 100)
    write_at(study, 10, 3, 20)
    write_at(study, 10, 4, 7)
    assert [day.net for day in study.bus.week().days[-2:]] == [120, 7]
    study.settings = replace(study.settings, loop=LoopSettings(day_starts_at=0))
    assert [day.net for day in study.bus.week().days[-2:]] == [100, 27]


def test_a_streak_outlasts_the_week_and_waits_for_today(study):
    for day in (1, *range(3, 13)):
        write_at(study, day, 12, 10)
    streaks = []
    for _ in range(3):
        streaks.append(study.bus.week().streak)
        study.now += 86_400
    assert streaks == [10, 10, 0]


def test_the_report_charts_words_and_times_each_provocation(study):
    write_at(study, 9, 12, 1200)
    write_at(study, 10, 12, -40)
    write_at(study, 11, 12, 300)
    momentum = Momentum()
    for nudge, wait in (("muse", 10), ("muse", 30), ("muse", 900), ("deletion", 4)):
        study.journal.append(event := Event("nudge", study.now, {"nudge": nudge}))
        momentum.hear(event)
        assert momentum.wrote(2, study.now + 1) == []
        study.now += wait
        study.journal.append(*momentum.wrote(1, study.now))
    study.journal.append(*momentum.stalled(study.now), *momentum.stalled(study.now))
    week = study.bus.week()
    lines = report.markdown(week, "en").splitlines()
    assert {
        f"Mon 03-09   1,200 {'█' * 24}",
        "Tue 03-10     -40",
        f"Wed 03-11     300 {'█' * 6}",
        "| Muse provoked | 3 | 2 | 20.0 |",
        "| Loki took a sentence | 1 | 1 | 4.0 |",
    } <= set(lines)
    rows = report.csv(week).splitlines()
    assert rows[0] == "date,typed,net,minutes,steps,goals,stalls"
    assert rows[-1] == "2026-03-11,300,300,0,0,0,1"


def test_old_chatter_is_dropped_and_the_figures_are_kept(study, impetus_home):
    old = study.now - 40 * 86_400
    study.journal.append(Event("sample", old, {}), Event("stall", old, {}))
    later = SqliteJournal(impetus_home / "store.sqlite3")
    later.append(Event("battery", study.now, {"percent": 50}))
    assert [event.kind for event in later.events(["sample", "stall"])] == ["stall"]
    later.close()
