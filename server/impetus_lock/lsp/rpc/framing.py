"""Cutting a byte stream into LSP messages."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

MAX_MESSAGE_BYTES = 400 * 1024 * 1024
"""Room for the largest document, even with every character escaped."""
_MAX_HEADER_BYTES = 8192
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,18})\b", re.IGNORECASE)
_URI = re.compile(rb'"uri"\s*:\s*("(?:[^"\\]|\\.)*+")')
_VERSION = re.compile(rb'"version"\s*:\s*(\d{1,18})')


class Skipped(NamedTuple):
    """A message that was too large to read."""

    uri: str | None
    """The document that it was about. It is named before the text or after it."""
    version: int


class Framer:
    """Bytes go in as they arrive. Junk between messages is skipped."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._wanted: int | None = None
        self._skipped = 0
        self._head = self._tail = b""

    def feed(self, data: bytes) -> Iterator[bytes | Skipped]:
        """Yield each complete body."""
        pending = self._pending
        pending += data
        while True:
            if self._wanted is None:
                end = pending.find(b"\r\n\r\n")
                if end < 0:
                    del pending[:-_MAX_HEADER_BYTES]
                    return
                length = _LENGTH.search(bytes(pending[:end]))
                del pending[: end + 4]
                self._wanted = int(length[1]) if length else None
            elif self._wanted > MAX_MESSAGE_BYTES:
                self._skip(min(self._wanted - self._skipped, len(pending)))
                if self._skipped < self._wanted:
                    return
                ends = self._head + b"\n" + self._tail
                self._wanted, self._skipped, self._head, self._tail = None, 0, b"", b""
                yield _named_in(ends)
            elif len(pending) >= self._wanted:
                body = bytes(memoryview(pending)[: self._wanted])  # One copy, not two.
                del pending[: self._wanted]
                self._wanted = None
                yield body
            else:
                return

    def _skip(self, count: int) -> None:
        part = self._pending[:count]
        del self._pending[:count]
        self._skipped += count
        self._head += part[: _MAX_HEADER_BYTES - len(self._head)]
        self._tail = (self._tail + part[-_MAX_HEADER_BYTES:])[-_MAX_HEADER_BYTES:]


def _named_in(ends: bytes) -> Skipped:
    if (uri := _URI.search(ends)) and (version := _VERSION.search(ends)):
        with suppress(ValueError):
            return Skipped(json.loads(uri[1]), int(version[1]))
    return Skipped(None, 0)


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
