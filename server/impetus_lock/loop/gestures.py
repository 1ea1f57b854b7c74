"""One button: from presses and releases to gestures, and from gestures to intents."""

from math import inf
from typing import Literal, get_args

from impetus_lock.loop.goals import State
from impetus_lock.loop.intents import Intent

Gesture = Literal["tap", "double_tap", "triple_tap", "long_press"]
GESTURES: tuple[Gesture, ...] = get_args(Gesture)

LONG_PRESS_SECONDS = 0.7
TAP_GAP_SECONDS = 0.35
"""How long after a release another press still belongs to the same gesture."""

MEANINGS: dict[Gesture, dict[State, Intent | None]] = {
    "tap": {"idle": "start", "focused": "complete", "done": "new_goal"},
    "double_tap": {"idle": "stuck", "focused": "stuck", "done": None},
    "triple_tap": {"idle": "switch_goal", "focused": "switch_goal", "done": "switch_goal"},
    "long_press": {"idle": "postpone", "focused": "end_focus", "done": None},
}
"""None only suggests a new goal."""


class Button:
    """Each method takes the time in seconds, on any one clock, and returns a finished gesture.

    A release with no press, and a repeated press, are ignored.
    """

    def __init__(self) -> None:
        self._is_down = False
        self._taps = 0
        self.due_at = inf
        """When ``tick`` must be called, if nothing happens first."""

    def press(self, now: float) -> Gesture | None:
        earlier = self.tick(now)
        if not self._is_down:
            self._is_down, self.due_at = True, now + LONG_PRESS_SECONDS
        return earlier

    def release(self, now: float) -> Gesture | None:
        earlier = self.tick(now)
        was_down, self._is_down = self._is_down, False
        if not was_down or self.due_at == inf:
            return earlier
        self._taps += 1
        self.due_at = now + TAP_GAP_SECONDS
        return self._finish("triple_tap") if self._taps == 3 else None

    def tick(self, now: float) -> Gesture | None:
        if now < self.due_at:
            return None
        if self._is_down:
            return self._finish("long_press")
        return self._finish("tap" if self._taps == 1 else "double_tap")

    def _finish(self, gesture: Gesture) -> Gesture:
        self._taps, self.due_at = 0, inf
        return gesture
