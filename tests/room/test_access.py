"""By keyboard, by screen reader, and in any window."""

import pytest
from playwright.sync_api import expect

from tests.room.support import CLIENT
from tests.support.story import LOCKED_STORY, OTHER_LOCK
from tests.support.waiting import becomes

pytestmark = pytest.mark.slow

AXE = CLIENT / "node_modules" / "axe-core" / "axe.min.js"
WIDE, NARROW = {"width": 1200, "height": 800}, {"width": 340, "height": 640}
TEXT = f"# Title\n\n*So* **it** `goes`.\n\n---\n\n{LOCKED_STORY}\n{OTHER_LOCK}\n\n"


def faults(tab):
    assert AXE.exists(), "Run `make clients/room/node_modules`."
    tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = tab.page.evaluate("axe.run({ preload: false })")["violations"]
    return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]


@pytest.mark.parametrize(
    "context_options",
    [
        {"locale": "en-US", "color_scheme": "light", "viewport": WIDE},
        {"locale": "en-US", "color_scheme": "dark", "viewport": NARROW},
        {"locale": "zh-CN", "color_scheme": "dark", "viewport": WIDE},
        {"locale": "zh-CN", "color_scheme": "light", "viewport": NARROW},
    ],
    ids=["en-light-wide", "en-dark-narrow", "zh-dark-wide", "zh-light-narrow"],
)
def test_axe_finds_nothing_and_the_essentials_stay_in_sight(start_room, visit, chapter):
    welcome = visit(start_room())
    welcome.page.locator(".welcome").wait_for()
    assert faults(welcome) == []
    chapter.write_text(TEXT, encoding="utf-8")
    room = start_room(chapter)
    tab = visit(room).ready()
    assert faults(tab) == []
    tab.provoke()
    tab.page.wait_for_timeout(600)  # The glitch changes the card's opacity.
    for opener in reversed(tab.page.locator(".toolbar button").all()):
        opener.click()
        tab.page.wait_for_timeout(300)
        assert faults(tab) == [], opener.inner_text()
        for essential in (".status-bar .choices", ".pace", ".stuck", ".words"):
            expect(tab.page.locator(essential)).to_be_in_viewport(ratio=0.99)
    room.kill()
    tab.page.locator(".save-alert").wait_for()
    assert faults(tab) == []


def test_after_a_click_on_any_control_the_next_space_is_a_space(write):
    tab = write(LOCKED_STORY)
    controls = (
        "Off|Loki|Muse|History|Versions|Compare|Back|Export|Agent|Ask|Settings|Large|Chapters"
    )
    for name in f"{controls}|Loop|Energy: low|Close the panel|Got it".split("|"):
        before = tab.text
        tab.click(name)
        tab.press("Space")
        assert tab.text == before + " ", name


def test_everything_is_reached_by_keyboard(write, chapter):
    tab = write("One.")

    def reach(name, key):
        target = tab.button(name).first
        for _ in range(40):
            tab.press(key)
            if target.count() and target.evaluate("(it) => it === document.activeElement"):
                return tab.press("Enter")
        raise AssertionError(f"{name} cannot be reached")

    reach("I’m stuck", "Tab")
    expect(tab.cards).to_have_count(1)
    expect(tab.page.locator(".cm-content")).to_be_focused()
    reach("History", "Shift+Tab")
    reach("Remove the lock", "Tab")
    expect(tab.cards).to_have_count(0)
    tab.press("Escape")
    expect(tab.page.locator(".panel")).to_be_hidden()
    reach("Chapters", "Shift+Tab")
    reach("Add a chapter", "Tab")
    tab.type("two\n")
    expect(tab.page.locator(".chapters .name")).to_have_count(2)
    reach("Move two up", "Shift+Tab")
    expect(tab.page.locator(".chapters .name")).to_have_text(["two", "one"])
    expect(tab.button("Move two up")).to_be_focused()
    tab.press("Escape")
    tab.type("Typed.")
    becomes(chapter.with_name("two.md").read_text, "Typed.")
    expect(tab.page.locator(".cm-content")).to_have_attribute("spellcheck", "true")
