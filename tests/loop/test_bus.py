from dataclasses import asdict

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from impetus_lock.loop import view
from impetus_lock.loop.intents import INTENTS, Heard
from impetus_lock.loop.moves import sensible_intents
from tests.support.loop import Study

SCENES = {
    "Marta put the letter on the table. Marta said nothing, and Ben watched her.": "Marta",
    "老陈推开门，把信放在桌上。老陈说：“你来了。”": "老陈",
}


@pytest.mark.parametrize(("scene", "name"), SCENES.items())
def test_micro_steps_come_from_the_scene_and_count_for_their_step(study, scene, name):
    study.do("new_goal", title="Chapter", words=300, start=True)
    study.sit_at(scene)
    study.do("stuck")
    first = study.open_steps()
    assert name in first[0]
    study.do("stuck")
    assert study.open_steps()[0] != first[0]
    assert study.open_steps("words") == [15, 30, 50, 300]
    study.write(20)
    assert study.open_steps("written") == [5, 0, 20]
    study.write(280)
    assert study.goal["state"] == "done"


@pytest.mark.parametrize(("mode", "orders"), [("muse", ["provoke"]), ("loki", []), ("off", [])])
def test_stuck_provokes_only_in_muse_mode(study, mode, orders):
    study.sit_at("", mode)
    assert study.do("stuck").executed == bool(orders)
    assert [order.kind for order in study.bus.board().orders] == orders


def test_postpone_moves_a_step_and_then_a_goal(study):
    study.do("new_goal", title="Letters")
    study.do("new_goal", title="Chapter", steps=["A", "B", "C"], start=True)
    study.commands()
    study.do("postpone")
    assert (study.open_steps(), study.goal["state"]) == (["B", "A", "C"], "idle")
    assert [command.tone for command in study.commands()] == ["warm"]
    study.do("replan")
    assert study.open_steps() == ["B", "C", "A"]
    study.do("switch_goal")
    study.do("postpone")
    assert study.goal["title"] == "Chapter"


def test_replan_cuts_by_the_measured_pace(study):
    study.do("new_goal", title="Chapter", words=1500, start=True)
    study.write(100, minutes=20)
    assert "your 5 words a minute" in study.do("replan").message.en
    left = [w - done for w, done in zip(*map(study.open_steps, ("words", "written")), strict=True)]
    assert (sum(left), min(left), max(left)) == (1400, 116, 117)


@pytest.mark.parametrize(("energy", "order"), [("low", "SML"), ("ok", "MSL"), ("high", "LMS")])
def test_replan_orders_by_energy(study, energy, order):
    study.do("new_goal", title="Book", steps=["M, 100 words", "S, 50 words", "L, 200 words"])
    study.do(f"energy_{energy}")
    study.do("replan")
    assert "".join(title[0] for title in study.open_steps()) == order


def test_energy_scales_steps_and_pressure_for_some_hours(study):
    study.do("new_goal", title="Chapter", words=900)
    study.do("energy_low")
    assert study.open_steps("words") == [150] * 6
    assert study.bus.board().pressure(study.now) < 1
    study.do("energy_high")
    assert study.open_steps("words") == [450] * 2
    assert study.bus.board().pressure(study.now) > 1
    assert study.bus.board().pressure(study.now + 5 * 3600) == 1


def test_a_breath_is_guided_for_one_minute(study):
    study.do("breathe")
    board = study.bus.board()
    phases = [view.breath(board, study.now + second, "en")["phase"][0] for second in range(60)]
    assert "".join(phases) == "iiiioooooo" * 6
    assert (board.light(study.now + 59), board.light(study.now + 60)) == ("warm", None)


@pytest.mark.parametrize(("confidence", "executed"), [(0.7, True), (0.69, False)])
def test_a_transcript_needs_confidence(study, confidence, executed):
    study.heard = Heard("breathe", confidence)
    result = anyio.run(study.bus.run_text, "a little air")
    assert (result.executed, result.confidence) == (executed, confidence)
    assert ("a little air" in result.message.en) != executed
    sources = [event.data["source"] for event in study.journal.events(["intent"])]
    assert sources == ["voice"] * executed


def test_only_low_priority_in_focus_is_silenced(study):
    study.do("new_goal", title="Chapter", steps=["A", "B"])
    for intent in ("start", "energy_high", "complete"):
        study.do(intent)
    commands = study.commands()
    assert [command.is_silenced(True) for command in commands] == [False, True, True, False]
    assert not any(command.is_silenced(False) for command in commands)


GOALS = st.sampled_from(
    [
        {"title": "A", "words": 700},
        {"title": "B", "minutes": 60},
        {"title": "C", "words": 3, "steps": ["x", "y", "x", "z"]},
        {"title": "D", "words": 80, "minutes": 2, "mode": "loki"},
    ]
)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(INTENTS) | st.integers(-60, 400) | GOALS, min_size=10, max_size=30))
def test_whatever_is_offered_runs_and_a_refusal_changes_nothing(tmp_path_factory, moves):
    study = Study(tmp_path_factory.mktemp("study") / "store.sqlite3")
    for move in moves:
        if isinstance(move, int):
            study.write(move, minutes=abs(move) / 50)
        elif isinstance(move, dict):
            study.do("new_goal", **move)
        elif move != "new_goal":
            before = study.bus.board()
            result = study.do(move)
            if not move.startswith("energy"):
                assert result.executed == (move in sensible_intents(before, study.now))
            if not result.executed:
                assert asdict(study.bus.board())["goals"] == asdict(before)["goals"]
        board = study.bus.board()
        assert all(goal.main_step for goal in board.goals[1:])
        if (goal := board.goal) and goal.words:
            assert sum(step.words or 0 for step in goal.steps if not step.is_micro) == goal.words
        view.state_view(board, study.now, "zh")
    study.journal.close()
