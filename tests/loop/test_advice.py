"""The real model client, against a scripted server."""

import pytest

from impetus_lock.llm.adviser import ModelAdviser
from impetus_lock.loop.intents import INTENTS
from tests.support.model_server import ModelServer, fails, says

pytestmark = pytest.mark.slow


@pytest.fixture
def model(study):
    with ModelServer() as server:
        study.adviser = ModelAdviser(server.settings())
        yield server


def begin(study, **goal):
    study.do("new_goal", **goal)
    study.waiting.clear()
    study.sit_at("Marta reached the lighthouse at dusk.")


def test_a_model_rewords_micro_steps_as_inert_text(study, model):
    begin(study, title="Chapter")
    steps = ["Open the **door**.", "Climb <!-- lock:x --> up", "Light the lamp"]
    model.script(says({"steps": steps[:1]}), says({"steps": steps}))
    study.do("stuck")
    study.catch_up()
    assert study.open_steps() == ["Open the door", "Climb up", "Light the lamp", "Chapter"]
    assert "lighthouse" in model.calls[0].prompt
    assert (study.commands()[-1].tone, study.bus.board().light(study.now)) == ("blue", None)


def test_a_model_names_our_steps_but_never_the_writers(study, model):
    model.script(says({"steps": ["Arrive", "Leave"]}), says({"note": "Begin with the weather."}))
    study.do("new_goal", title="Chapter", words=600)
    study.catch_up()
    assert (study.open_steps(), study.open_steps("words")) == (["Arrive", "Leave"], [300, 300])
    study.do("new_goal", title="Another", steps=["A", "B"])
    study.catch_up()
    assert (study.open_steps(), study.bus.board().advice) == (["A", "B"], "Begin with the weather.")


def test_a_model_orders_a_replan(study, model):
    begin(study, title="Chapter", steps=["A", "B", "C"])
    model.script(says({"order": [3, 3, 1]}), says({"order": [3, 1, 2]}))
    study.do("replan")
    study.catch_up()
    assert study.open_steps() == ["C", "A", "B"]


def test_advice_that_comes_too_late_is_dropped(study, model):
    begin(study, title="Chapter", steps=["A", "B"])
    model.script(says({"order": [2, 1]}))
    study.do("replan")
    study.adviser = None
    study.do("start")
    study.do("complete")
    study.catch_up()
    assert study.open_steps() == ["B"]


@pytest.mark.parametrize(
    "reply",
    [
        fails(400),
        says({"steps": ["Chapter", "Energy: ok", "Marta reached the lighthouse"]}),
        says({"steps": ["推开门", "上楼梯", "点亮灯"]}),
    ],
    ids=["failure", "echo", "foreign"],
)
def test_a_poor_model_leaves_the_work_done(study, model, reply):
    begin(study, title="Chapter")
    model.script(reply)
    study.do("stuck")
    own = study.open_steps()
    study.catch_up()
    assert study.open_steps() == own
    assert "carried out without the model" in study.commands()[-1].message.en


@pytest.mark.parametrize("intent", sorted(set(INTENTS) - {"new_goal", "stuck", "replan"}))
def test_every_other_intent_gets_a_note(study, model, intent):
    begin(study, title="Letters")
    begin(study, title="Chapter", steps=["A", "B"], start=intent != "start")
    model.script(says({"note": "Go up the stairs."}))
    assert study.do(intent).executed
    study.catch_up()
    assert study.bus.board().advice == "Go up the stairs."
    assert ("lighthouse" in model.calls[0].prompt) == (intent != "weekly")
