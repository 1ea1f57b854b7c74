"""An input method's text comes out whole, whatever falls due meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.support import story
from tests.support.story import CHINESE_KEPT, OTHER_LOCK
from tests.support.waiting import becomes

pytestmark = pytest.mark.slow


def test_loki_waits_for_each_composition(write, configure):
    configure(story.quick_loki(0, 0.15, awayAfter=0))
    tab = write(CHINESE_KEPT + "\n", "--mode", "loki")
    for _ in range(12):
        tab.compose("ni")
        locks = story.lock_lines(tab.text)
        tab.page.wait_for_timeout(300)
        tab.compose("nihao")
        assert story.lock_lines(tab.text) == locks
        tab.commit("你好")
        tab.page.wait_for_timeout(200)
    tab.click("Off")
    assert story.prose_of(tab.text) == CHINESE_KEPT + "你好" * 12
    assert story.lock_lines(tab.text)


def test_a_change_on_disk_waits_too(write, chapter):
    tab = write("甲。\n\n乙。")
    tab.compose("ni")
    tab.saved()
    chapter.write_text("丙。\n\n乙。ni", encoding="utf-8")
    tab.page.wait_for_timeout(1000)
    assert tab.text == "甲。\n\n乙。ni"
    tab.compose("nihao")
    tab.commit("你好")
    becomes(lambda: chapter.read_text(encoding="utf-8"), "丙。\n\n乙。你好")


@pytest.mark.parametrize(
    ("anchor", "head", "result"),
    [
        (3, 3, "甲。\n你好\n\n@\n\n乙。"),
        (-3, -3, "甲。\n\n@\n\n你好\n乙。"),
        (1, -1, "甲你好\n\n@\n\n。"),
    ],
)
def test_composing_beside_a_lock_or_over_it(write, anchor, head, result):
    text = f"甲。\n\n{OTHER_LOCK}\n\n乙。"
    tab = write(text)
    tab.select(anchor % len(text), head % len(text))
    tab.compose("nihao")
    tab.commit("你好")
    assert tab.text == result.replace("@", OTHER_LOCK)
    expect(tab.cards).to_have_count(1)
