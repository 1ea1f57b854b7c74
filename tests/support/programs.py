"""Running other programs from a test."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import pytest

IMPETUS = (sys.executable, "-m", "impetus_lock")


def require_program(name: str) -> str:
    """The path of a program. Without it the test is skipped, except in CI, where it fails."""
    if path := shutil.which(name):
        return path
    reason = f"{name} is not installed"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def run_impetus(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*IMPETUS, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
        check=False,
    )


@contextmanager
def stalled(process: psutil.Process) -> Iterator[None]:
    process.suspend()
    try:
        yield
    finally:
        process.resume()
