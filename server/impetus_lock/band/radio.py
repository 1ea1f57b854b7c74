"""Bluetooth, by way of a process of its own.

macOS aborts a process that uses Bluetooth if the app that started it has no permission to, and
nothing can catch that. So the process that holds the writer's text never uses it.
"""

import asyncio
import itertools
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Self, cast

from impetus_lock.band import messages
from impetus_lock.band.devices import Abilities, ScanResult
from impetus_lock.band.radio_calls import LONGEST_LINE, decoded, encoded
from impetus_lock.child_processes import kill
from impetus_lock.locale import ImpetusError

_WORKER = (sys.executable, "-P", "-m", "impetus_lock.band.radio_worker")


class RadioAborted(ImpetusError):
    """It would be so again, and each time the system shows a crash report."""


class Radio:
    """One call at a time. A worker that has died is replaced at the next search."""

    def __init__(self) -> None:
        self._worker: Process | None = None
        self._numbers = itertools.count()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._worker:
            kill(self._worker)
            await self._worker.communicate()

    async def scan(self, seconds: float) -> list[ScanResult]:
        """Every device that advertises, nearest first."""
        await self._start()
        return cast(list[ScanResult], await self.call("scan", seconds))

    @asynccontextmanager
    async def connect(self, address: str) -> AsyncIterator["RadioConnection"]:
        await self._start()
        try:
            yield RadioConnection(self, await self.call("connect", address))
        finally:
            with suppress(ImpetusError):
                await self.call("disconnect")

    async def call(self, name: str, *arguments: object) -> Any:
        worker, number = self._worker, next(self._numbers)
        assert worker and worker.stdin and worker.stdout
        if worker.returncode is None:
            worker.stdin.write(encoded(number, name, arguments))
        while (line := await worker.stdout.readline()).endswith(b"\n"):
            answered, value, complaint = decoded(line)
            if answered == number:  # Any other is that of a call which was cancelled.
                if complaint:
                    raise ImpetusError(complaint)
                return value
        if (status := await worker.wait()) == -signal.SIGABRT:
            raise RadioAborted(messages.ABORTED)
        raise ImpetusError(messages.NO_SERVICE.format(reason=f"exit {status}"))

    async def _start(self) -> None:
        if not self._worker or self._worker.returncode is not None:
            self._worker = await asyncio.create_subprocess_exec(
                *_WORKER, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=LONGEST_LINE
            )


class RadioConnection:
    """The worker's ``BluetoothConnection``. Each operation raises once the link is lost."""

    def __init__(self, radio: Radio, abilities: Abilities) -> None:
        self.device, self.has_uart, self.has_alert = abilities
        self._call = radio.call

    async def subscribe(self) -> None:
        await self._call("subscribe")

    async def write(self, data: bytes) -> None:
        await self._call("write", data)

    async def read(self, seconds: float) -> bytes:
        return cast(bytes, await self._call("read", seconds))

    async def alert(self, level: int) -> None:
        await self._call("alert", level)

    async def battery(self) -> int | None:
        return cast(int | None, await self._call("battery"))
