"""JSON-RPC framing over the standard streams of a server process."""

import json
import os
import queue
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

Json = dict[str, Any]

PATIENCE = float(os.environ.get("TEST_PATIENCE", "60"))
"""Seconds after which something is taken never to happen. Long, for the sake of busy machines."""


class ServerGone(AssertionError):
    pass


def frame(message: Json) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def read_message(stream) -> Json | None:
    """The next message, or None at the end of the stream."""
    headers = {}
    while line := stream.readline().strip():
        name, _, value = line.partition(b":")
        headers[name.lower()] = value
    return json.loads(stream.read(int(headers[b"content-length"]))) if headers else None


class Wire:
    """A running server. Its stderr is the test's, so pytest shows it on a failure."""

    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._inbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def send(self, message: Json) -> None:
        self.send_bytes(frame(message))

    def send_bytes(self, data: bytes) -> None:
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self, timeout: float) -> Json | None:
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return None
        if message is None:
            self._inbox.put(None)
            raise ServerGone("the server closed its output, or wrote something that is not LSP")
        return message

    def close(self) -> None:
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._reader.join()
            self.process.stdout.close()

    def _read(self) -> None:
        try:
            while message := read_message(self.process.stdout):
                self._inbox.put(message)
        finally:
            self._inbox.put(None)
