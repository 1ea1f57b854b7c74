"""One open document: it sends its game the events and the time, and carries out the effects."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from math import inf

import anyio

from impetus_lock.game import effects, events
from impetus_lock.game.config import GameConfig
from impetus_lock.game.game import Game
from impetus_lock.game.records import Record, timestamp
from impetus_lock.game.requests import Action, Request
from impetus_lock.game.view import GameView
from impetus_lock.locale import ImpetusError, Phrase, msg
from impetus_lock.lsp.context import ServerContext
from impetus_lock.lsp.documents.file import DocumentFile
from impetus_lock.lsp.documents.status import StatusReporter
from impetus_lock.lsp.proto import ext, to_proto
from impetus_lock.text.changes import Change

log = logging.getLogger(__name__)

Listener = Callable[["Document", effects.Wrote | effects.Intervened | effects.LimitPassed], None]

_SAVE_WAIT_SECONDS = 0.5
"""How long a save waits to hear about a repair that is already on its way."""
_EDIT_WAIT_SECONDS = 10.0
_PROVIDER_CRASHED = msg(
    "The provider failed unexpectedly, and nothing was changed. `impetus doctor` names the log."
)


class Document:
    def __init__(self, context: ServerContext, config: GameConfig, game: Game, listener: Listener):
        self.uri, self.format = config.uri, config.format
        self.file = DocumentFile(context, self.uri)
        self._context = context
        self._game = game
        self._listener = listener
        self._status = StatusReporter(context, self.uri)
        self._call, self._swap_call = anyio.CancelScope(), anyio.CancelScope()
        self._waiting: dict[events.EditRequest, asyncio.Future[effects.Ended]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = inf
        self._unrefused_version: int | None = None

    @property
    def view(self) -> GameView:
        return self._game.view(self._context.clock.now())

    def send(self, event: events.Event) -> Change:
        """Returns the edit that the game hands over, if the event asks for one."""
        now, handed, is_sent = self._context.clock.now(), Change(), False
        for effect in self._game.handle(event, now):
            if isinstance(effect, effects.HandOver):
                handed = effect.change
            else:
                self._perform(effect, now)
                is_sent |= isinstance(effect, effects.SendEdit)
        if is_sent:
            self.send(events.EditSent())
        # A keystroke only ever puts a deadline off, and waking early is harmless.
        if (wake_at := min(self._game.wake_at, self._status.due_at)) < self._timer_at:
            self._set_timer(wake_at, now)
        return handed

    def announce(self, event: events.Event) -> ext.StatusJson:
        """Send an event, and report the status whether or not it has changed."""
        self._status.invalidate()
        self.send(event)
        return self._status.announced or self._status.of(self.view)

    def status(self) -> ext.StatusJson:
        self.send(events.Tick())
        return self._status.of(self.view)

    async def request_edit(self, request: events.EditRequest) -> effects.Ended:
        """An edit that the editor has not taken in time is refused, and is not sent again."""
        ended = self._waiting[request] = asyncio.Future[effects.Ended]()
        try:
            self.send(request)
            with anyio.move_on_after(_EDIT_WAIT_SECONDS):
                return await ended
            return effects.Ended(request, "refused")
        finally:
            if self._waiting.pop(request, None):
                self.send(events.Withdrawn(request))

    async def edits_before_save(self) -> list[ext.TextEditJson]:
        """The repair that a save must include.

        Editors apply these edits without checking a version. If the same repair has been sent
        already, both could land, so the save first waits to learn what became of that one.
        """
        self.send(events.SaveStarted())
        try:
            with anyio.move_on_after(_SAVE_WAIT_SECONDS):
                while self.view.needs_repair and self._unrefused_version == self.view.version:
                    await anyio.sleep(0.005)
        finally:
            change = self.send(events.SaveReady())
        is_in_doubt = change and self._unrefused_version == self.view.version
        convert = to_proto.repeatable_edits if is_in_doubt else to_proto.text_edits
        return convert(self.view.buffer, change)

    def keep_version(self, text: str) -> Future[None]:
        return self._context.services.versions.keep(self.uri, self._context.editor.as_saved(text))

    def close(self) -> None:
        self.file.closing(self.view)
        self._status.close()
        self.send(events.Closed())
        self._swap_call.cancel()
        self._set_timer(inf, 0)
        self._context.forget(self.uri)
        self._context.store.submit(lambda store: store.detach(self.uri))

    def _send_in_turn(self, event: events.Event) -> None:
        """For what does not come from the editor, which may be ahead of what has been taken in."""

        def send() -> None:
            self.send(event)

        self._context.editor.connection.in_turn(send, self.uri)

    def _set_timer(self, wake_at: float, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = wake_at
        if wake_at < inf:
            self._timer = asyncio.get_running_loop().call_later(max(0, wake_at - now), self._wake)

    def _wake(self) -> None:
        self._timer_at = inf
        self._send_in_turn(events.Tick())

    def _perform(self, effect: effects.Effect, now: float) -> None:
        context, editor = self._context, self._context.editor
        match effect:
            case effects.SendEdit() if editor.pulls_edits:
                editor.notify(ext.EDIT_READY, ext.UriParams(uri=self.uri))
            case effects.SendEdit(version, change):
                self._send_edit(version, change)
            case effects.Ended(request):
                if (ended := self._waiting.pop(request, None)) and not ended.done():
                    ended.set_result(effect)
            case effects.Ask(is_swap=True):
                self._swap_call = anyio.CancelScope()
                context.tasks.start_soon(self._ask, effect, self._swap_call)
            case effects.Ask():
                self._call = anyio.CancelScope()
                context.tasks.start_soon(self._ask, effect, self._call)
            case effects.CancelAsk():
                self._call.cancel()
            case effects.WarmUp(request):
                context.tasks.start_soon(self._warm_up, request)
            case effects.Commit(records):
                self._commit(records)
            case effects.Mark(revert_token, state):
                context.store.submit(lambda store: store.mark(revert_token, state))
            case effects.Swapped(content, lock_id):
                context.store.submit(lambda store: store.add_swap(content, lock_id))
            case effects.Replied(content, lock_id):
                context.store.submit(lambda store: store.add_answer(content, lock_id))
            case effects.KeepVersion(text):
                context.store.watch(self.keep_version(text))
            case effects.KeepSnapshot():
                self.file.keep_snapshot(self.view)
            case effects.Intervened():
                params = to_proto.intervention(self.uri, self.view.buffer, effect)
                editor.notify(ext.INTERVENTION, params)
                self._listener(self, effect)
            case effects.Feedback(animation):
                sound = context.settings.sound
                feedback = to_proto.feedback(self.uri, self.view.buffer, effect, sound=sound)
                editor.notify(ext.FEEDBACK, feedback)
                if sound and not editor.plays_sound:
                    context.services.play(to_proto.SOUNDS[animation])
            case effects.Say(phrase, level):
                editor.say(phrase, level)
            case effects.ShowStatus(since):
                self._status.report(self.view, now, since)
            case effects.Wrote() | effects.LimitPassed():
                self._listener(self, effect)

    def _send_edit(self, version: int, change: Change) -> None:
        def refused() -> None:
            if self._unrefused_version == version:
                self._unrefused_version = None
            self.send(events.EditRefused(version))

        self._unrefused_version = version
        edits = to_proto.text_edits(self.view.buffer, change)
        self._context.editor.apply_edit(self.uri, version, edits, refused)

    def _commit(self, records: tuple[Record, ...]) -> None:
        issued_at = timestamp(time.time())
        dated = tuple(replace(record, issued_at=issued_at) for record in records)
        self._context.store.submit(
            lambda store: store.add(self.uri, dated),
            lambda is_new: self._send_in_turn(events.Committed(dated, is_new)),
        )

    async def _ask(self, ask: effects.Ask, call: anyio.CancelScope) -> None:
        outcome: Action | Phrase
        with call:
            try:
                provider = self._context.provider(offline=ask.is_offline)
                outcome = await provider.intervene(ask.request)
            except ImpetusError as error:
                outcome = error.phrase
            except Exception:
                log.exception("The provider failed")
                outcome = _PROVIDER_CRASHED
            self._send_in_turn(events.Answered(ask.request, outcome))

    async def _warm_up(self, request: Request) -> None:
        try:
            await self._context.provider().warm_up(request)
        except ImpetusError as error:
            self._context.editor.warn_once(error.phrase)
        except Exception:
            log.exception("The provider failed to warm up")
