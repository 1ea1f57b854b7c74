"""A wall clock and a time zone that a test sets for every process that it starts."""

import json
import os
import time
from datetime import datetime
from pathlib import Path

import pytest

_SITECUSTOMIZE = """
import json, os, time

def moved(real=time.time):
    with open(os.environ["TEST_WALL_CLOCK"], encoding="utf-8") as file:
        ahead, zone = json.load(file)
    if os.environ.get("TZ") != zone:
        os.environ["TZ"] = zone  # As a system does, it tells a running process nothing.
    return real() + ahead

def replace(source, target, real=os.replace, **options):
    if str(target).endswith(".posted"):  # What is left for a server lapses by its file's time.
        os.utime(source, (moved(), moved()))
    real(source, target, **options)

time.time, os.replace = moved, replace
moved()
"""


class WallClock:
    def __init__(self, folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
        self._file = folder / "clock.json"
        (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        monkeypatch.setenv("TEST_WALL_CLOCK", str(self._file))
        self.go_to("2031-03-03T12:00+00:00")

    def go_to(self, moment: str) -> None:
        """An ISO time, whose offset becomes the time zone."""
        at = datetime.fromisoformat(moment)
        zone = f"ZONE{-round(at.utcoffset().total_seconds() / 3600):+}"
        fresh = self._file.with_suffix(".new")
        fresh.write_text(json.dumps([at.timestamp() - time.time(), zone]))
        fresh.replace(self._file)
