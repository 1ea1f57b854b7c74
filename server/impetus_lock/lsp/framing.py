"""Cutting a byte stream into LSP messages."""

import re
from collections.abc import Iterator

MAX_MESSAGE_BYTES = 400 * 1024 * 1024
"""Room for the largest document, even with every character escaped."""
_MAX_HEADER_BYTES = 8192
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,18})\b", re.IGNORECASE)


class Framer:
    """Bytes go in as they arrive. Junk between messages is skipped."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._wanted: int | None = None
        self._to_skip = 0

    def feed(self, data: bytes) -> Iterator[bytes | None]:
        """Yield each complete body, or None for one that is too large to read."""
        pending = self._pending
        pending += data
        while True:
            skipped = min(self._to_skip, len(pending))
            del pending[:skipped]
            self._to_skip -= skipped
            if self._wanted is None:
                end = pending.find(b"\r\n\r\n")
                if end < 0:
                    del pending[:-_MAX_HEADER_BYTES]
                    return
                length = _LENGTH.search(bytes(pending[:end]))
                del pending[: end + 4]
                self._wanted = int(length[1]) if length else None
            elif self._wanted > MAX_MESSAGE_BYTES:
                self._to_skip, self._wanted = self._wanted, None
                yield None
            elif len(pending) >= self._wanted:
                body = bytes(pending[: self._wanted])
                del pending[: self._wanted]
                self._wanted = None
                yield body
            else:
                return
