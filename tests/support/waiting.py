"""Waiting for another process to get somewhere."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 45


def eventually(condition: Callable[[], T], patience: float = PATIENCE) -> T:
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return value


def becomes(read: Callable[[], object], expected: object) -> None:
    """Waits for a value, and shows the difference if it never comes."""
    try:
        eventually(lambda: read() == expected)
    except AssertionError:
        raise AssertionError(f"expected {expected!r}\n but got {read()!r}") from None
