"""The editor's messages, in order, for a handler that must first see what comes next."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class _Lookout:
    is_awaited: Callable[[object], bool]
    conclude: Callable[[bool], None]
    timer: asyncio.TimerHandle


class Inbox:
    def __init__(self, handle: Callable[[object], None]) -> None:
        self._handle = handle
        self._held: deque[object] = deque()
        self._lookout: _Lookout | None = None

    @property
    def is_holding(self) -> bool:
        return self._lookout is not None

    def put(self, message: object) -> None:
        self._held.append(message)
        if not self._lookout or self._lookout.is_awaited(message):
            self._deliver()

    def look_ahead(
        self, is_awaited: Callable[[object], bool], seconds: float, conclude: Callable[[bool], None]
    ) -> None:
        """Hold later messages until one comes. ``conclude`` hears if it did, before they go on."""
        timer = asyncio.get_running_loop().call_later(seconds, self._give_up)
        self._lookout = _Lookout(is_awaited, conclude, timer)

    def flush(self) -> None:
        """Deliver everything now: no more is coming."""
        while self._lookout:
            self._give_up()

    def _deliver(self) -> None:
        while self._held:
            if not self._lookout:
                self._handle(self._held.popleft())
            elif any(map(self._lookout.is_awaited, self._held)):
                self._conclude(has_come=True)
            else:
                return

    def _give_up(self) -> None:
        self._conclude(has_come=False)
        self._deliver()

    def _conclude(self, *, has_come: bool) -> None:
        if lookout := self._lookout:
            self._lookout = None
            lookout.timer.cancel()
            lookout.conclude(has_come)
