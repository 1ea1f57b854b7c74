"""When a server next looks outside: often while anything is going on, and seldom when idle."""

import asyncio
import os
from contextlib import suppress

_BUSY_SECONDS = 0.2
_IDLE_SECONDS = 6.0
"""For what wakes nobody, such as a ``config.toml`` saved by hand. Well short of a system sleep."""
_IDLE_SECONDS_WITHOUT_PIPE = 1.0


class PollSchedule:
    def __init__(self, pipe: int | None) -> None:
        """Other processes write to ``pipe`` when they have left something."""
        self._pipe = pipe
        self._loop = asyncio.get_running_loop()
        self._due = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._earliest = 0.0
        self._is_woken = False
        if pipe is not None:
            self._loop.add_reader(pipe, self._read, pipe)

    def wake(self) -> None:
        """Something has happened, so the next look comes soon. It is called for every key."""
        if not self._is_woken:
            self._is_woken = True
            if self._timer:
                self._set_timer(self._earliest)

    async def wait(self, seconds_to_spare: float) -> None:
        idle = _IDLE_SECONDS_WITHOUT_PIPE if self._pipe is None else _IDLE_SECONDS
        now, seconds = self._loop.time(), 0 if self._is_woken else min(idle, seconds_to_spare)
        self._earliest = now + _BUSY_SECONDS
        self._set_timer(max(self._earliest, now + seconds))
        await self._due.wait()
        self._due.clear()
        self._timer, self._is_woken = None, False

    def close(self) -> None:
        if self._pipe is not None:
            self._loop.remove_reader(self._pipe)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(at, self._due.set)

    def _read(self, pipe: int) -> None:
        with suppress(BlockingIOError):
            os.read(pipe, 1 << 16)
        self.wake()
