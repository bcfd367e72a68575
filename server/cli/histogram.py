"""Scores in bins that every agent shares."""

import bisect
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from rich.table import Table

from .drawing import ACCENTS, bar, table

_LOGARITHMIC_FROM = 15  # times between the lowest median and the highest score


@dataclass(frozen=True)
class Bins:
    edges: Sequence[float]
    """A bin holds its lower edge and not its upper one."""
    logarithmic: bool

    def counts(self, scores: Sequence[float]) -> list[int]:
        return list(np.histogram(scores, self.edges)[0].tolist())


def shared_bins(samples: Sequence[Sequence[float]], most: int) -> Bins:
    """Round edges. They grow by a ratio where even steps would crush a weak agent into one bin."""
    low, high = min(map(min, samples)), max(map(max, samples))
    if not (isinstance(low, int) and isinstance(high, int)):
        return Bins(_fractional_edges(low, high, most), logarithmic=False)
    if low >= 0 and high >= _LOGARITHMIC_FROM * max(1, min(float(np.median(sample)) for sample in samples)):
        least = min(int(score) for sample in samples for score in sample if score)
        if least < high:
            return Bins([0] * (low == 0) + _ratio_edges(least, high, most), logarithmic=True)
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if high // step - low // step < most)
    return Bins(list(range(low // step * step, high + step + 1, step)), logarithmic=False)


def _fractional_edges(low: float, high: float, most: int) -> list[float]:
    """For a game that pays fractions."""
    steps = (digit * Fraction(10) ** power for power in itertools.count(-3) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low < (most - 2) * step)
    edges = [float(place * step) for place in range(round(low / step) - 1, round(high / step) + 2)]
    return edges[bisect.bisect(edges, low) - 1 : bisect.bisect(edges, high) + 1]


def _ratio_edges(low: int, high: int, most: int) -> list[int]:
    decades = math.log10(high / low)
    per_decade = next((count for count in (20, 10, 8, 6, 5, 4, 3, 2) if count * decades < most), 1)
    exact = (10 ** (step / per_decade) for step in range(per_decade * (len(str(high)) + 1)))
    edges = sorted({round(float(f"{edge:.2g}")) for edge in exact})
    first = max(index for index, edge in enumerate(edges) if edge <= low)
    last = min(index for index, edge in enumerate(edges) if edge > high)
    return edges[first : last + 1]


def histogram(names: Sequence[str], samples: Sequence[Sequence[float]], width: int) -> Table:
    """A column of bars for each agent, all to one scale."""
    bins = shared_bins(samples, most=14)
    counts = [bins.counts(sample) for sample in samples]
    tallest = max(map(max, counts))
    figures = max(len(f"{edge:,}") for edge in bins.edges)
    gap = 1 if isinstance(bins.edges[0], int) else 0  # between a bin's highest score and the next bin
    spans = [f"{low:,} – {high - gap:>{figures},}" for low, high in itertools.pairwise(bins.edges)]
    drawn = table(">score, log scale" if bins.logarithmic else ">score", *names)
    room = (width - max(16, len(spans[-1]))) // len(samples) - len(f"{tallest:,}") - 4
    for span, *row in zip(spans, *counts, strict=True):
        bars = [
            bar(count / tallest, max(1, min(room, 40)), accent) + (f" {count:,}" if count else "")
            for count, accent in zip(row, itertools.cycle(ACCENTS))
        ]
        drawn.add_row(span, *bars)
    return drawn
