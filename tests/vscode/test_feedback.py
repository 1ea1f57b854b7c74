"""How locks look, move and sound."""

import re

import pytest

from tests.support.story import BEFORE, LAST_SENTENCE, LOCK, OTHER_LOCK, STORY
from tests.support.waiting import becomes, eventually
from tests.vscode.support.motion import Motions
from tests.vscode.support.scenes import loki

pytestmark = pytest.mark.slow

BANDS = """() => [...document.querySelectorAll(".view-overlays .cdr")]
    .map((band) => getComputedStyle(band))
    .filter((style) => style.borderLeftWidth === "2px")
    .map((style) => [style.backgroundColor, style.borderLeftColor, style.borderLeftStyle])"""
VISIBLE_TEXT = """() => [...document.querySelectorAll(".view-line span span")]
    .filter((span) => span.offsetWidth).map((span) => span.textContent).join("")"""
LABELS = """() => [...document.querySelectorAll(".view-line span span")]
    .map((span) => span.textContent + getComputedStyle(span, "::after").content).join()"""
ROOM_BESIDE_EDGE = """() => [...document.querySelectorAll(".view-overlays .cdr")]
    .filter((band) => getComputedStyle(band).borderLeftWidth === "2px")
    .map((band) => band.getBoundingClientRect())
    .map((band) => [...document.querySelectorAll(".view-line")]
        .find((row) => Math.abs(row.getBoundingClientRect().top - band.top) < 2)
        .querySelector("span span").getBoundingClientRect().left - band.left)"""
WATCH_HIGHLIGHTS = """() => {
    window.wasHighlighted = false;
    new MutationObserver(() => {
        const behind = [...document.querySelectorAll(".view-overlays .cdr")];
        wasHighlighted ||= behind.some((box) => getComputedStyle(box).borderLeftWidth === "0px");
    }).observe(document.querySelector(".view-overlays"), { childList: true, subtree: true });
}"""


def test_sources_differ_in_every_kind_of_theme_and_markers_are_hidden(vscode, tmp_path):
    vscode.open(f"{BEFORE}\n\n{LOCK}\n\nOne two three.\n\n{OTHER_LOCK}\n\n")
    borders = set()
    for theme, kind in {
        "Default Dark Modern": "vs-dark",
        "Default Light Modern": "vs",
        "Default High Contrast": "hc-black",
        "Default High Contrast Light": "hc-light",
    }.items():
        vscode.configure({"window.autoDetectColorScheme": False, "workbench.colorTheme": theme})
        vscode.page.locator(f".monaco-workbench.{kind}").wait_for()
        muse, loki = eventually(lambda: vscode.page.evaluate(BANDS))
        assert all(one != other for one, other in zip(muse, loki, strict=True))
        borders.add(muse[1])
        vscode.page.screenshot(path=tmp_path / f"{kind}.png")
    assert len(borders) == 4
    visible = vscode.page.evaluate(VISIBLE_TEXT)
    assert "lighthouse" in visible
    assert "lock:" not in visible
    assert "3/50" in vscode.page.evaluate(LABELS)


def test_a_new_lock_has_one_label_and_every_row_is_clear_of_its_edge(vscode):
    vscode.configure({"impetus.dareChance": 0})
    vscode.open(f"> Muse: {'He lies again. ' * 9}<!-- lock:wrapped -->\n\n{BEFORE}")
    vscode.provoke()
    vscode.type("One two")
    eventually(lambda: "2/" in vscode.page.evaluate(LABELS))
    assert len(re.findall(r"\d+/\d+", vscode.page.evaluate(LABELS))) == 2
    # Hints are what would show a label again.
    hints = """return vscode.commands.executeCommand(
        "vscode.executeInlayHintProvider", editor.document.uri, editor.visibleRanges[0])"""
    assert vscode.evaluate(hints) == []
    # The new lock's glitch swings it over the edge.
    eventually(lambda: min(vscode.page.evaluate(ROOM_BESIDE_EDGE)) >= 6)
    assert len(vscode.page.evaluate(ROOM_BESIDE_EDGE)) > 3


def test_glitch_shake_and_fade_are_transforms_of_the_right_length(vscode):
    vscode.open(BEFORE)
    motions = Motions(vscode.page)
    text = vscode.provoke()
    assert motions.finished(0.5)["text"].strip() in text
    vscode.press("Backspace")
    # The easing runs from a shift to the right (0) through rest (1) to the left (2).
    stops = [
        float(stop) for stop in re.findall(r"([\d.]+) [\d.]+%", motions.finished(0.3)["easing"])
    ]
    assert [stop for stop in stops if stop != 1] == [0, 2] * 3

    vscode.open(STORY)
    vscode.configure(loki(delete_chance=1))
    vscode.set_mode("loki")
    assert LAST_SENTENCE in motions.finished(0.4)["text"]


@pytest.mark.parametrize("asked_by", ["the system", "the setting"])
def test_reduced_motion_leaves_only_the_highlight(vscode, asked_by):
    vscode.open(f"{BEFORE}\n\n{LOCK}\n\n")
    if asked_by == "the system":
        vscode.page.emulate_media(reduced_motion="reduce")
    else:
        vscode.configure({"workbench.reduceMotion": "on"})
    motions = Motions(vscode.page)
    vscode.page.evaluate(WATCH_HIGHLIGHTS)
    vscode.press("Backspace")
    vscode.page.wait_for_function("wasHighlighted")
    vscode.page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )
    assert motions.all() == []


def test_a_browser_window_plays_each_sound_once_and_the_server_none(vscode):
    vscode.open(BEFORE)
    vscode.provoke()
    frame = vscode.webview("audio")
    eventually(lambda: frame.evaluate("document.getElementById('clank').ended"))
    frame.evaluate(
        "heard = []; addEventListener('playing', ({ target }) => heard.push(target.id), true)"
    )
    vscode.press("Backspace")
    becomes(lambda: frame.evaluate("heard"), ["bonk"])
    vscode.provoke()
    becomes(lambda: frame.evaluate("heard"), ["bonk", "clank"])
    assert not any("miniaudio" in region.path for region in vscode.server.memory_maps())
