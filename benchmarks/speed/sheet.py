"""Figures, the marks that they are held to, and the Markdown tables that show them."""

import math
import statistics
import textwrap
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

SEED = 7000
"""Where the benchmarks' games begin. No code or weights were tuned on these."""
KEPT = Path(__file__).parents[2] / ".bench"
"""What one run keeps for the next: the peers' venvs, and kernels."""


def rounded(value: float, digits: int = 3) -> str:
    decimals = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


class Figure(NamedTuple):
    samples: list[float]
    at_most: float = math.inf
    at_least: float = -math.inf
    """The marks are for the median."""

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def mark(self) -> str:
        if math.isfinite(self.at_most):
            return f"at most {self.at_most:,}"
        return f"at least {self.at_least:,}" if math.isfinite(self.at_least) else ""

    @property
    def is_missed(self) -> bool:
        return not self.at_least <= self.median <= self.at_most

    def __str__(self) -> str:
        low, high = rounded(min(self.samples)), rounded(max(self.samples))
        spread = f" ({low}–{high})" if len(self.samples) > 1 else ""
        return f"{rounded(self.median)}{spread}{' **missed**' * self.is_missed}"


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def percentile(samples: Iterable[float], percent: int) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[percent - 1]


class Sheet:
    def __init__(self) -> None:
        self.marks = 0
        self.misses: list[str] = []
        self._columns: tuple[str, ...] = ()

    def section(self, title: str, method: str) -> None:
        print(f"\n### {title}\n\n{textwrap.fill(method, 130)}")

    def table(self, *columns: str) -> None:
        self._columns = columns
        print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")

    def row(self, label: str, *cells: Figure | str) -> None:
        for column, cell in zip(self._columns[1:], cells, strict=True):
            if isinstance(cell, Figure) and cell.mark:
                self.marks += 1
                if cell.is_missed:
                    self.misses.append(f"{label}, {column}: {rounded(cell.median)}; the mark is {cell.mark}")
        print(f"| {label} | {' | '.join(map(str, cells))} |", flush=True)
