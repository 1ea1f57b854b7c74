"""How long the writer waits for a model that takes two seconds over every answer."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from random import Random
from string import ascii_lowercase

from tests.bench.client import OURS, Client
from tests.bench.manuscript import with_locks
from tests.bench.report import Row, p95
from tests.support.model_server import Call, ModelServer, Reply, says

_MODEL_SECONDS = 2
_STUCK_SECONDS = 4
_SERVERS = 4
"""They run side by side, as each spends nearly all its time waiting."""
_TIMED_EACH = 25
_INVITED = 20


class _SlowModel:
    def __init__(self) -> None:
        self._seeds = count()
        self.answered_at = 0.0

    def __call__(self, call: Call) -> Reply:
        time.sleep(_MODEL_SECONDS)
        # Unlike every other answer, or it would be refused as a repeat.
        name = "".join(Random(next(self._seeds)).choices(ascii_lowercase, k=20)).title()
        self.answered_at = time.perf_counter()
        return says({"content": f"Bring in {name}."})


def model(manuscript: str) -> Iterator[Row]:
    text, slow = with_locks(manuscript), _SlowModel()
    with ModelServer(slow) as server, ThreadPoolExecutor(_SERVERS) as pool:
        clients = [_warm_client(server, text) for _ in range(_SERVERS)]
        server.calls.clear()
        lateness = [late for samples in pool.map(_timed, clients) for late in samples]
        calls = len(server.calls)
    yield Row("Deadline to edit sent, 2 s model, p95", "ms", p95(lateness), 100)
    yield Row("Calls to the model, to interventions", "calls", calls, 1, len(lateness))

    with ModelServer(slow) as server, closing(_warm_client(server, text)) as client:
        waits = [(client.stuck_until() - slow.answered_at) * 1000 for _ in range(_INVITED)]
    yield Row("\"I'm stuck\", model's answer to edit sent, p95", "ms", p95(waits), 100)


def _warm_client(server: ModelServer, text: str) -> Client:
    muse = {"stuckSeconds": _STUCK_SECONDS}
    client = Client(OURS, provider=server.provider(), muse=muse, awayAfter=0, language="en")
    client.open(text)
    client.stuck_until()
    client.wait_for_rest()
    return client


def _timed(client: Client) -> list[float]:
    """Muse's timer starts again when the editor reports its last edit."""
    with closing(client):
        since, lateness = time.perf_counter(), []
        client.command("impetus.setMode", mode="muse")
        for _ in range(_TIMED_EACH):
            sent_at = client.take_edit()
            lateness.append((sent_at - since - _STUCK_SECONDS) * 1000)
            since = sent_at
        return lateness


MEASURES = (model,)
