"""The watch app under Node, in conversation with the computer's end."""

import pytest

from impetus_lock.band import frames, phrases
from impetus_lock.band.conversation import ANSWER_SECONDS


@pytest.mark.parametrize(
    ("tone", "pattern", "colour", "buzzes"),
    [
        ("green", "pulse", "#0f0", [80]),
        ("green", "double", "#0f0", [80, 80]),
        ("warm", "pulse", "#f80", [80]),
        ("blue", "pulse", "#00f", []),
    ],
)
def test_a_command_lights_and_buzzes_and_then_rests(desk, watch, tone, pattern, colour, buzzes):
    desk.send("Done", tone, pattern)
    desk.settle()
    watch.do("wait", 3000)
    lights = list(watch.did["light"])
    watch.do("wait", 3000)

    assert (watch.messages, watch.did["buzz"]) == (["Done"], buzzes)
    assert {shown for shown, _ in lights} == {colour}
    assert watch.did["light"] == lights
    assert len(desk.logged("ack")) == 1


def test_a_lasting_state_breathes_until_it_ends(desk, watch):
    with desk.journal.turn(desk.now) as turn:
        turn.board.thinking_until = desk.now + 20
    desk.settle()
    watch.do("wait", 11_000)
    sizes = [size for _, size in watch.did["light"]]
    desk.settle(21)
    watch.do("wait", 11_000)

    assert sizes.count(max(sizes)) == 10
    assert len(watch.did["light"]) == len(sizes)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("里程碑达成 · AI 滚动中", "里程碑达成 · AI 滚动中"),
        ('He said "no");\nthen, *\\ \x03`${x}`', 'He said "no");\nthen, *\\ \x03`${x}`'),
        ("a" + "长" * 100, "a" + "长" * 31),
        ("half \ud83d", "half ?"),
        ("", ""),
    ],
    ids=["chinese", "code", "long", "surrogate", "empty"],
)
def test_a_message_stays_text(desk, watch, message, shown):
    desk.send(message)
    desk.settle()

    assert watch.messages == [shown]


@pytest.mark.parametrize("mishap", ["silence", "lost link", "new owner", "app restarted"])
def test_a_command_whose_acknowledgement_is_lost_is_played_once(desk, watch, mishap):
    desk.send("one")
    desk.send("two")
    desk.speak()
    desk.arriving.clear()
    {
        "silence": lambda: desk.settle(ANSWER_SECONDS),
        "lost link": desk.reconnect,
        "new owner": desk.take_over,
        "app restarted": lambda: watch.do("launch"),
    }[mishap]()
    desk.settle()

    assert watch.messages == ["one", "two"]
    assert len(desk.logged("ack")) == 2


def test_a_damaged_command_is_not_played_until_it_comes_whole(desk, watch):
    desk.send("one")
    watch.receive(desk.conversation.speak(desk.now).replace(b"pulse", b"double"))
    assert watch.messages == []
    desk.settle(ANSWER_SECONDS)

    assert watch.messages == ["one"]


def test_commands_wait_while_the_app_is_closed(desk, watch):
    watch.do("leave")
    desk.settle()
    desk.settle(ANSWER_SECONDS)
    assert desk.conversation.state == phrases.APP_CLOSED
    desk.send("one")
    desk.settle(ANSWER_SECONDS)
    assert watch.did["options"][-1] == {"wakeOnBTN1": True}
    assert watch.did["heart sensor"][-1] is False

    watch.do("launch")
    desk.settle()

    assert (desk.conversation.state, watch.messages) == (phrases.LINKED, ["one"])


def test_an_app_of_another_version_is_named_and_not_obeyed(desk, watch, monkeypatch):
    monkeypatch.setattr(frames, "VERSION", 2)
    desk.send("one")
    desk.settle()
    watch.press(100)
    desk.settle(ANSWER_SECONDS)
    desk.settle(ANSWER_SECONDS)

    assert "protocol 1, and this program 2" in desk.conversation.state.en
    assert watch.messages == desk.gestures == []


@pytest.mark.parametrize(
    ("holds", "gesture"),
    [
        ([100], "tap"),
        ([690], "tap"),
        ([100, 100], "double_tap"),
        ([100, 100, 100], "triple_tap"),
        ([710], "long_press"),
    ],
)
def test_presses_become_gestures(desk, watch, holds, gesture):
    watch.press(*holds)
    desk.settle(1)

    assert desk.gestures == [gesture]
    assert watch.did["buzz"] == ([40] if gesture == "long_press" else [])


def test_a_release_that_is_slow_to_arrive_is_still_a_tap(desk, watch):
    watch.press(100)
    release = desk.arriving.pop()
    desk.settle(2)
    desk.arriving.append(release)
    desk.settle(1)

    assert desk.gestures == ["tap"]


def test_holding_the_button_to_leave_the_app_is_no_gesture(desk, watch):
    watch.do("button", True)
    watch.do("wait", 2000)
    watch.do("leave")
    desk.settle(5)
    watch.do("launch")
    desk.settle()
    watch.press(100)
    desk.settle(1)

    assert desk.gestures == ["tap"]


def test_a_lost_release_is_no_long_press(desk, watch):
    watch.press(100)
    desk.arriving.pop()
    watch.press(100, 100)
    desk.settle(1)

    assert desk.gestures == ["double_tap"]
