"""The watch app under Node, in conversation with the computer's end."""

import pytest

from impetus_lock.band import frames, messages
from impetus_lock.band.watch_protocol import ANSWER_SECONDS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("tone", "pattern", "colour", "buzzes"),
    [
        ("green", "pulse", "#0f0", [80]),
        ("green", "double", "#0f0", [80, 80]),
        ("warm", "pulse", "#f80", [80]),
        ("blue", "pulse", "#00f", []),
    ],
)
def test_a_command_lights_and_buzzes_and_then_rests(
    watch_link, watch, tone, pattern, colour, buzzes
):
    watch_link.send("Done", tone, pattern)
    watch_link.settle()
    watch.do("wait", 3000)
    lights = list(watch.did["light"])
    watch.do("wait", 3000)

    assert (watch.messages, watch.did["buzz"]) == (["Done"], buzzes)
    assert {shown for shown, _ in lights} == {colour}
    assert watch.did["light"] == lights
    assert len(watch_link.logged("ack")) == 1


def test_a_lasting_state_breathes_until_it_ends(watch_link, watch):
    with watch_link.store.transaction(watch_link.now) as tx:
        tx.state.thinking_until = watch_link.now + 20
    watch_link.settle()
    watch.do("wait", 11_000)
    sizes = [size for _, size in watch.did["light"]]
    watch_link.settle(21)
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
def test_a_message_stays_text(watch_link, watch, message, shown):
    watch_link.send(message)
    watch_link.settle()

    assert watch.messages == [shown]


@pytest.mark.parametrize("mishap", ["silence", "lost link", "new owner", "app restarted"])
def test_a_command_whose_acknowledgement_is_lost_is_played_once(watch_link, watch, mishap):
    watch_link.send("one")
    watch_link.send("two")
    watch_link.speak()
    watch_link.arriving.clear()
    {
        "silence": lambda: watch_link.settle(ANSWER_SECONDS),
        "lost link": watch_link.reconnect,
        "new owner": watch_link.take_over,
        "app restarted": lambda: watch.do("launch"),
    }[mishap]()
    watch_link.settle()

    assert watch.messages == ["one", "two"]
    assert len(watch_link.logged("ack")) == 2


def test_a_damaged_command_is_not_played_until_it_comes_whole(watch_link, watch):
    watch_link.send("one")
    watch.receive(watch_link.protocol.speak(watch_link.now).replace(b"pulse", b"double"))
    assert watch.messages == []
    watch_link.settle(ANSWER_SECONDS)

    assert watch.messages == ["one"]


def test_commands_wait_while_the_app_is_closed(watch_link, watch):
    watch.do("leave")
    watch_link.settle()
    watch_link.settle(ANSWER_SECONDS)
    assert watch_link.protocol.state == messages.APP_CLOSED
    watch_link.send("one")
    watch_link.settle(ANSWER_SECONDS)
    assert watch.did["heart sensor"][-1] is False

    watch.do("launch")
    watch_link.settle()

    assert (watch_link.protocol.state, watch.messages) == (messages.LINKED, ["one"])


def test_an_app_of_another_version_is_named_and_not_obeyed(watch_link, watch, monkeypatch):
    monkeypatch.setattr(frames, "VERSION", 2)
    watch_link.send("one")
    watch_link.settle()
    watch.press(100)
    watch_link.settle(ANSWER_SECONDS)
    watch_link.settle(ANSWER_SECONDS)

    assert "protocol 1, and this program 2" in watch_link.protocol.state.en
    assert watch.messages == watch_link.gestures == []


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
def test_presses_become_gestures(watch_link, watch, holds, gesture):
    watch.press(*holds)
    watch_link.settle(1)

    assert watch_link.gestures == [gesture]
    assert watch.did["buzz"] == ([40] if gesture == "long_press" else [])


@pytest.mark.parametrize(
    "pause", [("wait", 60_000), ("lock",)], ids=["a minute's rest", "locked by a widget"]
)
def test_the_first_press_after_a_pause_counts(watch_link, watch, pause):
    watch.do(*pause)
    watch.press(100)
    watch_link.settle(1)

    assert watch_link.gestures == ["tap"]


@pytest.mark.parametrize("parting", ["disconnect", "leave"])
def test_with_no_link_the_watch_locks_and_wakes_as_its_owner_set_it(watch_link, watch, parting):
    watch.do(parting)
    watch.do("wait", 60_000)
    assert watch.did["locked"] == [True]
    watch.press(100)

    assert watch.did["locked"] == [True, False]


def test_a_watch_that_locked_while_it_waited_is_unlocked_by_the_link(watch_link, watch):
    watch.do("disconnect")
    watch.do("wait", 60_000)
    watch_link.reconnect()
    watch_link.settle()
    watch.press(100)
    watch_link.settle(1)

    assert watch_link.gestures == ["tap"]


def test_a_release_that_is_slow_to_arrive_is_still_a_tap(watch_link, watch):
    watch.press(100)
    release = watch_link.arriving.pop()
    watch_link.settle(2)
    watch_link.arriving.append(release)
    watch_link.settle(1)

    assert watch_link.gestures == ["tap"]


def test_holding_the_button_to_leave_the_app_is_no_gesture(watch_link, watch):
    watch.do("button", True)
    watch.do("wait", 2000)
    watch.do("leave")
    watch_link.settle(5)
    watch.do("launch")
    watch_link.settle()
    watch.press(100)
    watch_link.settle(1)

    assert watch_link.gestures == ["tap"]


def test_a_lost_release_is_no_long_press(watch_link, watch):
    watch.press(100)
    watch_link.arriving.pop()
    watch.press(100, 100)
    watch_link.settle(1)

    assert watch_link.gestures == ["double_tap"]
