"""What all open documents share: the editor, the settings, the clock and the store's thread."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal, TypeVar

from anyio.abc import TaskGroup

from impetus_lock.game.locks.markers import marker_ids
from impetus_lock.game.records import Move
from impetus_lock.locale import ImpetusError, Phrase, msg
from impetus_lock.lsp.editor import Editor
from impetus_lock.lsp.proto import ext, ext_loop, to_proto
from impetus_lock.lsp.services import ServerStore, Services
from impetus_lock.provoke.provider import Provider
from impetus_lock.settings.layers import resolve
from impetus_lock.settings.model import ProviderSettings, Settings

log = logging.getLogger(__name__)

T = TypeVar("T")
SettingsSource = Literal["file", "initialization", "editor"]

_SLEEP_SECONDS = 10.0
_OFFLINE = ProviderSettings()
_STORE_FAILED = msg(
    "{cause} Until the history can be written, Loki deletes nothing and no version is kept. "
    "Locks still hold."
)


class Clock:
    """Monotonic time that notices a system sleep.

    The server reads it every few seconds at least, so a long gap between readings means that the
    machine was not running. Some systems stop the monotonic clock meanwhile, and some do not.
    """

    def __init__(self) -> None:
        self.on_sleep: Callable[[float], None] = lambda since: None
        self._last, self._last_wall = time.monotonic(), time.time()

    def now(self) -> float:
        last, last_wall = self._last, self._last_wall
        self._last, self._last_wall = time.monotonic(), time.time()
        if max(self._last - last, self._last_wall - last_wall) > _SLEEP_SECONDS:
            self.on_sleep(last)
        return self._last


class StoreThread:
    """Store calls, in the order asked for. What is asked for is done, even if the server exits."""

    def __init__(self, store: ServerStore, editor: Editor) -> None:
        self._store = store
        self._editor = editor
        self._thread = ThreadPoolExecutor(1, "store")

    async def call(self, work: Callable[[ServerStore], T]) -> T:
        """May raise ``ImpetusError``."""
        return await asyncio.shield(asyncio.wrap_future(self._thread.submit(work, self._store)))

    async def attempt(self, work: Callable[[ServerStore], T]) -> T | None:
        """A store that fails is reported, and the writing goes on."""
        try:
            return await self.call(work)
        except ImpetusError as error:
            self._report(error)
            return None

    def submit(
        self, work: Callable[[ServerStore], T], then: Callable[[T | None], None] = lambda _: None
    ) -> None:
        """``attempt``, for a caller that does not wait."""
        self.watch(self._thread.submit(work, self._store), then)

    def watch(self, work: Future[T], then: Callable[[T | None], None] = lambda _: None) -> None:
        def conclude(done: asyncio.Future[T]) -> None:
            if error := done.exception():
                self._report(error)
            then(None if error else done.result())

        asyncio.wrap_future(work).add_done_callback(conclude)

    def close(self) -> None:
        self._thread.shutdown()

    def _report(self, error: BaseException) -> None:
        if isinstance(error, ImpetusError):
            log.warning("The store failed: %s", error)
            self._editor.warn_once(_STORE_FAILED.format(cause=error.phrase))
        else:
            log.error("A store call failed", exc_info=error)


class ServerContext:
    def __init__(self, editor: Editor, services: Services, tasks: TaskGroup) -> None:
        self.editor = editor
        self.services = services
        self.tasks = tasks
        self.clock = Clock()
        self.store = StoreThread(services.store, editor)
        self.settings = Settings()
        self.goal: Callable[[], ext_loop.GoalJson | None] = lambda: None
        """The current goal, as a status shows it."""
        self.today: Callable[[str], ext.TodayJson] = lambda _: to_proto.today(0, None, "en")
        """Today's count in the book of the document at a URI."""
        self.moves = 0
        """How many histories have gone to another document."""
        self._sources: dict[SettingsSource, object] = dict.fromkeys(
            ("file", "initialization", "editor")
        )
        self._complaints: list[Phrase] = []
        self._providers: dict[ProviderSettings, Provider] = {}

    def configure(self, sources: dict[SettingsSource, object]) -> None:
        self._sources.update(sources)
        self.settings, complaints = resolve(*self._sources.values())
        language = self.settings.language
        self.editor.language = self.editor.own_language if language == "auto" else language
        for complaint in complaints:
            if complaint not in self._complaints:
                self.editor.say(complaint, "warning")
        self._complaints = complaints

    def provider(self, *, offline: bool = False) -> Provider:
        wanted = _OFFLINE if offline else self.settings.provider
        if wanted not in self._providers:
            in_use = (_OFFLINE, self.settings.provider)
            self._providers = {key: each for key, each in self._providers.items() if key in in_use}
            self._providers[wanted] = self.services.provider_for(wanted)
        return self._providers[wanted]

    def forget(self, uri: str) -> None:
        for provider in self._providers.values():
            provider.forget(uri)

    def move_versions(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.moves += 1
            self.store.watch(self.services.versions.move(move))

    async def known_locks(self, text: str) -> dict[str, str]:
        """The lines, as they were inserted, of the locks in a text."""
        ids = marker_ids(text)
        return (await self.store.attempt(lambda store: store.lock_texts(ids)) if ids else {}) or {}
