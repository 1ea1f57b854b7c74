"""One server's link to Loop: it keeps the editor and the shared state in step."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import TypeVar, cast

from impetus_lock.game.events import Tick
from impetus_lock.locale import ImpetusError, Phrase
from impetus_lock.loop import messages, view
from impetus_lock.loop.events import LoopCommand, LoopEvent
from impetus_lock.loop.gestures import Gesture
from impetus_lock.loop.intents import IntentResult
from impetus_lock.loop.state import EditorOrder, LoopState
from impetus_lock.loop.stats.week import Week
from impetus_lock.loop.store import BookId, LoopUpdate
from impetus_lock.lsp.context import ServerContext
from impetus_lock.lsp.documents.document import Document
from impetus_lock.lsp.documents.workspace import Workspace
from impetus_lock.lsp.loop.activity import ActivityRecorder
from impetus_lock.lsp.loop.bus import EditorBus
from impetus_lock.lsp.loop.button import EditorButton
from impetus_lock.lsp.loop.orders import OrderRunner
from impetus_lock.lsp.loop.today import TodayCounts
from impetus_lock.lsp.proto import ext, ext_loop

log = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_SECONDS = 30
"""A locked store holds up the store's thread for a second, so one that fails is left alone."""
_STALE_SECONDS = 30
"""After a sleep, older commands belong to the replay."""


class LoopSession:
    def __init__(self, context: ServerContext, workspace: Workspace) -> None:
        self._context = context
        self._workspace = workspace
        self._documents = workspace.documents
        self._activity = ActivityRecorder(context, self._documents)
        self._orders = OrderRunner(context, self._documents, self._activity)
        self.bus = EditorBus(context, self._activity, self._orders.sprint.chosen_mode, self.take)
        self.state = LoopState()
        """As last heard."""
        self.button = EditorButton(lambda gesture: context.tasks.start_soon(self._obey, gesture))
        self._retry_at = -inf
        self._message: Phrase | None = None
        self._revision = 0
        self._shown: ext_loop.LoopStateJson | None = None
        self._headline: object = None
        self._today = TodayCounts(context, self._documents, self._activity)
        workspace.listeners.append(self._activity.hear)
        workspace.preparations.append(self._prepare)
        context.today = self._today.of
        context.goal = lambda: cast(
            "ext_loop.GoalJson | None",
            view.goal_view(self.state, self.bus.now(), context.editor.language),
        )

    @property
    def is_paused(self) -> bool:
        return self._context.clock.now() < self._retry_at

    def take(
        self, update: LoopUpdate, orders: Sequence[EditorOrder] = (), week: Week | None = None
    ) -> None:
        """Take in another process's changes, or this one's own."""
        self._revision += bool(update.events) or update.state is not self.state
        self.state = update.state
        self._orders.follow(update.state, orders, week)
        for event in update.events:
            self._pass_on(event)

    async def keep_up(self, *, is_exact: bool = False) -> None:
        """Write what is due, and show what has changed."""
        state, now, activity = self.state, self.bus.now(), self._activity
        if is_exact:
            self._count_latest_keys()
        activity.notice_stall(state)
        if self.is_paused:
            return
        has_orders = state.orders_for(activity.server, bool(activity.document), now)
        is_exact = is_exact and state.goal_state != "done"
        if has_orders or now >= state.due_at or activity.is_due(state, is_exact=is_exact):
            await self._write()
        if self._orders.sprint.was_called_off():
            await self.bus.run_command("end_focus", None, "editor")
        self._show()
        await self._today.keep_up()

    def seconds_to_spare(self) -> float:
        """Until ``keep_up`` has something to do, if nothing happens meanwhile."""
        if self.is_paused:
            return self._retry_at - self._context.clock.now()
        state, now = self.state, self.bus.now()
        is_waiting = any(not order.is_stale(now) for order in state.orders)
        if is_waiting or self._activity.has_unsent_words():
            return 0
        return view.seconds_unchanged(state, now)

    async def run(
        self, command: Callable[[], Awaitable[IntentResult]], document: Document | None
    ) -> IntentResult:
        """Run something on the bus for this editor, once the store has all that it has seen."""
        self._count_latest_keys()
        if document:
            self._activity.attend(document)
        store = self.bus.store
        self.take(await self.bus.read(lambda: LoopUpdate(store.state(), store.news())))
        self._activity.notice_stall(self.state)
        if self._activity.is_due(self.state, is_exact=True):
            await self._write()
        self._retry_at = -inf
        result = await command()
        self._message = result.message
        with self.containing_failures():
            await self.keep_up()
        # The rest reach a plain editor as the messages of their Loop commands.
        is_unsaid = not result.executed and result.message is not messages.NAME_A_GOAL
        if is_unsaid and not self._context.editor.shows_loop:
            self._context.editor.say(result.message)
        return result

    async def book_of(self, document: Document) -> BookId:
        context = self._context
        return await self.bus.read(lambda: context.services.book_id(document.uri, context.settings))

    async def read_today(self, uri: str, *, unless_typing: bool = False) -> None:
        is_typing = self._activity.has_unsent_words() and not self._today.is_stale(uri)
        if not (self.is_paused or (unless_typing and is_typing)):
            with self.containing_failures():
                await self._today.read([uri])

    async def write_words(self) -> None:
        """Give the store every word so far."""
        self._count_latest_keys()
        if self._activity.has_unsent_words():
            await self._write()

    def leave(self) -> None:
        """Write the last words, and give the writer's position up."""
        self._count_latest_keys()
        activity, state = self._activity, self.state
        activity.notice_stall(state)
        if activity.has_the_writer(state) or activity.is_due(state, is_exact=True):
            with activity.batch(state, is_leaving=True) as write:
                self._context.store.submit(lambda _: self.bus.commit(write))

    def shown_state(self) -> ext_loop.LoopStateJson:
        language = self._context.editor.language
        shown = {
            **view.state_view(self.state, self.bus.now(), language),
            "message": self._message and self._message.to(language),
            "revision": self._revision,
        }
        return cast(ext_loop.LoopStateJson, shown)

    @contextmanager
    def containing_failures(self) -> Iterator[None]:
        """Whatever goes wrong in Loop, the writing goes on."""
        try:
            yield
        except ImpetusError as error:
            self._retry_at = self._context.clock.now() + _RETRY_SECONDS
            self._context.editor.warn_once(error.phrase)
        except Exception:
            self._retry_at = self._context.clock.now() + _RETRY_SECONDS
            log.exception("Loop failed")

    async def _prepare(self, uri: str) -> None:
        """This may be a new name for a document, whose last words must be stored to follow it."""
        if not self.is_paused:
            with self.containing_failures():
                await self.write_words()
        await self.read_today(uri)

    async def _write(self) -> None:
        with self._activity.batch(self.state) as write:
            await self.bus.change(write)

    async def _obey(self, gesture: Gesture) -> None:
        with self.containing_failures():
            await self.run(partial(self.bus.run_gesture, gesture), self._activity.document)

    def _count_latest_keys(self) -> None:
        self._workspace.send_to_all(Tick())

    def _pass_on(self, event: LoopEvent) -> None:
        self._activity.stalls.hear(event)
        if event.kind == "intent" and not event.data["executed"]:
            self._message = Phrase(event.data["en"], event.data["zh"])
        if event.kind != "command" or self.bus.now() - event.at > _STALE_SECONDS:
            return
        command, editor = LoopCommand.of(event), self._context.editor
        if command.is_silenced(self._context.settings.loop.quiet_focus):
            return
        self._message = command.message
        editor.notify(
            ext.LOOP_COMMAND, cast(ext_loop.LoopCommandJson, command.public(editor.language))
        )
        if not (editor.shows_loop or command.is_intervention):
            editor.say(command.message)

    def _show(self) -> None:
        goal = self.state.goal
        headline = goal and (goal.id, self.state.goal_state, goal.step and goal.label(goal.step))
        if headline != self._headline:
            self._headline = headline
            for document in self._documents.values():
                document.announce(Tick())
        if self._context.editor.shows_loop and (shown := self.shown_state()) != self._shown:
            self._shown = shown
            self._context.editor.notify(ext.LOOP_STATE, shown)
