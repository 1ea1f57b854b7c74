"""The process that ``radio`` starts, and the only one that touches Bluetooth.

A call is a number, a name and arguments. Its result is that number, a value and any complaint.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO, NoReturn

from impetus_lock.band import bluetooth
from impetus_lock.band.devices import Abilities
from impetus_lock.band.radio_calls import decoded, encoded
from impetus_lock.locale import ImpetusError
from impetus_lock.stdin import take_stdin


class _Worker:
    def __init__(self) -> None:
        self._connection: bluetooth.BluetoothConnection | None = None

    async def serve(self, calls: BinaryIO) -> NoReturn:
        running: asyncio.Task[None] | None = None
        while line := await asyncio.to_thread(calls.readline):
            # Calls are made one at a time, so a new one means that the last was given up.
            if running and running.cancel():
                with suppress(asyncio.CancelledError):
                    await running
            running = asyncio.create_task(self._answer(*decoded(line)))
        # The parent was killed. bleak's tidying up would cut a link that the next owner has taken.
        os._exit(0)

    async def _answer(self, number: int, name: str, arguments: Sequence[object]) -> None:
        owner = self if name in ("scan", "connect", "disconnect") else self._connection
        try:
            result = encoded(number, await getattr(owner, name)(*arguments), None)
        except ImpetusError as error:
            result = encoded(number, None, error.phrase)
        except Exception:
            os._exit(1)  # The caller would wait for ever. This way it starts another worker.
        sys.stdout.buffer.write(result)
        sys.stdout.buffer.flush()

    scan = staticmethod(bluetooth.scan)

    async def connect(self, address: str) -> Abilities:
        self._connection = bluetooth.BluetoothConnection(await bluetooth.find(address))
        return await self._connection.open()

    async def disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()


def _main() -> None:
    # Ctrl+C reaches the parent too, which still has a buzz to end and a link to close.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with os.fdopen(take_stdin(), "rb") as calls:
        asyncio.run(_Worker().serve(calls))


if __name__ == "__main__":
    _main()
