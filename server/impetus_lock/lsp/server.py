"""The language server on stdio: its capabilities, its start and its end."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

import anyio
from anyio.abc import TaskGroup
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from impetus_lock import __version__
from impetus_lock.lsp.proto import ext
from impetus_lock.lsp.rpc.connection import EditorConnection
from impetus_lock.stdin import take_stdin

if TYPE_CHECKING:
    from impetus_lock.lsp.running_server import RunningServer
    from impetus_lock.lsp.services import Services

log = logging.getLogger(__name__)

Wiring = Callable[[], "Services"]

_ROUTED_FEATURES = (
    types.TEXT_DOCUMENT_DID_SAVE,
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.TEXT_DOCUMENT_HOVER,
    types.TEXT_DOCUMENT_INLAY_HINT,
)


class Server(LanguageServer):
    """The game is imported only after ``initialize`` is answered."""

    def __init__(self, wire: Wiring, out: BinaryIO, tasks: TaskGroup) -> None:
        super().__init__("impetus-lock", __version__)
        self.connection = EditorConnection(self.protocol, out, tasks)
        self.running: RunningServer | None = None

        @self.feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            self.connection.on_initialized = partial(self._start, params, wire, tasks)

        @self.feature(types.TEXT_DOCUMENT_WILL_SAVE_WAIT_UNTIL)
        async def will_save(params: types.WillSaveTextDocumentParams) -> list[ext.TextEditJson]:
            document = self.running and self.running.workspace.find(params.text_document.uri)
            return await document.edits_before_save() if document else []

        # These have routes of their own. pygls derives the capabilities from their names.
        for method in _ROUTED_FEATURES:
            self.feature(method)(lambda params: None)
        for command in ext.COMMANDS:
            self.command(command.name)(lambda: None)

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would show these to the writer."""
        log.warning("A handler failed: %r", error)

    def _start(self, params: types.InitializeParams, wire: Wiring, tasks: TaskGroup) -> None:
        from impetus_lock.lsp.context import ServerContext
        from impetus_lock.lsp.editor import Editor
        from impetus_lock.lsp.handlers import ROUTES
        from impetus_lock.lsp.running_server import RunningServer

        services, connection = wire(), self.connection
        editor = Editor(connection, params, self.workspace.position_encoding, services.locale)
        self.running = running = RunningServer(ServerContext(editor, services, tasks))
        connection.routes = {method: partial(route, running) for method, route in ROUTES.items()}
        connection.localise = lambda phrase: phrase.to(editor.language)
        connection.on_skipped = running.workspace.leave_alone
        running.start(params.initialization_options)


def serve(wire: Wiring) -> int:
    """Run until the editor leaves or a signal comes. Returns the exit status."""
    return anyio.run(_serve, wire)


async def _serve(wire: Wiring) -> int:
    loop = asyncio.get_running_loop()
    # Outside a task, only this context tells anyio which loop is running.
    context = copy_context()
    async with anyio.create_task_group() as tasks:
        server = Server(wire, sys.stdout.buffer, tasks)
        sys.stdout = sys.stderr  # A stray print must not corrupt the stream.

        def deliver(data: bytes) -> None:
            loop.call_soon_threadsafe(server.connection.feed, data, context=context)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: deliver(b""))
        threading.Thread(target=_read_stdin, args=(take_stdin(), deliver), daemon=True).start()
        await anyio.sleep_forever()
    if server.running:
        server.running.workspace.keep_snapshots()
        server.running.context.store.close()
    return server.connection.exit_status


def _read_stdin(descriptor: int, deliver: Callable[[bytes], object]) -> None:
    """A thread, because Windows cannot poll a pipe. It ends by delivering no bytes."""
    with suppress(RuntimeError):  # The loop has closed.
        with suppress(OSError):
            # A pipe's worth. A larger buffer would be mapped afresh for every key.
            while data := os.read(descriptor, 1 << 16):
                deliver(data)
        deliver(b"")
