"""The parts of a running server, and its watch on the world outside the editor."""

import logging
from functools import cached_property
from typing import TYPE_CHECKING

import anyio

from impetus_lock.lsp.channel import ChannelPoller
from impetus_lock.lsp.context import ServerContext
from impetus_lock.lsp.documents.workspace import Workspace
from impetus_lock.lsp.loop.session import LoopSession
from impetus_lock.lsp.poll_schedule import PollSchedule

if TYPE_CHECKING:
    from impetus_lock.lsp.agent.commands import Agent
    from impetus_lock.lsp.loop.voice import Voice

log = logging.getLogger(__name__)
_LOOK_AGAIN_SECONDS = 0.005


class RunningServer:
    def __init__(self, context: ServerContext) -> None:
        self.context = context
        self.workspace = Workspace(context)
        self.loop = LoopSession(context, self.workspace)
        self.channel = ChannelPoller(context, self.workspace, self.loop)
        self._config_stamp: object = None

    @cached_property
    def agent(self) -> "Agent":
        from impetus_lock.lsp.agent.commands import Agent

        return Agent(self.context, self.workspace)

    @cached_property
    def voice(self) -> "Voice":
        from impetus_lock.lsp.loop.voice import Voice

        return Voice(self.context, self.workspace, self.loop)

    def start(self, options: object) -> None:
        self.workspace.configure({"initialization": options, "file": self._read_config()})
        self.context.tasks.start_soon(self._watch)

    async def catch_up(self, uri: str | None = None) -> None:
        """Bring the goal, and a document's count for today, up to the last key.

        If another process holds the store, that goes on unawaited: what is known must do.
        """
        is_held_up, done = self.context.services.store.is_held_up, anyio.Event()

        async def work() -> None:
            await self.channel.poll(is_exact=True)
            if uri:
                await self.loop.read_today(uri, unless_typing=True)
            done.set()

        if not is_held_up():
            self.context.tasks.start_soon(work)
        while not (done.is_set() or is_held_up()):
            with anyio.move_on_after(_LOOK_AGAIN_SECONDS):
                await done.wait()

    def follow_config_file(self) -> None:
        if self.context.services.config_stamp() != self._config_stamp:
            self.workspace.configure({"file": self._read_config()})

    def _read_config(self) -> object:
        self._config_stamp = self.context.services.config_stamp()
        config, complaints = self.context.services.read_config()
        for complaint in complaints:
            self.context.editor.say(complaint, "warning")
        return config

    async def _watch(self) -> None:
        context = self.context
        schedule = PollSchedule(await context.store.call(lambda store: store.listen()))
        context.editor.connection.on_activity = schedule.wake
        try:
            while True:
                self._look_outside()
                await self.channel.poll()
                await schedule.wait(self.loop.seconds_to_spare())
        finally:
            schedule.close()
            self.loop.leave()

    def _look_outside(self) -> None:
        """Notice what happens outside the editor: a new ``config.toml``, a sleep."""
        context = self.context
        try:
            context.clock.now()
            self.workspace.renames.expire()
            self.follow_config_file()
            for notice in context.services.attend_band(context.settings, context.editor.language):
                context.editor.say(notice)
        except Exception:
            log.exception("Failed to look for outside changes")
