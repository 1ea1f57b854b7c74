"""Owns the band on behalf of a process, whenever one is paired and no other process has it.

The band lives in a thread of its own and meets the rest only in the log, so that nothing that
Bluetooth does can hold up a keystroke. With no band paired there is no thread.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from impetus_lock.band import messages
from impetus_lock.band.devices import Pairing, Preferences
from impetus_lock.band.shared_files import BandFolder
from impetus_lock.locale import ImpetusError, Language, Phrase
from impetus_lock.loop.bus import Bus
from impetus_lock.loop.gestures import Gesture
from impetus_lock.settings.model import Settings

if TYPE_CHECKING:
    from impetus_lock.band.session import BandSession

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_RECOVERY_SECONDS = 10.0
_FAREWELL_SECONDS = 2.0


class BandManager:
    def __init__(
        self,
        folder: BandFolder,
        open_bus: Callable[[Preferences], AbstractAsyncContextManager[Bus]],
    ) -> None:
        self._folder = folder
        self._open_bus = open_bus
        self._preferences = Preferences()
        self._notices: SimpleQueue[Phrase] = SimpleQueue()
        self._closing = threading.Event()
        self._was_aborted = False
        self._thread: threading.Thread | None = None

    def attend(self, settings: Settings, language: Language) -> list[Phrase]:
        """Call it every few seconds. It never waits. It returns what the writer must hear."""
        self._preferences.settings, self._preferences.language = settings, language
        if not (self._thread and self._thread.is_alive()) and self._pairing():
            self._thread = threading.Thread(target=self._serve, name="band", daemon=True)
            self._thread.start()
        return [self._notices.get() for _ in range(self._notices.qsize())]

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(_FAREWELL_SECONDS)

    def _pairing(self) -> Pairing | None:
        if self._closing.is_set() or self._was_aborted:
            return None
        # A damaged pairing is for `impetus band status` and the doctor to report.
        with suppress(ImpetusError):
            return self._folder.pairing()
        return None

    def _serve(self) -> None:
        while pairing := self._pairing():
            try:
                with self._folder.ownership() as is_ours:
                    if is_ours:
                        self._folder.publish(messages.SEARCHING)
                        asyncio.run(self._own(pairing))
            except Exception:
                log.exception("The band failed")
                self._closing.wait(_RECOVERY_SECONDS)
            self._closing.wait(_POLL_SECONDS)

    async def _own(self, pairing: Pairing) -> None:
        from impetus_lock.band.session import BandSession

        gestures: asyncio.Queue[Gesture] = asyncio.Queue()
        async with self._open_bus(self._preferences) as bus, asyncio.TaskGroup() as tasks:
            session = BandSession(bus.store, self._preferences, gestures.put_nowait)
            link = tasks.create_task(self._link(pairing, session))
            obeying = tasks.create_task(self._obey(gestures, bus))
            while self._pairing() == pairing:
                await asyncio.sleep(_POLL_SECONDS)
            link.cancel()
            obeying.cancel()

    async def _link(self, pairing: Pairing, session: "BandSession") -> None:
        from impetus_lock.band.link import stay_linked
        from impetus_lock.band.radio import RadioAborted

        try:
            await stay_linked(pairing, session, self._folder.publish)
        except RadioAborted as error:
            # The band is given up for good, so that an editor which has permission can take it.
            self._was_aborted = True
            self._notices.put(error.phrase)

    async def _obey(self, gestures: asyncio.Queue[Gesture], bus: Bus) -> None:
        while True:
            try:
                await bus.run_gesture(await gestures.get(), "band")
            except ImpetusError as error:
                self._notices.put(error.phrase)
