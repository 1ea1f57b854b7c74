"""Keeping a long-running server's memory level."""

import sys
from contextlib import suppress

_M_MMAP_THRESHOLD = -3
_LARGE_BYTES = 128 * 1024


def give_back_large_blocks() -> None:
    """Have glibc return each freed copy of a book to the system.

    Left alone, it raises this threshold to the largest block yet freed, and then keeps such blocks.
    This saves about 15 MB over a day's writing, and adds about 10 ms to "I'm stuck".
    """
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError, OSError):  # No ctypes, or another C library.
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
