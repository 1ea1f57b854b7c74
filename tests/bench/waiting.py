"""What may keep a server from answering, and what it does when left alone."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.bench.client import BASELINE, OURS, Client
from tests.bench.manuscript import with_locks
from tests.bench.report import Row
from tests.bench.server import Typist, serving

_ROUNDS = 3
_KEY_SECONDS = 0.02
_LOCKED_SECONDS = 4
_LARGE_BYTES = 28e6
_IDLE_SECONDS = 60


def locked_store(manuscript: str) -> Iterator[Row]:
    text = with_locks(manuscript)

    def slowest() -> float:
        store = Path(os.environ["IMPETUS_HOME"], "store.sqlite3")
        with serving(OURS, text) as ours, closing(sqlite3.connect(store)) as other:
            ours.command("impetus.setMode", mode="muse")
            ours.wait_for_rest()
            other.execute("BEGIN IMMEDIATE")
            end = time.monotonic() + _LOCKED_SECONDS
            return _slowest_reply(ours, text, until=lambda: time.monotonic() > end)

    yield _compared("Slowest reply while the store's write lock is held", slowest, 10, text)


def large_opening(manuscript: str) -> Iterator[Row]:
    text = with_locks(manuscript)
    large = with_locks("\n\n".join([manuscript] * round(_LARGE_BYTES / len(text.encode()))))

    def slowest() -> float:
        with serving(OURS, text) as ours:
            ours.wait_for_rest()
            sending, is_open = ours.begin_opening("untitled:large", large)
            return _slowest_reply(ours, text, until=is_open, behind=sending)

    yield _compared("Slowest reply while another document of 28 MB opens", slowest, 60, text)


def idle(manuscript: str) -> Iterator[Row]:
    with serving(OURS, with_locks(manuscript)) as ours:
        ours.wait_for_rest()
        time.sleep(10)
        before = ours.wake_ups()
        time.sleep(_IDLE_SECONDS)
        rate = (ours.wake_ups() - before) / _IDLE_SECONDS
    yield Row("Wake-ups of all threads when idle, with a goal open", "a second", rate, 1)


MEASURES = (locked_store, large_opening, idle)


def _slowest_reply(
    client: Client, text: str, until: Callable[[], bool], behind: float = 0
) -> float:
    """To a key and a hover, or to a status. The first waits ``behind`` seconds for the pipe."""
    typist, seconds = Typist.at(client, text, 0.5), []
    while not (seconds and until()):
        seconds.append(typist.seconds_for("a "[len(seconds) % 4 // 2]))
        started = time.perf_counter()
        client.command("impetus.status")
        seconds.append(time.perf_counter() - started)
        time.sleep(_KEY_SECONDS)
    return max(seconds[0] + behind, *seconds) * 1000


def _compared(measure: str, slowest: Callable[[], float], limit: float, text: str) -> Row:
    ours, replies = [], []
    with serving(BASELINE, text) as baseline:
        typist = Typist.at(baseline, text, 0.5)
        for _ in range(_ROUNDS):
            ours.append(slowest())
            replies += [typist.seconds_for("a") * 1000 for _ in range(20)]
    return Row(f"{measure}, to change-to-reply", "ms", median(ours), limit, median(replies))
