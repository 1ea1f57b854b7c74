"""The editor's virtual button, timed so that a busy server does not change the gesture."""

import asyncio
from collections.abc import Callable
from math import inf

from impetus_lock.loop.gestures import Button, Gesture

_STALL_SECONDS = 0.1
"""A timer that is this late has been held up, and so may a press or a release have been."""


class EditorButton:
    def __init__(self, on_gesture: Callable[[Gesture], object]) -> None:
        self._on_gesture = on_gesture
        self._button = Button()
        self._timer: asyncio.TimerHandle | None = None

    def push(self, *, is_down: bool, at: float | None) -> None:
        """``at`` is in seconds on the editor's clock, if it tells the time."""
        now = asyncio.get_running_loop().time() if at is None else at
        move = self._button.press if is_down else self._button.release
        self._report(move(now))
        self._wait(self._button.due_at - now)

    def _wait(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds < inf:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self._time_up, loop.time() + seconds)

    def _time_up(self, expected_at: float) -> None:
        if asyncio.get_running_loop().time() - expected_at > _STALL_SECONDS:
            self._wait(_STALL_SECONDS)
        else:
            self._report(self._button.tick(self._button.due_at))

    def _report(self, gesture: Gesture | None) -> None:
        if gesture:
            self._on_gesture(gesture)
