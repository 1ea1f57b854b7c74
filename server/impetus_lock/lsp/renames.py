"""Recognising Save As, which reaches a server as one document closing and another opening."""

from typing import NamedTuple

from impetus_lock.lsp.document import Document

_WINDOW_SECONDS = 5.0


class _Closed(NamedTuple):
    uri: str
    opened_at: str
    fingerprint: int


class Renames:
    """Editors differ in which of the two comes first."""

    def __init__(self) -> None:
        self._opened: tuple[float, Document] | None = None
        self._closed: tuple[float, _Closed] | None = None

    def opened(self, document: Document, now: float) -> None:
        self._opened = (now, document)
        self._match(now)

    def closed(self, document: Document, now: float) -> None:
        if self._opened and self._opened[1] is document:
            self._opened = None
        self._closed = (now, _Closed(document.uri, document.opened_at, _fingerprint(document)))
        self._match(now)

    def _match(self, now: float) -> None:
        if not (self._opened and self._closed):
            return
        (opened, new), (closed, old) = self._opened, self._closed
        is_together = now - min(opened, closed) < _WINDOW_SECONDS
        if is_together and old.fingerprint and _fingerprint(new) == old.fingerprint:
            self._closed = None
            new.succeed(old.uri, old.opened_at)


def _fingerprint(document: Document) -> int:
    """Saving may trim white space, or change the line endings. A blank page gives 0."""
    text = document.game.page.buffer.text
    return hash(text.replace("\r", "").replace("\n", "").replace(" ", "").lstrip("\ufeff"))
