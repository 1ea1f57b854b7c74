"""Versions, the agent, Loop and the settings."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import IVO, TOM, renaming, streamed
from tests.support.model_server import ModelServer, hangs
from tests.support.programs import run_impetus
from tests.support.story import LOCKED_STORY, STORY
from tests.support.waiting import becomes, eventually

pytestmark = pytest.mark.slow


def instruct(tab):
    tab.click("Agent")
    tab.page.get_by_label("Instruction").fill("Rename Tom to Ivo.")
    tab.click("Ask")


def test_a_cut_is_compared_with_the_version_before_it_and_restored(write, chapter):
    tab = write(LOCKED_STORY, "--mode", "off")
    tab.type(STORY * 2)
    whole = tab.text
    tab.press("Control+a")
    tab.type("Gone")
    tab.click("Versions")
    expect(tab.page.locator(".versions li")).to_have_count(2)
    tab.click("Compare")
    expect(tab.page.locator(".versions li ins")).to_have_text("Gone")
    expect(tab.page.locator(".versions li del").first).to_contain_text("Marta opened the door.")
    tab.click("Restore")
    becomes(chapter.read_text, whole)
    expect(tab.cards).to_have_count(1)
    expect(tab.page.locator(".versions li")).to_have_count(3)

    oldest = run_impetus("versions", chapter).stdout.split()[0]
    assert run_impetus("restore", oldest).returncode == 0
    becomes(chapter.read_text, LOCKED_STORY)


def test_the_agents_changes_are_judged_one_by_one_and_can_be_undone(write, configure):
    with ModelServer(*map(streamed, renaming())) as model:
        configure({"provider": model.provider()})
        tab = write(TOM, "--mode", "off")
        instruct(tab)
        tab.sees("The model says: Tom is now Ivo.")
    assert tab.text == TOM
    tab.click("Reject")
    tab.sees("Rejected")
    tab.click("Show", "Accept")
    tab.sees("Accepted: 1. Rejected: 1.")
    assert tab.text == TOM.replace("Tom.", "Ivo.") != IVO
    tab.press("Control+z")
    assert tab.text == TOM


def test_the_agent_names_what_it_lacks_and_can_be_stopped(write, configure):
    tab = write(TOM, "--mode", "off")
    instruct(tab)
    tab.sees("needs a model")
    with ModelServer(hangs()) as model:
        configure({"provider": model.provider()})
        eventually(lambda: model.calls or tab.button("Ask").click(force=True))
        tab.click("Stop")
        eventually(model.calls[0].abandoned.is_set)
    expect(tab.button("Stop")).to_be_hidden()


def test_a_goal_is_set_started_on_the_band_and_followed(write):
    tab = write("")
    tab.click("Loop", "New goal")
    expect(tab.page.locator(".question input")).to_be_focused()
    tab.type("Chapter one, 300 words\n")
    expect(tab.page.locator(".goal h3")).to_contain_text("Chapter one")
    tab.page.locator(".band-button").click()
    expect(tab.page.locator(".goal .state")).to_have_text("In focus")
    tab.type(" One two three ")
    expect(tab.page.locator(".goal-line")).to_contain_text("3/")
    assert tab.text == " One two three "
    tab.click("Weekly report")
    expect(tab.page.locator(".report h3").last).to_have_text("What got you going again")
    assert "```" not in tab.page.locator(".report").inner_text()


def test_a_goal_is_corrected_and_outlasts_a_sprint_that_outlasts_a_reload(write, tmp_path):
    tab = write("", "--mode", "muse")
    title, bar = tab.page.locator(".goal h3"), tab.page.locator(".status-bar")
    tab.click("Loop", "New goal")
    tab.page.locator(".question input:focus").wait_for()
    tab.type("Chapter one, 30 words\n")
    tab.click("Rename: Chapter one, 30 words")
    expect(tab.page.locator(".question input:focus")).to_have_value("Chapter one, 30 words")
    tab.press("Control+a")
    tab.type("Chapter one, 300 words\n")
    expect(title).to_contain_text("0/300 words")
    tab.click("Start this step", "Complete this step", "Reopen the goal", "New goal")
    tab.page.locator(".question input:focus").wait_for()
    tab.type("Ten-minute Loki sprint\n")
    expect(bar).to_have_attribute("data-mode", "loki")
    tab.type("One two three ")
    tab.saved()
    tab.page.screenshot(path=tmp_path / "sprint.png")

    tab.page.reload()
    expect(tab.ready().page.locator(".goal-line")).to_contain_text("● 9:")
    tab.sees("May strike at any time")
    if not title.is_visible():
        tab.click("Loop")
    tab.click("Complete this step")
    tab.sees("The Loki sprint is over")
    expect(title).to_contain_text("3/300 words")
    expect(bar).to_have_attribute("data-mode", "muse")
    tab.click("Drop: Chapter one, 300 words")
    tab.sees("No goal yet")


def test_a_setting_goes_to_the_config_file_which_keeps_its_comments(write, impetus_home):
    config = impetus_home / "config.toml"
    config.write_text("# Mine\nmuse.stuckSeconds = 500  # slow\n")
    tab = write("One.")
    tab.click("Settings")
    tab.page.get_by_label("Provokes after").fill("900")
    tab.press("Enter")
    becomes(config.read_text, "# Mine\nmuse.stuckSeconds = 900  # slow\n")
    tab.sees("Muse in 8")
    tab.page.get_by_label("Shortest wait").fill("500")
    tab.press("Enter")
    tab.sees("must not be above")
    expect(tab.page.get_by_label("Shortest wait")).to_have_value("30")
    tab.click("Dark", "中文")
    expect(tab.button("我卡住了")).to_be_visible()
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert "loki" not in config.read_text() and tab.ready().text == "One."
