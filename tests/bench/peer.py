"""marksman, another language server for Markdown, beside ours. It has no target to meet."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.client import OURS, Client
from tests.bench.manuscript import with_locks
from tests.bench.report import Row

_ROUNDS = 3
_KEYS = 10


def marksman(manuscript: str) -> Iterator[Row]:
    if not (program := shutil.which("marksman")):
        print("skipped: marksman is not installed", file=sys.stderr)
        return
    text = with_locks(manuscript)
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / ".marksman.toml").write_text('[core]\ntext_sync = "incremental"\n')
        commands = (OURS, (program, "server", "--verbose=0"))
        rounds = [[_sample(command, folder, text) for command in commands] for _ in range(_ROUNDS)]
    ours, theirs = (map(median, zip(*side, strict=True)) for side in zip(*rounds, strict=True))
    names = [("Start", "ms"), ("Memory with the document open", "MB"), ("Keystroke", "ms")]
    for (measure, unit), figure, reference in zip(names, ours, theirs, strict=True):
        yield Row(f"{measure}, to marksman", unit, figure, None, reference)


def _sample(command: tuple[str, ...], folder: Path, text: str) -> tuple[float, float, float]:
    with closing(Client(command, folder)) as client:
        client.open(text)
        client.wait_for_rest()
        megabytes = client.resident_bytes() / 1e6
        end = {"line": text.count("\n"), "character": 0}
        keys = [{"range": {"start": end, "end": end}, "text": "a"}] * _KEYS
        return client.seconds_to_start * 1000, megabytes, client.time_changes(keys) * 1000 / _KEYS


MEASURES = (marksman,)
