"""Telling running servers to look at the channel now, so that an idle one need not keep looking.

Each server reads a named pipe, ``servers/<id>.wake``. A byte in it carries no news of its own, so
one that is lost only means a wait. Windows has no such pipes.
"""

import errno
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path


class WakeUpPipe:
    def __init__(self, servers: Path) -> None:
        self._path = servers / f"{secrets.token_hex(8)}.wake"
        self._descriptor: int | None = None

    def open(self) -> int | None:
        """A descriptor that is readable whenever there may be news, if a pipe can be made."""
        if sys.platform != "win32":
            with suppress(OSError):
                # It has its reader before it has its name, or it would be cleared away as dead.
                draft = self._path.with_suffix(".draft")
                os.mkfifo(draft, 0o600)
                self._descriptor = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
                draft.rename(self._path)
        return self._descriptor

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
            with suppress(OSError):
                self._path.unlink()


def wake_servers(servers: Path) -> None:
    """It never waits and never fails. The pipes of dead servers are cleared away."""
    if sys.platform != "win32":
        for pipe in servers.glob("*.wake"):
            try:
                with os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as end:
                    end.write(b"!")
            except OSError as error:
                if error.errno == errno.ENXIO:  # Nothing reads it.
                    with suppress(OSError):
                        pipe.unlink()
