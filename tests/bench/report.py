"""Measured figures, their targets, and the table that shows them."""

import os
import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import quantiles
from typing import TypeVar

import psutil

T = TypeVar("T")

FRAME_MS_AT_30_FPS = 33.4


@dataclass(frozen=True)
class Row:
    measure: str
    unit: str
    figure: float
    limit: float | None
    """The highest ratio allowed; with no reference, a bound on the figure itself."""
    reference: float | None = None

    @property
    def is_met(self) -> bool:
        if self.limit is None:
            return True
        if self.reference is None:
            return self.figure < self.limit
        return self.figure / self.reference <= self.limit

    def cells(self) -> list[str]:
        if self.reference is None:
            target = "none" if self.limit is None else f"under {self.limit:g} {self.unit}"
            comparison = ["", "", target]
        else:
            ratio = f"{self.figure / self.reference:.2f}x"
            target = "none" if self.limit is None else f"at most {self.limit:g}x"
            comparison = [self._amount(self.reference), ratio, target]
        verdict = "" if self.limit is None else "met" if self.is_met else "MISSED"
        return [self.measure, self._amount(self.figure), *comparison, verdict]

    def _amount(self, value: float) -> str:
        return f"{value:.{3 if value < 1 else 1}f} {self.unit}"


def in_turn(rounds: int, *samplers: Callable[[], T]) -> list[tuple[T, ...]]:
    """Each sampler's samples. One more round comes first, to warm caches, and is dropped."""
    results = [[sample() for sample in samplers] for _ in range(rounds + 1)]
    return list(zip(*results[1:], strict=True))


def p95(samples: Sequence[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]


def table(rows: Sequence[Row]) -> str:
    """Markdown, aligned so that it reads well in a terminal too."""
    lines = [["Measure", "Ours", "Reference", "Ratio", "Target", "Result"]]
    lines += [row.cells() for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def hardware() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"load {psutil.getloadavg()[0]:.1f}; {platform.system()} {platform.machine()}; "
        f"Python {platform.python_version()}, pygls {version('pygls')}"
    )


def _processor() -> str:
    description = Path("/proc/cpuinfo")
    for line in description.read_text().splitlines() if description.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or "unknown processor"
