"""The server's measures. Each takes the manuscript, without locks, and yields rows.

Samples of ours and of the reference alternate, so that a change in load falls on both.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from statistics import median

from tests.bench.client import BASELINE, OURS, Client
from tests.bench.manuscript import with_locks
from tests.bench.report import Row, in_turn, p95
from tests.support.wire import Json

_STARTS = 15
_MEMORY_SAMPLES = 3
_BURSTS = 11
_BURST = " She put the lamp down and listened at the door." * 4
_REPAIRS = 200
_PROVOCATIONS = 40


def start_up(manuscript: str) -> Iterator[Row]:
    def milliseconds(command: Sequence[str]) -> float:
        with closing(Client(command)) as client:
            return client.seconds_to_start * 1000

    ours, baseline = in_turn(_STARTS, lambda: milliseconds(OURS), lambda: milliseconds(BASELINE))
    yield Row("Start to `initialize` reply", "ms", median(ours), 1.2, median(baseline))


def memory(manuscript: str) -> Iterator[Row]:
    def megabytes(command: Sequence[str]) -> float:
        with serving(command, with_locks(manuscript)) as client:
            client.wait_for_rest()
            return client.resident_bytes() / 1e6

    ours, baseline = in_turn(_MEMORY_SAMPLES, lambda: megabytes(OURS), lambda: megabytes(BASELINE))
    yield Row("Memory with the document open, mode off", "MB", median(ours), 1.4, median(baseline))


def keystrokes(manuscript: str) -> Iterator[Row]:
    text, long_text = with_locks(manuscript), with_locks("\n\n".join([manuscript] * 10))
    with (
        serving(OURS, text) as ours,
        serving(OURS, long_text) as ours_long,
        serving(BASELINE, text) as baseline,
    ):
        for client in (ours, ours_long):
            client.command("impetus.setMode", mode="muse")
            client.time_stuck()
            client.wait_for_rest()
        for place, depth in (("at the end", 1), ("in the middle", 0.5)):
            typist = Typist.at(ours, text, depth)
            typists = [
                typist,
                typist.at_same_words(text, ours_long, long_text, depth),
                Typist.at(baseline, text, depth),
            ]
            samples = in_turn(_BURSTS, *(typist.milliseconds_per_key for typist in typists))
            cost, long_cost, baseline_cost = map(median, samples)
            yield Row(f"Keystroke {place}, Muse and a goal on", "ms", cost, 0.05, baseline_cost)
            yield Row("The same at ten times the size, to ours above", "ms", long_cost, 2, cost)


def repairs(manuscript: str) -> Iterator[Row]:
    text = with_locks(manuscript)
    with serving(OURS, text) as ours, serving(BASELINE, text) as baseline:
        lines = [lock["range"]["start"]["line"] for lock in ours.command("impetus.status")["locks"]]
        damage = [_change(lines[i % len(lines)], 10, 15, "") for i in range(_REPAIRS + 1)]
        to_ours, to_baseline = iter(damage), iter(damage)
        repair, reply = in_turn(
            _REPAIRS,
            lambda: ours.time_repair(next(to_ours)) * 1000,
            lambda: baseline.time_changes([next(to_baseline)]) * 1000,
        )
    yield Row("Broken lock to repair, to change-to-reply, p95", "ms", p95(repair), 1, p95(reply))


def stuck(manuscript: str) -> Iterator[Row]:
    text = with_locks(manuscript)
    with serving(OURS, text) as ours, serving(BASELINE, text) as baseline:
        ours.command("impetus.setMode", mode="muse")
        typist, other = Typist.at(ours, text, 0.5), Typist.at(baseline, text, 0.5)

        def to_edit() -> float:
            # New words each time, so that nothing cached about the text can be reused whole.
            typist.milliseconds_per_key()
            return ours.time_stuck() * 1000

        def to_reply() -> float:
            return baseline.time_changes([_change(other.line, 0, 0, "x")]) * 1000

        # The book is read in the background, in the language at the cursor.
        cold, cold_reply = in_turn(_PROVOCATIONS, to_edit, to_reply)
        ours.wait_for_rest()
        warm, reply = in_turn(_PROVOCATIONS, to_edit, to_reply)
    yield Row(
        '"I\'m stuck" to edit, offline, to change-to-reply, p95', "ms", p95(warm), 4, p95(reply)
    )
    yield Row("The same while the book is first being read", "ms", p95(cold), None, p95(cold_reply))


MEASURES = (keystrokes, repairs, start_up, memory, stuck)


@dataclass
class Typist:
    client: Client
    line: int
    column: int

    @classmethod
    def at(cls, client: Client, text: str, depth: float) -> "Typist":
        """At the end of the line of prose that lies this share of the way down the text."""
        lines = text.split("\n")
        prose = [number for number, line in enumerate(lines) if re.match(r"[^>#\s]", line)]
        line = prose[round((len(prose) - 1) * depth)]
        return cls(client, line, len(lines[line].encode("utf-16-le")) // 2)

    def at_same_words(self, text: str, client: Client, other: str, depth: float) -> "Typist":
        """At a copy of this line in another text, since a key's cost depends on its line."""
        words = text.split("\n")[self.line]
        copies = [number for number, line in enumerate(other.split("\n")) if line == words]
        return Typist(client, copies[round((len(copies) - 1) * depth)], self.column)

    def milliseconds_per_key(self) -> float:
        return self.seconds_for(_BURST) * 1000 / len(_BURST)

    def seconds_for(self, text: str) -> float:
        keys = [_change(self.line, at, at, key) for at, key in enumerate(text, self.column)]
        self.column += len(keys)
        return self.client.time_changes(keys)


@contextmanager
def serving(command: Sequence[str], text: str) -> Iterator[Client]:
    with closing(Client(command)) as client:
        client.open(text)
        if command == OURS and not client.command("impetus.status")["goal"]:
            goal = {"title": "A long day", "words": 50_000, "start": True}
            assert client.command("impetus.run", intent="new_goal", payload=goal)["executed"]
        yield client


def _change(line: int, start: int, end: int, text: str) -> Json:
    edges = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
    return {"range": edges, "text": text}
