"""What the plugin adds to a keystroke, beside Neovim's own client on a do-nothing server.

The figure is Neovim's processor time, so it includes what timers do between keys. Highlighting
is off on both sides: on a book it costs far more than either, and would hide the difference.
"""

import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.client import BASELINE
from tests.bench.manuscript import LOCK_COUNT, with_locks
from tests.bench.report import Row

_BURSTS = 15
_BURST = " She put the lamp down and listened."
_KEYS_PER_SECOND = 15
_UNHIGHLIGHTED = "syntax off | filetype plugin off"
_CPU_MILLISECONDS = """
local usage = vim.uv.getrusage()
return (usage.utime.sec + usage.stime.sec) * 1e3 + (usage.utime.usec + usage.stime.usec) / 1e3
"""


def neovim(manuscript: str) -> Iterator[Row]:
    if not shutil.which("nvim"):
        print("nvim is not installed, so the plugin is not measured", file=sys.stderr)
        return
    from tests.neovim.driver import Neovim, embed, leave, until

    text = with_locks(manuscript) + "\n"
    with TemporaryDirectory() as folder, ExitStack() as running:
        ours = running.enter_context(closing(Neovim(Path(folder))))
        ours.api.command(_UNHIGHLIGHTED)
        ours.open(text)
        ours.press("G:Impetus muse | Impetus stuck<CR>")
        ours.until(lambda: len(ours.status()["locks"]) > LOCK_COUNT)
        ours.press(":silent write<CR>")

        baseline = embed("-n", "--cmd", _UNHIGHLIGHTED, str(ours.path))
        running.callback(leave, baseline)
        baseline.exec_lua("vim.lsp.start({ name = 'baseline', cmd = ... })", BASELINE)
        until(lambda: baseline.exec_lua("return #vim.lsp.get_clients({ bufnr = 0 })"))

        lines = text.split("\n")
        prose = [number for number, line in enumerate(lines, 1) if re.match(r"[^>#\s]", line)]
        places = {"in the middle": prose[len(prose) // 2], "in answer to a lock": "$"}
        for place, line in places.items():
            editors = (ours.api, baseline)
            for editor in editors:
                editor.input(f"<Esc>:{line}<CR>A")
            # The first round warms caches, and is dropped.
            rounds = [_milliseconds_per_key(editors) for _ in range(_BURSTS + 1)][1:]
            cost, reference = map(median, zip(*rounds, strict=True))
            yield Row(f"Neovim's time for a keystroke {place}", "ms", cost, 1.2, reference)
        ours.settle()
        assert ours.api.current.buffer[:] == baseline.current.buffer[:]


def _milliseconds_per_key(editors) -> list[float]:
    """Both take the same keys at the same time, so that a change in load falls on both."""
    before = [editor.exec_lua(_CPU_MILLISECONDS) for editor in editors]
    for count, key in enumerate(_BURST):
        # Whichever goes first finds the processor cold, and pays half as much again.
        for editor in editors[:: 1 if count % 2 else -1]:
            editor.input(key)
        time.sleep(1 / _KEYS_PER_SECOND)
    return [
        (editor.exec_lua(_CPU_MILLISECONDS) - start) / len(_BURST)
        for editor, start in zip(editors, before, strict=True)
    ]


MEASURES = (neovim,)
