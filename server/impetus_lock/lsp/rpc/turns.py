"""The order in which a server does things: as they came, but none waits for another's opening."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import anyio
from lsprotocol import types

Message = dict[str, Any]
Work = Message | Callable[[], None]

SYNC = "textDocument/did"
"""How the methods begin that open, change, save or close a document."""


class _Turn(NamedTuple):
    work: Work
    uri: str | None
    """The one document that it is about."""
    method: str = ""
    is_for_all: bool = False
    """New settings, or a reply that may bring them. What comes after must not get ahead."""


class Turns:
    def __init__(self, do: Callable[[Work], None]) -> None:
        self._do = do
        self._holds = 0
        self._held: deque[_Turn] = deque()
        self._opening: str | None = None
        self._arrival = anyio.Event()

    def take(self, work: Work, uri: str | None = None) -> None:
        if not self._holds:
            self._do(work)
        elif isinstance(work, dict):
            method = work.get("method")
            is_for_all = method in (None, types.WORKSPACE_DID_CHANGE_CONFIGURATION)
            self._wait_or_pass(_Turn(work, _document_of(work), str(method), is_for_all))
        else:
            self._wait_or_pass(_Turn(work, uri))

    def hold(self) -> None:
        """Keep all that comes until ``release``."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        while self._held and not self._holds:
            self._do(self._held.popleft().work)
        if self._opening:
            self._let_pass()

    @contextmanager
    def opening(self, uri: str) -> Iterator[None]:
        """Within a hold: the other documents are served meanwhile."""
        self._opening = uri
        try:
            self._let_pass()
            yield
        finally:
            self._opening = None

    async def comes_within(self, seconds: float, is_awaited: Callable[[Message], bool]) -> bool:
        """For a notification's handler: look at the messages that are waiting for it."""
        with anyio.move_on_after(seconds):
            while not any(isinstance(work, dict) and is_awaited(work) for work, *_ in self._held):
                self._arrival = anyio.Event()
                await self._arrival.wait()
            return True
        return False

    def _let_pass(self) -> None:
        waiting, self._held = self._held, deque()
        for turn in waiting:
            self._wait_or_pass(turn)

    def _wait_or_pass(self, turn: _Turn) -> None:
        if self._may_pass(turn):
            self._do(turn.work)
        else:
            self._held.append(turn)
            self._arrival.set()

    def _may_pass(self, turn: _Turn) -> bool:
        """A rename is told by the order of openings, changes and closings, so that is kept."""
        return (
            self._holds == 1
            and self._opening is not None
            and (turn.is_for_all or turn.uri not in (None, self._opening))
            and turn.method not in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CLOSE)
            and not any(each.method.startswith(SYNC) for each in self._held)
        )


def _document_of(message: Message) -> str | None:
    match message.get("params"):
        case {"textDocument": {"uri": str(uri)}} | {"arguments": [{"uri": str(uri)}]}:
            return uri
        case {"uri": str(uri)}:
            return uri
    return None
