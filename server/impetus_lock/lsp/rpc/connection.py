"""JSON-RPC with one editor, made strict where a manuscript needs it to be.

Every request gets a response, however malformed, and messages are handled in order. What has no
route here goes to pygls. Documents bypass pygls's own store, which splits lines at characters that
editors do not and reads the whole file on each keystroke.
"""

import json
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import BinaryIO

import anyio
from anyio.abc import TaskGroup
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
    JsonRpcRequestCancelled,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol

from impetus_lock.locale import ImpetusError, Phrase
from impetus_lock.lsp.rpc.framing import Framer, Skipped, frame
from impetus_lock.lsp.rpc.turns import SYNC, Message, Turns, Work

log = logging.getLogger(__name__)

Route = Callable[[object], object]
"""Takes plain JSON. If it returns an awaitable, it is answered later, and can be cancelled."""

_AWAITED = (SYNC, types.SHUTDOWN)
"""Methods, by their start, whose handlers must finish before the next message."""
_UNANSWERED_KEPT = 1000


class EditorConnection:
    def __init__(self, pygls: LanguageServerProtocol, out: BinaryIO, tasks: TaskGroup) -> None:
        self.routes: dict[str, Route] = {}
        self.on_initialized: Callable[[], None] = lambda: None
        """Called once ``initialize`` is answered, and before the next message."""
        self.on_skipped: Callable[[str, int], None] = lambda uri, version: None
        """Told of a document that a message too large to read was about."""
        self.localise: Callable[[Phrase], str] = lambda phrase: phrase.en
        self.on_activity: Callable[[], None] = lambda: None
        """Called for each message and piece of work, and again if it was waited for."""
        self.turns = Turns(self._do)
        self.exit_status = 0
        self._pygls = pygls
        self._out = out
        self._tasks = tasks
        self._framer = Framer()
        self._is_shut_down = False
        self._ids = count(1)
        self._replies: dict[str, Callable[[object], None]] = {}
        self._running: dict[str, anyio.CancelScope] = {}
        pygls.set_writer(self, include_headers=False)

    def feed(self, data: bytes) -> None:
        """Take bytes from the editor. No bytes is the end."""
        for body in self._framer.feed(data):
            with self._refusing(None):
                if isinstance(body, Skipped):
                    if body.uri:
                        self.in_turn(partial(self.on_skipped, body.uri, body.version))
                    raise JsonRpcInvalidRequest("The message is too large.")
                self.in_turn(_parse(body))
        if not data:
            self.in_turn(self.close)

    def in_turn(self, work: Work, uri: str | None = None) -> None:
        """Handle a message or do some work, after all that the editor has already sent."""
        self.turns.take(work, uri)

    def notify(self, method: str, params: object) -> None:
        self._send(method=method, params=params)

    def request(self, method: str, params: object, on_reply: Callable[[object], None]) -> None:
        """``on_reply`` gets the result, or None for an error."""
        request_id = next(self._ids)
        self._replies[str(request_id)] = on_reply
        if len(self._replies) > _UNANSWERED_KEPT:
            del self._replies[next(iter(self._replies))]
        self._send(id=request_id, method=method, params=params)

    def write(self, data: bytes) -> None:
        try:
            self._out.write(frame(data))
            self._out.flush()
        except BrokenPipeError:
            self.in_turn(self.close)

    def close(self) -> None:
        self._tasks.cancel_scope.cancel()

    def _send(self, **fields: object) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", **fields}).encode())

    def _do(self, work: Work) -> None:
        self.on_activity()
        if isinstance(work, dict):
            with self._refusing(work):
                self._dispatch(work)
        else:
            with self._refusing({}):
                work()

    def _dispatch(self, message: Message) -> None:
        method = message.get("method")
        if _is_response(message):
            if on_reply := self._replies.pop(str(message.get("id")), None):
                on_reply(message.get("result"))
        elif not isinstance(method, str) or message.get("jsonrpc") != "2.0":
            raise JsonRpcInvalidRequest('A message needs "jsonrpc": "2.0" and a method.')
        elif method == types.EXIT:
            self.exit_status = int(not self._is_shut_down)
            self.turns.hold()
            self.close()
        elif self._is_shut_down:
            raise JsonRpcInvalidRequest("The server is shutting down.")
        elif route := self.routes.get(method):
            self._is_shut_down = method == types.SHUTDOWN and "id" in message
            self._answer(message, route(message.get("params") or {}))
        elif not self.routes and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized()
        elif method == types.CANCEL_REQUEST:
            match message.get("params"):
                case {"id": request_id} if scope := self._running.get(str(request_id)):
                    scope.cancel()
        else:
            self._pass_to_pygls(method, message)

    def _pass_to_pygls(self, method: str, message: Message) -> None:
        try:
            structured = self._pygls.structure_message(message)
        except JsonRpcException as error:
            raise JsonRpcInvalidParams(f"Bad or missing params for {method}.") from error
        if "id" in message and not hasattr(structured, "id"):
            raise JsonRpcInvalidRequest(f"{method} is a notification.")
        self._pygls.handle_message(structured)
        if not self.routes:
            self.on_initialized()

    def _answer(self, message: Message, result: object) -> None:
        if not isinstance(result, Awaitable):
            if "id" in message:
                self._send(id=message["id"], result=result)
        elif message["method"].startswith(_AWAITED):
            self.turns.hold()
            self._tasks.start_soon(self._resume_after, message, result)
        else:
            scope = self._running[str(message.get("id"))] = anyio.CancelScope()
            self._tasks.start_soon(self._answer_later, message, result, scope)

    async def _answer_later(
        self, message: Message, work: Awaitable[object], scope: anyio.CancelScope
    ) -> None:
        with self._refusing(message):
            try:
                with scope:
                    self._answer(message, await work)
            finally:
                self._running.pop(str(message.get("id")), None)
            if scope.cancelled_caught:
                raise JsonRpcRequestCancelled()

    async def _resume_after(self, message: Message, work: Awaitable[object]) -> None:
        with self._refusing(message):
            self._answer(message, await work)
        self.on_activity()
        self.turns.release()

    @contextmanager
    def _refusing(self, message: Message | None) -> Iterator[None]:
        """Turn whatever goes wrong into the response to this message."""
        try:
            yield
        except JsonRpcException as error:
            # A request's answer says why, and many are just cancelled or overtaken by a close.
            if message is None or "id" not in message:
                log.warning("Refused a message: %s", error.message)
            self._refuse(message, error)
        except ImpetusError as error:
            code = types.LSPErrorCodes.RequestFailed
            self._refuse(message, JsonRpcException(self.localise(error.phrase), code.value))
        except Exception:
            log.exception("Failed to handle a message")
            self._refuse(message, JsonRpcInternalError())

    def _refuse(self, message: Message | None, error: JsonRpcException) -> None:
        if message is None or ("id" in message and not _is_response(message)):
            failure = {"code": error.code, "message": error.message}
            self._send(id=message["id"] if message else None, error=failure)


def _parse(body: bytes) -> Message:
    try:
        message = json.loads(body.decode("utf-8", "replace"))
    except (ValueError, RecursionError) as error:
        raise JsonRpcParseError() from error
    if not isinstance(message, dict):
        raise JsonRpcInvalidRequest("A message must be an object.")
    return message


def _is_response(message: Message) -> bool:
    return "method" not in message and ("result" in message or "error" in message)
