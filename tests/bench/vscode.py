"""How smoothly the extension's effects run, in code-server and Chromium."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.report import FRAME_MS_AT_30_FPS, Row
from tests.support.browser import chromium
from tests.support.story import STORY
from tests.vscode.support import extensions
from tests.vscode.support.launch import launch
from tests.vscode.support.motion import Motions
from tests.vscode.support.scenes import loki
from tests.vscode.support.window import Window

_PROGRAMS = ("npm", "code-server", "chromium")
_SAMPLES = 5
_EFFECTS = {"Glitch": 0.5, "Shake": 0.3, "Fade": 0.4}


def vscode_effects(_: str) -> Iterator[Row]:
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        print(f"skipped: {', '.join(missing)} not installed", file=sys.stderr)
        return
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        launch(browser, [extensions.package(Path(folder))]) as window,
    ):
        window.configure(loki(delete_chance=1, seconds=1))
        for rate, condition in ((1, ""), (4, ", CPU throttled 4x")):
            window.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            samples = [_frame_times(window) for _ in range(_SAMPLES)]
            for name in _EFFECTS:
                figure = median(sample[name] for sample in samples)
                yield Row(f"VS Code: {name} frame{condition}", "ms", figure, FRAME_MS_AT_30_FPS)


def _frame_times(window: Window) -> dict[str, float]:
    """Plays each effect once. A frame's time is the effect's length over the frames drawn."""
    window.open(STORY)
    motions = Motions(window.page)
    triggers = {
        "Fade": lambda: window.set_mode("loki"),
        "Glitch": lambda: (window.set_mode("off"), window.provoke()),
        "Shake": lambda: window.press("Backspace"),
    }
    times = {}
    for name, trigger in triggers.items():
        trigger()
        frames = len(motions.finished(_EFFECTS[name])["shifts"])
        times[name] = _EFFECTS[name] * 1000 / max(1, frames)
    return times


MEASURES = (vscode_effects,)
