"""Building a client once, in a thread, since its libraries take a second to import."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from anyio import to_thread

T = TypeVar("T")


class Loaded(Generic[T]):
    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._value: T | None = None
        # A cancelled call's thread runs on, so the threads take turns, not the tasks.
        self._building = threading.Lock()

    async def get(self) -> T:
        if self._value is not None:
            return self._value
        return await to_thread.run_sync(self._load, abandon_on_cancel=True)

    def _load(self) -> T:
        with self._building:
            if self._value is None:
                self._value = self._build()
            return self._value
