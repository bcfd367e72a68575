"""What a sample of games says about an agent, with 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import ndtri, stdtrit  # scipy.stats has the same, and takes far longer to import

_UPPER_QUANTILE = 0.975


@dataclass(frozen=True)
class Estimate:
    value: float
    ci95: tuple[float, float] | None
    """None where one game gives no idea of the spread."""


def estimate_mean(sample: Sequence[float]) -> Estimate:
    """By Student's t."""
    mean = statistics.fmean(sample)
    if len(sample) < 2:
        return Estimate(mean, None)
    standard_error = statistics.stdev(sample) / math.sqrt(len(sample))
    margin = float(stdtrit(len(sample) - 1, _UPPER_QUANTILE)) * standard_error
    return Estimate(mean, (mean - margin, mean + margin))


def estimate_rate(successes: int, trials: int) -> Estimate:
    """By Wilson's score interval, which stays sensible at 0% and 100%."""
    z = float(ndtri(_UPPER_QUANTILE))
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    low = centre - margin if successes else 0.0
    high = centre + margin if successes < trials else 1.0
    return Estimate(successes / trials, (low, high))
