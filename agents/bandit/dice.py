"""Thompson sampling's guess at an arm's odds, from the first of an agent's random streams."""

import numpy as np

from ...engine.jit import Array, kernel
from ...engine.rng import random_fraction


@kernel
def _draw_gamma(streams: Array, shape: float) -> float:
    """For a shape of 1 or more, by Marsaglia and Tsang's method: cube a normal draw, and reject a few."""
    centre = shape - 1 / 3
    while True:
        radius = np.sqrt(-2 * np.log(random_fraction(streams, 0)))
        normal = radius * np.cos(2 * np.pi * random_fraction(streams, 0))
        cube = (1 + normal / np.sqrt(9 * centre)) ** 3
        if cube <= 0:
            continue
        if np.log(random_fraction(streams, 0)) < normal**2 / 2 + centre * (1 - cube + np.log(cube)):
            return float(centre * cube)


@kernel
def draw_odds(streams: Array, wins: int, misses: int) -> float:
    """Odds that could have made this record, each as often as it is likely: Beta(wins + 1, misses + 1)."""
    winning = _draw_gamma(streams, wins + 1.0)
    return winning / (winning + _draw_gamma(streams, misses + 1.0))
