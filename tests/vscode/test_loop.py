"""The Loop view, Loop's commands, honest counts and push-to-talk."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.speech import virtual_microphone
from tests.support.story import BEFORE, LOCK
from tests.support.waiting import PATIENCE, becomes, eventually

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE * 1000)

LISTEN = "heard = []; addEventListener('telos:loop-command', ({ detail }) => heard.push(detail))"
BREATHING = "(light) => light.getAnimations().map(({ effect }) => effect.getTiming().duration)"
THEMES = {
    "Dark Modern": "vscode-dark",
    "Default High Contrast": "vscode-high-contrast",
    "Default High Contrast Light": "vscode-high-contrast-light",
    "Light Modern": "vscode-light",
}


def set_goal(vscode, title):
    vscode.ask("impetus.run", intent="new_goal", payload={"title": title})
    vscode.status_item("loop").wait_for()


def restart_with(vscode, **environment):
    vscode.evaluate("Object.assign(process.env, environment)", environment=environment)
    vscode.command("impetusLock.restart")


@pytest.fixture(scope="module", autouse=True)
def _environment_is_restored(shared_window):
    before = shared_window.evaluate("return { ...process.env }")
    yield
    shared_window.evaluate("for (const name in process.env) delete process.env[name]")
    restart_with(shared_window, **before)


@pytest.fixture(autouse=True)
def _empty_store(vscode, impetus_home):
    """The command line, run from a test, shares it."""
    vscode.open("")
    restart_with(vscode, IMPETUS_HOME=os.environ["IMPETUS_HOME"])
    vscode.reset()


@pytest.fixture
def view(vscode):
    vscode.open(BEFORE)
    vscode.page.get_by_role("tab", name="Loop").click()
    frame = vscode.webview("main > :not([hidden]) .band-button")
    yield frame
    vscode.command("workbench.view.explorer")


def test_the_button_takes_real_presses_by_pointer_and_by_key(vscode, view, tmp_path):
    button, state, light = (view.locator(name) for name in (".band-button", ".state", ".light"))
    view.evaluate(LISTEN)
    button.click()
    vscode.answer("Your next goal", "The duel, 900 words")
    expect(view.locator("h3")).to_contain_text("0/900 words")
    expect(state).to_have_text("Ready")
    assert light.evaluate(BREATHING) == []

    button.click()
    expect(state).to_have_text("In focus")
    expect(light).to_have_attribute("data-tone", "green")
    assert light.evaluate(BREATHING) == [1100]
    button.dblclick()
    expect(view.locator(".steps .micro")).to_have_count(3)
    vscode.page.keyboard.type(" On ")
    becomes(lambda: " On " in vscode.text, True)
    expect(view.locator(".steps .done")).to_have_count(0)
    button.focus()
    vscode.page.keyboard.press("Enter")
    expect(view.locator(".steps .done")).to_have_count(1)
    vscode.page.keyboard.down("Space")
    vscode.page.keyboard.down("Space")  # The key repeats.
    expect(state).to_have_text("Ready")
    vscode.page.keyboard.up("Space")

    heard = view.evaluate("heard")
    assert [each["tone"] for each in heard] == ["green", "green", "warm", "green", "warm"]
    assert all({"pattern", "message", "at", "priority"} <= set(each) for each in heard)
    expect(view.locator(".stream")).to_contain_text("Button: Long press")
    view.get_by_role("button", name="Play", exact=True).click()
    expect(view.locator(".stream [aria-current]")).to_have_count(1)
    vscode.page.screenshot(path=tmp_path / "replay.png")
    view.get_by_role("button", name="Stop", exact=True).click()
    expect(view.locator(".stream [aria-current]")).to_have_count(0)
    assert view.evaluate("heard") == heard

    view.get_by_role("button", name="Start this step").dblclick(delay=150)
    expect(state).to_have_text("In focus")
    button.click()
    expect(view.locator(".stream li").first).to_contain_text("Button: Complete this step")
    expect(view.locator(".steps .done")).to_have_count(2)


def test_a_goal_is_corrected_in_the_view_and_each_click_returns_the_keyboard(
    vscode, view, tmp_path
):
    def types_after(click, state, words):
        click()
        # Keys can overtake a webview's message by a few milliseconds, and miss a reopened goal.
        expect(view.locator(".state")).to_have_text(state)
        vscode.page.locator(".editor-group-container .monaco-editor.focused").wait_for()
        vscode.page.keyboard.type(words)
        eventually(lambda: words in vscode.text)

    set_goal(vscode, "The dule, 90 words")
    view.get_by_role("button", name="Rename").click()
    vscode.answer("new title", "The duel, 300 words")
    expect(view.locator("h3")).to_contain_text("0/300 words")
    types_after(
        view.get_by_role("button", name="Start this step").click, "In focus", " Swords out "
    )
    types_after(view.locator("h3").click, "In focus", " at dawn ")
    view.locator(".band-button").click()
    types_after(view.get_by_role("button", name="Reopen").click, "Ready", " again ")
    set_goal(vscode, "Ten-minute Loki sprint")
    expect(view.get_by_role("timer")).to_contain_text("9:5")
    expect(vscode.status_item("loop")).to_contain_text("9:")
    vscode.page.screenshot(path=tmp_path / "sprint.png")
    view.get_by_role("button", name="Drop: Ten").click()
    expect(view.locator("h3")).to_contain_text("5/300 words")


def test_a_goal_from_the_command_line_stays_text_in_every_theme(vscode, view, tmp_path):
    title = "<b>第三章</b> <img src=x>"
    vscode.configure({"impetus.language": "zh"})
    vscode.page.set_viewport_size({"width": 1100, "height": 1000})
    steps = ["--step", "<i>开场</i> 10 字", "--step", "决斗 20 字", "--step", "收尾"]
    add = ["goal", "add", title, "--words", "100", "--start", *steps]
    subprocess.run([sys.executable, "-m", "impetus_lock", *add], check=True)
    expect(view.locator("h3 .title")).to_have_text(title)
    vscode.command("workbench.action.focusActiveEditorGroup")
    vscode.type("他推开了那扇门，外面正下着雨")
    expect(view.locator(".steps .done")).to_contain_text("<i>开场</i>")
    expect(view.locator(".steps [aria-current]")).to_contain_text(re.compile(r"决斗.*3/20 字"))
    expect(view.locator(".chart li")).to_have_count(7)
    eventually(lambda: view.locator(".bar").last.bounding_box()["height"] > 50)
    assert view.locator("main :is(b, i, img)").count() == 0
    with pytest.raises(Exception, match="TrustedHTML"):
        view.evaluate("document.createElement('p').innerHTML = '<b></b>'")

    view.get_by_role("button", name="呼吸一刻").click()
    expect(view.locator(".cue")).to_have_text(re.compile("[吸呼]气"))
    expect(view.locator(".light")).to_have_attribute("data-tone", "warm")
    for theme, kind in THEMES.items():
        vscode.configure({"workbench.colorTheme": theme})
        expect(view.locator("body")).to_have_attribute("data-vscode-theme-kind", kind)
        vscode.page.screenshot(path=tmp_path / f"{kind}.png")
    vscode.page.emulate_media(reduced_motion="reduce")
    becomes(lambda: view.locator(".light").evaluate(BREATHING), [])
    vscode.page.set_viewport_size({"width": 1100, "height": 700})


def test_the_palette_runs_loop_with_the_view_closed(vscode):
    vscode.palette("Impetus Lock: New Goal")
    vscode.answer("Your next goal", "Letter $(zap), 10 words")
    expect(vscode.status_item("loop")).to_contain_text("$(zap)")
    vscode.palette("Impetus Lock: End Focus")
    vscode.notification("no focus to end").wait_for()
    vscode.open("")
    vscode.type("Dear old friend, I am in the city until next May. ")
    expect(vscode.status_item("loop")).to_contain_text("✓")
    vscode.notification("Goal reached: Letter").wait_for()
    vscode.palette("Impetus Lock: Weekly Report")
    vscode.webview(".markdown-body h1")


def test_a_later_report_is_up_to_date(vscode):
    for words in (2, 4, 6):
        vscode.open("")
        vscode.type("Dear friend. ")
        expect(vscode.status_item("mode")).to_have_attribute("aria-label", re.compile("Words: 2"))
        vscode.palette("Impetus Lock: Weekly Report")
        report = vscode.webview(".markdown-body h1").locator("body")
        expect(report).to_contain_text(f"you added {words} words")
        vscode.reset()


def test_a_short_paste_counts_for_nothing_and_is_safe_for_locks_and_undo(vscode):
    text = f"Two words\n\n{LOCK}\n\n"
    vscode.open(text)
    set_goal(vscode, "Pastes, 500 words")
    vscode.select((0, 9))
    vscode.press("Control+C", "Control+End", "Control+V")
    becomes(lambda: vscode.text, f"{text}Two words")
    vscode.type(" and three typed")
    eventually(lambda: vscode.status["goal"]["written"] >= 3)
    vscode.ask("impetus.run", intent="start")  # Every word is in the store before a command runs.
    assert vscode.status["goal"]["written"] == 3

    before = vscode.text
    vscode.select((0, text.index(LOCK) + 12))
    vscode.page.evaluate("navigator.clipboard.writeText('Kept')")
    vscode.press("Control+V")
    becomes(lambda: vscode.text, before.replace("Two words", "Kept", 1))
    eventually(lambda: vscode.status["serverUndo"])
    vscode.settle()
    vscode.press("Control+Z")
    becomes(lambda: vscode.text, before)


def test_one_key_runs_a_spoken_command_in_mid_sentence(vscode, voice):
    key, status = "Control+Shift+Alt+Space", vscode.status_item("voice")
    vscode.open("")
    set_goal(vscode, "The duel")
    vscode.press(key)
    vscode.notification("voice.enabled").wait_for()
    with virtual_microphone() as room:
        vscode.configure({f"impetus.voice.{name}": value for name, value in voice.items()})
        # With no ALSA devices, it can never fall back on a real microphone.
        restart_with(vscode, PULSE_SERVER=room.address, ALSA_CONFIG_PATH=os.devnull)
        vscode.type("They met")
        vscode.press(key)
        expect(status).to_contain_text("Listening…")
        room.say("Start now")
        expect(vscode.status_item("loop")).to_contain_text("● The duel")

        vscode.type(" at dawn.")
        vscode.press(key)
        expect(status).to_contain_text("Listening…")
        vscode.press("Escape")
        expect(status).to_be_hidden()
        eventually(lambda: not room.is_recorded)
        assert vscode.text == "They met at dawn."
