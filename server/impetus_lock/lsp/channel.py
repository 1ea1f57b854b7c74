"""The one poller: what other processes send to this server, handed to whoever it is for."""

import logging
from functools import partial

import anyio

from impetus_lock.game.records import BufferRequest, InitialMode, Outcome
from impetus_lock.locale import ImpetusError, msg
from impetus_lock.loop.store import LoopUpdate
from impetus_lock.lsp.context import ServerContext
from impetus_lock.lsp.documents import restoring
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.documents.workspace import Workspace
from impetus_lock.lsp.loop.session import LoopSession

EDITOR_REFUSED = msg(
    "The editor that has this file open did not take the edit. Close the file there and try again."
)
log = logging.getLogger(__name__)


class ChannelPoller:
    def __init__(self, context: ServerContext, workspace: Workspace, loop: LoopSession) -> None:
        self._context = context
        self._workspace = workspace
        self._loop = loop

    async def poll(self, *, is_exact: bool = False) -> None:
        """``is_exact`` also writes the words that would wait for their batch."""
        with self._loop.containing_failures():
            await self.receive(with_loop=not self._loop.is_paused)
            await self._loop.keep_up(is_exact=is_exact)

    async def receive(self, *, with_loop: bool) -> None:
        uris = [*self._workspace.documents]
        received: list[BufferRequest | InitialMode | LoopUpdate] = []
        try:
            # A cancelled request must not drop what its poll has taken.
            with anyio.CancelScope(shield=True):
                await self._context.store.call(
                    lambda store: received.extend(store.receive(uris, with_loop=with_loop))
                )
        finally:  # What came before a failure has been taken, and must not be lost.
            for message in received:
                if isinstance(message, LoopUpdate):
                    self._loop.take(message)
                elif isinstance(message, BufferRequest):
                    self._context.editor.connection.in_turn(partial(self._start, message))
                elif document := self._workspace.find(message.uri):
                    self._welcome(document, message)

    def _welcome(self, document: Document, initial: InitialMode) -> None:
        if initial.mode:
            self._workspace.choose_mode(document, initial.mode)
        if initial.recap:
            self._context.editor.say(initial.recap)

    def _start(self, request: BufferRequest) -> None:
        self._context.tasks.start_soon(self._answer, request)

    async def _answer(self, request: BufferRequest) -> None:
        context, document, outcome = self._context, self._workspace.find(request.uri), None
        try:
            if document and request.kind == "version":
                outcome = await restoring.restore_version(context, document, request.text)
            elif document and request.kind == "proposals":
                from impetus_lock.lsp.agent.command_line import accept_in_buffer  # Slow to import.

                outcome = await accept_in_buffer(context, self._workspace, document, request.text)
            elif document:
                outcome = await restoring.take_back(context, document, request.record)
                if outcome and outcome.ok and request.kind == "release":
                    self._workspace.choose_mode(document, "off")
        except ImpetusError as error:
            outcome = Outcome(False, error.phrase)
        except Exception:
            log.exception("Failed to carry out a request from the command line")
        answer = outcome or Outcome(False, EDITOR_REFUSED)
        # The store's thread keeps the order, so the records are marked before the caller hears.
        context.store.submit(lambda store: store.answer(request.id, answer))
