"""Ending a helper process, which may be ending by itself at that moment."""

import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import asyncio.subprocess

    import anyio.abc


def kill(process: "asyncio.subprocess.Process | anyio.abc.Process") -> None:
    """``process.kill()`` can collect the exit status ahead of asyncio, which warns on stderr."""
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.kill(process.pid, signal.SIGKILL)
