"""The status bar, the commands, the settings and the walkthrough."""

import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from impetus_lock.game.records import timestamp
from impetus_lock.store.home import Home
from tests.support.model_server import ModelServer, fails, says
from tests.support.story import (
    AFTER,
    BEFORE,
    CAST_STORY,
    CHINESE_STORY,
    LOCK,
    LOCKED_STORY,
    lock_lines,
)
from tests.support.waiting import PATIENCE, becomes, eventually
from tests.vscode.support.scenes import use_provider

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)


def test_muse_counts_down_and_leaves_the_cursor_below_its_lock(vscode):
    vscode.open(BEFORE)
    vscode.configure({"impetus.muse.idleSeconds": 2})
    mode = vscode.status_item("mode")
    mode.click()
    vscode.pick("Muse")
    expect(mode).to_contain_text("Muse")
    vscode.type(" Then")
    expect(mode).to_contain_text("Writing")
    expect(mode).to_contain_text(re.compile(r"Idle · \d+ s"))
    expect(mode).not_to_have_text(mode.inner_text())
    vscode.configure({"impetus.awayAfter": 1, "impetus.muse.stuckSeconds": 3})
    becomes(lambda: vscode.cursor_line, 4)
    [lock] = lock_lines(vscode.text)
    assert vscode.text == f"{BEFORE} Then\n\n{lock}\n\n"


def test_muse_that_waits_for_a_key_is_the_current_mode_and_can_be_turned_off(vscode):
    vscode.configure({"impetus.mode": "muse"})
    vscode.open(BEFORE)
    mode = vscode.status_item("mode")
    expect(mode).to_have_text("Muse · Starts when you type")
    mode.click()
    choices = vscode.page.locator(".quick-input-list .monaco-list-row")
    expect(choices.filter(has_text="current")).to_contain_text("Muse")
    vscode.pick("Nothing happens uninvited")
    expect(mode).to_have_text("Impetus · Off")


def test_a_document_out_of_focus_pauses(vscode):
    path = vscode.open(BEFORE)
    vscode.set_mode("muse")
    vscode.open(AFTER, ".txt")
    becomes(lambda: vscode.ask("impetus.status", uri=path.as_uri())["paused"], "away")


def test_the_button_provokes_and_explains_itself_in_loki_mode_in_chinese(vscode):
    vscode.configure({"impetus.language": "zh"})
    vscode.open(CHINESE_STORY)
    button = vscode.status_item("stuck")
    expect(button).to_contain_text("我卡住了！")
    button.click()
    eventually(lambda: "> Muse 注入：" in vscode.text)
    vscode.palette("Impetus Lock: Loki Mode")
    expect(button.locator("a")).to_have_class(re.compile("disabled"))
    button.hover()
    vscode.page.get_by_text("Loki 模式不支持手动触发").wait_for()


def test_the_servers_code_actions_come_when_asked_for(vscode):
    vscode.open(BEFORE)
    vscode.press("Control+Period")
    vscode.page.locator(".action-widget").get_by_text("I'm stuck!").wait_for()
    vscode.press("Enter")
    eventually(lambda: lock_lines(vscode.text))


@pytest.mark.parametrize("is_by_hover", [False, True])
def test_a_provocation_is_swapped_and_undo_leaves_the_new_one(vscode, is_by_hover):
    vscode.open(LOCKED_STORY)
    vscode.select(len(LOCKED_STORY))
    vscode.type("More")
    if is_by_hover:
        vscode.page.locator(".view-line").get_by_text("lighthouse").first.hover()
        vscode.page.locator(".monaco-hover").get_by_text("Swap for another").click()
    else:
        vscode.palette("Impetus Lock: Swap the Latest Provocation")
    eventually(lambda: LOCK not in vscode.text)
    vscode.settle()
    swapped = LOCKED_STORY.replace(LOCK, *lock_lines(vscode.text))
    vscode.type(".")
    becomes(lambda: vscode.text, f"{swapped}More.")
    vscode.press(*["Control+z"] * 3)
    becomes(lambda: vscode.text, swapped)


def test_the_cast_is_corrected_from_a_list(vscode):
    book = vscode.open(CAST_STORY).with_name("book.toml")
    try:
        vscode.palette("Impetus Lock: Show the Cast")
        vscode.pick("Toby")
        vscode.pick("Another name for Tobias")
        joined = vscode.page.locator(".quick-input-list").get_by_text("Tobias · Toby")
        joined.wait_for()
        vscode.pick("Marta")
        vscode.pick("Not a person")
        written = 'characters = [["Tobias", "Toby"]]\nnotPeople = ["Marta"]\n'
        becomes(book.read_text, written)
        joined.wait_for()
        vscode.press("Escape")
    finally:
        book.unlink(missing_ok=True)


def test_export_opens_the_text_without_locks_and_release_removes_them(vscode):
    vscode.open(LOCKED_STORY)
    vscode.palette("Impetus Lock: Export Without Locks")
    becomes(lambda: vscode.text, f"{BEFORE}\n\n{AFTER}\n")
    vscode.open(LOCKED_STORY)
    vscode.palette("Impetus Lock: Release All Locks")
    vscode.page.get_by_role("button", name="Release", exact=True).click()
    becomes(lambda: vscode.text, f"{BEFORE}\n\n{AFTER}\n")


def test_history_says_what_happened_when_and_to_which_words(vscode):
    rows = vscode.page.locator(".quick-input-list .monaco-list-row")
    vscode.open(LOCKED_STORY)
    vscode.ask("impetus.release")
    becomes(lambda: lock_lines(vscode.text), [])
    vscode.palette("Impetus Lock: Show History")
    expect(rows).to_have_text([re.compile(r"^Muse: The lighthouse keeper is lying\.Released · ")])
    vscode.pick("lighthouse")
    vscode.pick("Put the lock back")
    becomes(lambda: vscode.text, LOCKED_STORY)

    vscode.configure({"impetus.language": "zh"})
    with closing(sqlite3.connect(Home.at(vscode.root / "home").store)) as store, store:
        earlier = timestamp(time.time() - 3.5 * 3600)
        store.execute("UPDATE records SET issued_at = ? WHERE action = 'release'", [earlier])
    vscode.palette("Impetus Lock: Show History")
    expect(rows).to_contain_text([" · 3小时前 · 已放回文中"])
    vscode.pick("lighthouse")
    expect(rows).to_have_text([re.compile("^复制文字")])


def test_a_message_about_the_provider_leads_to_its_settings_in_the_remote_tab(vscode):
    vscode.open(BEFORE)
    vscode.configure({"impetus.provider.baseUrl": "nowhere"})
    advice = vscode.notification("provider.baseUrl")
    advice.get_by_role("button", name="Open the provider's settings").click()
    expect(vscode.page.locator(".settings-tabs-widget .checked")).to_contain_text("Remote")
    vscode.page.locator('.setting-item-contents[data-key="impetus.provider.kind"]').wait_for()


def test_the_prompt_can_be_read_without_sending_it(vscode):
    vscode.open(BEFORE)
    with ModelServer() as model:
        use_provider(vscode, model)
        vscode.palette("Impetus Lock: Show What a Model Would Be Sent")
        vscode.tab("Prompt.txt").wait_for()
        eventually(lambda: BEFORE in vscode.text != BEFORE)
        assert model.calls == []


def test_config_toml_counts_until_the_writer_sets_the_same_thing(vscode):
    vscode.open(BEFORE)
    config = vscode.root / "home" / "config.toml"
    config.write_text("muse.stuckSeconds = 5000")
    vscode.set_mode("muse")
    eventually(lambda: vscode.status["stuckInSeconds"] > 4000)
    vscode.configure({"impetus.muse.stuckSeconds": 900})
    eventually(lambda: vscode.status["stuckInSeconds"] <= 900)
    vscode.configure({"impetus.muse.stuckSeconds": None})
    eventually(lambda: vscode.status["stuckInSeconds"] > 4000)
    config.unlink()


def test_the_stored_key_reaches_the_provider_and_offline_lasts_until_retry(vscode):
    vscode.open(BEFORE)
    with ModelServer(fails(401)) as model:
        use_provider(vscode, model)
        without_key = vscode.server
        vscode.palette("Impetus Lock: Set the API Key")
        vscode.page.locator(".quick-input-box input[type=password]").fill("sesame")
        vscode.page.keyboard.press("Enter")
        eventually(lambda: not without_key.is_running())
        vscode.configure({"impetus.muse.stuckSeconds": 0.2})
        vscode.set_mode("muse")
        notice = vscode.status_item("offline")
        expect(notice).to_contain_text("Offline: Retry")
        assert model.calls[0].headers["authorization"] == "Bearer sesame"
        assert "sesame" not in (vscode.root / "data/User/settings.json").read_text()

        vscode.configure({"impetus.awayAfter": 1})
        model.script(says({"content": "Marta hears her own name from the cellar."}))
        notice.click()
        expect(notice).to_be_hidden()
        eventually(lambda: "from the cellar" in vscode.text)


def test_the_walkthrough_ends_with_a_provocation(vscode):
    def is_open():
        # VS Code reads extensions' walkthroughs only after the first request for one.
        vscode.reset()
        vscode.command("workbench.action.openWalkthrough", "impetus-lock.impetus-lock#start")
        return vscode.page.locator(".getting-started-step", has_text="Invite Muse").count()

    eventually(is_open)
    for step, button in {
        "Open a page": "Open a practice page",
        "Invite Muse": "Turn Muse on",
        "Get your first provocation": "I'm stuck!",
    }.items():
        item = vscode.page.locator(".getting-started-step", has_text=step)
        if "expanded" not in item.get_attribute("class"):
            item.click()
        item.locator(".monaco-button", has_text=button).click()
        vscode.page.locator(".view-line", has_text="Practice").wait_for()
    # The focus may be on either side.
    vscode.page.locator(".view-line", has_text="Muse:").wait_for()
