import time

import anyio

from impetus_lock.remote.loading import Loaded


async def test_clients_are_built_once_and_never_two_at_a_time():
    events = []

    def build():
        events.append("begin")
        time.sleep(0.05)
        events.append("end")
        return object()

    async with anyio.create_task_group() as tasks:
        for loaded in [Loaded(build), Loaded(build)] * 2:
            tasks.start_soon(loaded.get)
    assert events == ["begin", "end"] * 2
