"""The writing room's measures, in Chromium."""

import os
import random
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial, wraps
from pathlib import Path
from statistics import median

import tomli_w
from playwright.sync_api import BrowserContext, Page

from clients.room.build import deno
from tests.bench.client import BASELINE, Client
from tests.bench.manuscript import with_locks
from tests.bench.report import FRAME_MS_AT_30_FPS, Row, in_turn, p95
from tests.room.support import CLIENT, RoomProcess, Tab
from tests.support.browser import chromium
from tests.support.story import quick_loki

_STARTS = 9
_BURSTS = 11
_BURST = " She put the lamp down and listened at the door."
_EFFECT_SAMPLES = 5

_BARE_EDITOR = """
import { history, standardKeymap } from "@codemirror/commands";
import { EditorView, keymap } from "@codemirror/view";
const extensions = [history(), keymap.of(standardKeymap), EditorView.lineWrapping];
globalThis.edit = (doc) => new EditorView({ doc, extensions, parent: document.body });
"""
_BARE_PAGE = (
    '<!doctype html><meta charset="utf-8"><script src="bare.js"></script>'
    "<style>body { margin: 0 } .cm-editor { height: 100vh }</style><body>"
)
# A message that is posted during a frame's callbacks arrives once that frame has been painted.
_TIME_KEYS = """() => {
  window.keyTimes = [];
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => keyTimes.push(performance.now() - timeStamp);
    port2.postMessage(null);
  }), true);
}"""
_TIME_FRAMES = """() => {
  window.frameTimes = {};
  document.addEventListener("animationstart", ({ animationName, target }) => {
    const [animation] = target.getAnimations();
    const length = 1000 * parseFloat(getComputedStyle(target).animationDuration);
    let frames = 0;
    (function count() {
      if (animation?.playState !== "running" || !target.isConnected)
        return void (frameTimes[animationName] = length / Math.max(1, frames));
      frames += 1;
      requestAnimationFrame(count);
    })();
  });
}"""
_APPEARANCE = """(selector) => new Promise(function look(done) {
  document.querySelector(selector) ? done() : setTimeout(look, 10, done);
})"""
_PUT_CURSOR = """(share) => {
  const { view } = document.querySelector(".cm-content").cmTile.root;
  const { doc } = view.state;
  let line = doc.lineAt(Math.floor(doc.length * share));
  while (line.length < 40 || line.text.includes("<!--")) line = doc.line(line.number - 1);
  view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
  view.focus();
}"""

Measure = Callable[[BrowserContext, Path], Iterator[Row]]


def _in_browser(measure: Measure) -> Callable[[str], Iterator[Row]]:
    """Hands the measure a browser, and the manuscript with its locks as a file."""

    @wraps(measure)
    def on_manuscript(manuscript: str) -> Iterator[Row]:
        if not shutil.which("chromium"):
            print("skipped: chromium not installed", file=sys.stderr)
            return
        chapter = Path(os.environ["IMPETUS_HOME"], "book.md")
        chapter.write_text(with_locks(manuscript), encoding="utf-8")
        _configure({})
        with chromium() as browser:
            yield from measure(browser.new_context(locale="en-US"), chapter)

    return on_manuscript


@_in_browser
def room_start(context: BrowserContext, chapter: Path) -> Iterator[Row]:
    def until(selector: str) -> float:
        with context.new_page() as page:
            started = time.perf_counter()
            with RoomProcess(chapter) as room:
                page.goto(room.address, wait_until="commit")
                page.evaluate(_APPEARANCE, selector)
                return (time.perf_counter() - started) * 1000

    def baseline() -> float:
        with closing(Client(BASELINE)) as client:
            return client.seconds_to_start * 1000

    samplers = (partial(until, ".cm-content:focus"), partial(until, ".words:not(:empty)"), baseline)
    keys, muse, reference = map(median, in_turn(_STARTS, *samplers))
    yield Row("Room: command to a page that takes keys", "ms", keys, 4, reference)
    yield Row("Room: command to the server's first status", "ms", muse, None, reference)


@_in_browser
def room_keys(context: BrowserContext, chapter: Path) -> Iterator[Row]:
    with _tab(context, chapter) as tab:
        pages, chance = (tab.page, _bare_editor(context, chapter)), random.Random(0)
        for page in pages:
            page.evaluate(_TIME_KEYS)
        for place, share in (("at the end", 1), ("in the middle", 0.25)):
            for page in pages:
                page.evaluate(_PUT_CURSOR, share)
            bursts = in_turn(_BURSTS, *(partial(_key_times, page, chance) for page in pages))
            ours, bare = (p95([each for burst in side for each in burst]) for side in bursts)
            yield Row(f"Room: key to paint {place}, p95", "ms", ours, 1.2, bare)


@_in_browser
def room_effects(context: BrowserContext, chapter: Path) -> Iterator[Row]:
    _configure(quick_loki(1))
    with _tab(context, chapter) as tab:
        tab.page.evaluate(_TIME_FRAMES)
        tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        samples = [_frame_times(tab) for _ in range(_EFFECT_SAMPLES)]
    for name in samples[0]:
        figure = median(sample[name] for sample in samples)
        yield Row(f"Room: {name} frame, CPU throttled 4x", "ms", figure, FRAME_MS_AT_30_FPS)


def _configure(settings: dict) -> None:
    """Muse is on, but does not interrupt."""
    settings = {"dareChance": 0, "muse": {"stuckSeconds": 3600}} | settings
    Path(os.environ["IMPETUS_HOME"], "config.toml").write_text(tomli_w.dumps(settings))


@contextmanager
def _tab(context: BrowserContext, chapter: Path) -> Iterator[Tab]:
    with RoomProcess(chapter) as room:
        yield Tab(context, room.address).ready()


def _bare_editor(context: BrowserContext, chapter: Path) -> Page:
    """The same CodeMirror with undo, the standard keys and line wrapping, and no server."""
    folder = chapter.parent
    (folder / "bare.ts").write_text(_BARE_EDITOR)
    (folder / "bare.html").write_text(_BARE_PAGE)
    (folder / "node_modules").symlink_to(CLIENT / "node_modules")
    shutil.copy(CLIENT / "package.json", folder)
    deno(folder, "bundle", "--platform=browser", "--minify", "-o=bare.js", "bare.ts")
    page = context.new_page()
    page.goto((folder / "bare.html").as_uri())
    page.evaluate("(text) => void edit(text)", chapter.read_text(encoding="utf-8"))
    return page


def _key_times(page: Page, chance: random.Random) -> list[float]:
    """About twelve keys a second, unevenly, so that they do not keep step with the frames."""
    page.bring_to_front()
    page.wait_for_timeout(500)
    for key in _BURST:
        page.keyboard.press(key)
        page.wait_for_timeout(chance.uniform(40, 110))
    page.wait_for_timeout(1000)
    return page.evaluate("keyTimes.splice(0)")


def _frame_times(tab: Tab) -> dict[str, float]:
    """Plays each effect once. A frame's time is the effect's length over the frames drawn."""

    def played(name: str, cause: Callable[[], None]) -> float:
        tab.page.evaluate("frameTimes = {}")
        cause()
        while not (times := tab.page.evaluate("frameTimes")).get(name):
            tab.page.wait_for_timeout(200)
        return times[name]

    tab.commit("One sentence stays here. Another is for Loki. ")
    fade = played("fade", lambda: tab.click("Loki"))
    tab.click("Muse")
    tab.press("Control+End", "Enter", "Enter")
    glitch = played("glitch", lambda: tab.press("Control+Enter"))
    shake = played("shake", lambda: tab.press("Backspace"))
    return {"glitch": glitch, "shake": shake, "fade": fade}


MEASURES = (room_start, room_keys, room_effects)
