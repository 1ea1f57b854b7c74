"""Keeping a long-running server's memory level."""

import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BYTES = 512 * 1024
"""Less than a novel. Each block of this size is paged in afresh, which is slow."""


def give_back_large_blocks() -> None:
    """Have glibc return each freed copy of a book to the system.

    Left alone, it raises this threshold to the largest block yet freed, and then keeps such blocks.
    This saves about 15 MB over a day's writing, and adds about 10 ms to "I'm stuck".
    """
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError, OSError):  # No ctypes, or another C library.
            import ctypes

            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
            mallopt(_M_TRIM_THRESHOLD, 3 * _LARGE_BYTES)  # Or the smaller ones would be, too.
            mallopt(_M_ARENA_MAX, 1)  # A heap for each thread is no faster under the GIL.
