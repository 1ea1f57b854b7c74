"""The real language server, as a process of its own: if it fails, the room can still save."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from subprocess import DEVNULL, PIPE
from typing import cast

from impetus_lock.child_processes import kill
from impetus_lock.lsp.rpc.framing import Framer, frame

_SECONDS_TO_EXIT = 3
_CHUNK_BYTES = 1 << 16


class ServerProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._input = cast(asyncio.StreamWriter, process.stdin)
        self._output = cast(asyncio.StreamReader, process.stdout)

    @classmethod
    async def start(cls, command: Sequence[str]) -> "ServerProcess":
        # In a session of its own, Ctrl+C does not end it before it has read the last keys.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
        )
        return cls(process)

    def send(self, message: Mapping[str, object]) -> None:
        """It never waits, so a busy server does not hold up a save."""
        if not self._input.is_closing():
            self._input.write(frame(json.dumps({**message, "jsonrpc": "2.0"}).encode()))

    async def messages(self) -> AsyncIterator[str]:
        """Until the server ends."""
        framer = Framer()
        while data := await self._output.read(_CHUNK_BYTES):
            for body in framer.feed(data):
                if isinstance(body, bytes):
                    yield body.decode()

    async def stop(self) -> None:
        self._input.close()
        try:
            await asyncio.wait_for(self._process.communicate(), _SECONDS_TO_EXIT)
        except TimeoutError:
            kill(self._process)
