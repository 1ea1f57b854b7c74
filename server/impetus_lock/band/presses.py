"""The watch's button, timed by the watch's clock so that a slow radio cannot change a gesture."""

from impetus_lock.loop.gestures import Button, Gesture

_RADIO_SECONDS = 0.2
"""How long to wait for a further press that may still be in the air."""


class Presses:
    def __init__(self) -> None:
        self._button = Button()
        self._is_held = False
        self._watch_time = 0.0
        self._heard_at = 0.0

    def hear(self, is_down: bool, watch_time: float, now: float) -> Gesture | None:
        has_lost_track = watch_time < self._watch_time or (is_down and self._is_held)
        if has_lost_track:
            self._button = Button()
        self._is_held, self._watch_time, self._heard_at = is_down, watch_time, now
        return self._button.press(watch_time) if is_down else self._button.release(watch_time)

    def tick(self, now: float) -> Gesture | None:
        # A long press counts on its release: a hold that never ends is the writer leaving the app.
        if self._is_held:
            return None
        return self._button.tick(self._watch_time + now - self._heard_at - _RADIO_SECONDS)
