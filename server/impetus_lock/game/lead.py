"""How long before a deadline to ask the provider, so that its answer is there in time."""

from collections import deque

_FIRST_GUESS_SECONDS = 5.0
_SAFETY = 1.25
_MARGIN_SECONDS = 0.5
_CALLS_REMEMBERED = 8


class Lead:
    def __init__(self) -> None:
        self._durations: deque[float] = deque(maxlen=_CALLS_REMEMBERED)

    @property
    def seconds(self) -> float:
        if not self._durations:
            return _FIRST_GUESS_SECONDS
        return max(self._durations) * _SAFETY + _MARGIN_SECONDS

    def took(self, seconds: float) -> None:
        self._durations.append(seconds)
