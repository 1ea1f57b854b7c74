"""One server's link to Loop: it keeps the editor and the shared store in step."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import inf

import anyio

from impetus_lock.loop import phrases, view
from impetus_lock.loop.events import Event, LoopCommand
from impetus_lock.loop.gestures import Gesture
from impetus_lock.loop.goals import Board
from impetus_lock.loop.intents import Result
from impetus_lock.lsp.document import Document
from impetus_lock.lsp.host import Host
from impetus_lock.lsp.loop.button import EditorButton
from impetus_lock.lsp.loop.scribe import Scribe
from impetus_lock.lsp.loop.stagehand import Stagehand
from impetus_lock.lsp.outbound import Json
from impetus_lock.text.language import ImpetusError, Phrase

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_RETRY_SECONDS = 30
"""A locked store holds up the keys for a second, so one that fails is left alone for a while."""
_STALE_SECONDS = 30
"""After a sleep, older commands belong to the replay."""


class Link:
    def __init__(self, host: Host, documents: Mapping[str, Document]) -> None:
        self._host = host
        self._documents = documents
        self.bus = host.services.open_bus(
            host.tasks, lambda: host.settings, lambda: host.editor.language
        )
        self._scribe = Scribe(host, documents, self.bus)
        self._stagehand = Stagehand(host, documents, self.bus, self._scribe)
        self.board = Board()
        """As last read."""
        self.button = EditorButton(lambda gesture: host.tasks.start_soon(self._obey, gesture))
        self._retry_at = -inf
        self._message: Phrase | None = None
        self._revision = 0
        self._shown: Json | None = None
        self._headline: object = None
        host.watchers.append(self._scribe)
        host.goal = lambda: view.goal_view(self.board, self.bus.now(), host.editor.language)

    async def watch(self) -> None:
        try:
            while True:
                self.refresh()
                await anyio.sleep(_POLL_SECONDS)
        finally:
            with self._using_store():
                self._scribe.flush(is_leaving=True)

    def refresh(self, *, is_exact: bool = False, was_asked_here: bool = False) -> None:
        """Exchange news with the store. ``is_exact`` adds words that would wait for their batch."""
        if self._host.clock.now() < self._retry_at:
            self._scribe.gather(self.board)
            return
        with self._using_store():
            board = self.bus.board()
            self._scribe.gather(board)
            if self._scribe.is_due(board) or (is_exact and board.state != "done"):
                self._scribe.flush()
                board = self.bus.board()
            self._stagehand.follow(board, was_asked_here=was_asked_here)
            news = self.bus.journal.news()
            self._revision += bool(news) or board is not self.board
            self.board = board
            for event in news:
                self._pass_on(event)
            self._show()

    async def run(
        self, command: Callable[[], Awaitable[Result]], document: Document | None
    ) -> Result:
        """Run something on the bus for this editor, once the store has all that it has seen."""
        if document:
            self._scribe.attend(document)
        self._scribe.flush()
        self._retry_at = -inf
        self.refresh()
        result = await command()
        self._message = result.message
        self.refresh(was_asked_here=True)
        # The rest reach a plain editor as the messages of their Loop commands.
        is_unsaid = not result.executed and result.message is not phrases.NAME_A_GOAL
        if is_unsaid and not self._host.editor.shows_loop:
            self._host.editor.say(result.message)
        return result

    def state(self) -> Json:
        language = self._host.editor.language
        return {
            **view.state_view(self.board, self.bus.now(), language),
            "message": self._message and self._message.to(language),
            "revision": self._revision,
        }

    async def _obey(self, gesture: Gesture) -> None:
        with self._using_store():
            await self.run(partial(self.bus.handle_loop_gesture, gesture), self._scribe.document)

    def _pass_on(self, event: Event) -> None:
        self._scribe.momentum.hear(event)
        if event.kind == "intent" and not event.data["executed"]:
            self._message = Phrase(event.data["en"], event.data["zh"])
        if event.kind != "command" or self.bus.now() - event.at > _STALE_SECONDS:
            return
        command, editor = LoopCommand.of(event), self._host.editor
        if command.is_silenced(self._host.settings.loop.quiet_focus):
            return
        self._message = command.message
        editor.notify("impetus/loopCommand", command.public(editor.language))
        if not (editor.shows_loop or command.is_intervention):
            editor.say(command.message)

    def _show(self) -> None:
        goal = self.board.goal
        headline = goal and (goal.id, self.board.state, goal.step and goal.label(goal.step))
        if headline != self._headline:
            self._headline = headline
            for document in self._documents.values():
                document.reporter.invalidate()
                document.pump()
        if self._host.editor.shows_loop and (state := self.state()) != self._shown:
            self._shown = state
            self._host.editor.notify("impetus/loopState", state)

    @contextmanager
    def _using_store(self) -> Iterator[None]:
        """Whatever goes wrong in Loop, the writing goes on."""
        try:
            yield
        except ImpetusError as error:
            self._retry_at = self._host.clock.now() + _RETRY_SECONDS
            self._host.editor.warn_once(error.phrase)
        except Exception:
            self._retry_at = self._host.clock.now() + _RETRY_SECONDS
            log.exception("Loop failed")
