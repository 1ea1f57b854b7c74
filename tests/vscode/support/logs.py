"""What the extension and its server have complained of, in any log."""

import re
from pathlib import Path

_ENTRY = re.compile(r"^(?=\d{4}-\d\d-\d\d )", re.MULTILINE)
_COMPLAINT = re.compile(r"\S+ \S+ (\[warning\]|\[error\]|WARNING|ERROR|CRITICAL)")
_LOGS = {
    "data/logs/*/exthost*/impetus-lock.impetus-lock/*.log": "",
    "data/logs/*/exthost*/remoteexthost.log": "impetus-lock",
    "home/impetus.log": "",
}
"""Each log, with what marks an entry in it as ours."""


class Logs:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: dict[Path, int] = {}
        self._expected: list[str] = []

    def expect(self, pattern: str) -> None:
        """For a test that breaks something on purpose, until the next ``take_noise``."""
        self._expected.append(pattern)

    def take_noise(self) -> list[str]:
        """The warnings and errors since the last call, less those that were expected."""
        expected, self._expected = self._expected, []
        return [
            entry
            for pattern, mark in _LOGS.items()
            for path in self._root.glob(pattern)
            for entry in self._new_entries(path)
            if _COMPLAINT.match(entry) and mark in entry
            if not any(re.search(each, entry) for each in expected)
        ]

    def _new_entries(self, path: Path) -> list[str]:
        new = path.read_bytes()[self._read.setdefault(path, 0) :]
        self._read[path] += len(new)
        return _ENTRY.split(new.decode(errors="replace"))
