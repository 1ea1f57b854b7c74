"""The order in which a server does things: as they came, but none waits for another's opening."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import anyio
from lsprotocol import types

from impetus_lock.lsp.proto import ext

Message = dict[str, Any]
Work = Message | Callable[[], None]

SYNC = "textDocument/did"
"""How the methods begin that open, change, save or close a document."""


_MAY_GO_AHEAD = {
    # New settings, or a reply that may bring them, since what follows depends on them.
    *(types.WORKSPACE_DID_CHANGE_CONFIGURATION, ""),
    *(types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_SAVE),
    *(types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_INLAY_HINT, types.TEXT_DOCUMENT_CODE_ACTION),
    types.TEXT_DOCUMENT_WILL_SAVE_WAIT_UNTIL,
    *(each.name for each in (ext.ACTIVITY, ext.BLOCKED, ext.PENDING_EDIT, ext.UNDO, ext.REDO)),
    *(each.name for each in (ext.STATUS, ext.SET_MODE, ext.STUCK, ext.SWAP, ext.DISMISS)),
    *(each.name for each in (ext.RETRY, ext.HISTORY, ext.VERSIONS, ext.EXPORT)),
}
"""What touches no second document. The agent, say, would take an opening chapter for closed."""


class _Turn(NamedTuple):
    work: Work
    uri: str | None
    """The document that it names."""
    name: str
    """Of its method or command."""
    may_go_ahead: bool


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
            name = _name_of(work)
            self._wait_or_pass(_Turn(work, _document_of(work), name, name in _MAY_GO_AHEAD))
        else:
            self._wait_or_pass(_Turn(work, uri, "", uri is not None))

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
        if not (turn.may_go_ahead and self._holds == 1 and self._opening not in (None, turn.uri)):
            return False
        # A rename is told by the order of openings, changes and closings, so that is kept.
        return not any(
            earlier.name.startswith(SYNC) or (turn.uri and earlier.uri == turn.uri)
            for earlier in self._held
        )


def _name_of(message: Message) -> str:
    match message:
        case {"method": types.WORKSPACE_EXECUTE_COMMAND, "params": {"command": str(command)}}:
            return command
    return str(message.get("method", ""))


def _document_of(message: Message) -> str | None:
    match message.get("params"):
        case {"textDocument": {"uri": str(uri)}} | {"arguments": [{"uri": str(uri)}]}:
            return uri
        case {"uri": str(uri)}:
            return uri
    return None
