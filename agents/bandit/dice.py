"""Random numbers of the shapes that the bandit agents need, from the first of their streams."""

import numpy as np

from ...engine.jit import Array, inline, kernel
from ...engine.rng import random_below

_GRAIN = 2**30


@inline
def draw_share(streams: Array) -> float:
    """Uniform between 0 and 1, and never either."""
    return (random_below(streams, 0, _GRAIN) + 0.5) / _GRAIN


@kernel
def _draw_gamma(streams: Array, shape: float) -> float:
    """For a shape of 1 or more, by Marsaglia and Tsang's method: cube a normal draw, and reject a few."""
    centre = shape - 1 / 3
    while True:
        normal = np.sqrt(-2 * np.log(draw_share(streams))) * np.cos(2 * np.pi * draw_share(streams))
        cube = (1 + normal / np.sqrt(9 * centre)) ** 3
        if cube > 0 and np.log(draw_share(streams)) < normal**2 / 2 + centre * (1 - cube + np.log(cube)):
            return float(centre * cube)


@kernel
def draw_odds(streams: Array, wins: int, misses: int) -> float:
    """Odds that could have made this record, each as often as it is likely: Beta(wins + 1, misses + 1)."""
    winning = _draw_gamma(streams, wins + 1.0)
    return winning / (winning + _draw_gamma(streams, misses + 1.0))
