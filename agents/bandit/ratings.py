"""Five ways to rate an arm by its record. Each is an estimate of its odds, plus a bonus for exploring.

They share one kind of brain, so that they are compiled once.
"""

from typing import NamedTuple

import numpy as np

from ...engine.bandit.rules import expected_odds
from ...engine.jit import Array, Record, implements, inline
from ...engine.rng import random_fraction
from ..compiled import weigh
from .dice import draw_odds

EPSILON_GREEDY, OPTIMISTIC, UCB, THOMPSON, FARSIGHTED = range(5)
ESTIMATE, BONUS = range(2)


class Reckoning(NamedTuple):
    rule: int
    setting: float
    """The rule's one option."""
    parts: Array
    """Arms × 2: the ESTIMATE and the BONUS, in pay per pull."""
    roll: Array
    """One number: what ε-greedy's die showed."""


@inline
def _average(seen: Record, arm: int) -> float:
    return float(seen.wins[arm] / max(seen.pulls[arm], 1))


@inline
def _optimistic(seen: Record, arm: int, hope: float) -> tuple[float, float]:
    """The average as if the arm had begun with `hope` wins in a row."""
    hopeful = (seen.wins[arm] + hope) / (seen.pulls[arm] + hope)
    return _average(seen, arm), hopeful - _average(seen, arm)


@inline
def _upper_bound(seen: Record, arm: int, boldness: float) -> tuple[float, float]:
    return _average(seen, arm), boldness * np.sqrt(np.log(seen.moves) / seen.pulls[arm])


@inline
def _thompson(seen: Record, arm: int) -> tuple[float, float]:
    drawn = draw_odds(seen.rng, seen.wins[arm], seen.pulls[arm] - seen.wins[arm])
    return expected_odds(seen, arm), drawn - expected_odds(seen, arm)


@inline
def _farsighted(seen: Record, arm: int, curiosity: float, later_pulls: int) -> tuple[float, float]:
    """Doubt is worth paying for only while there are pulls left in which to use the answer."""
    mean, evidence = expected_odds(seen, arm), seen.pulls[arm] + 2
    deviation = np.sqrt(mean * (1 - mean) / (evidence + 1))
    return mean, curiosity * deviation * np.sqrt(np.log(1 + later_pulls / evidence))


@implements(weigh, Reckoning)
def _weigh(brain: Reckoning, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    brain.roll[0] = random_fraction(seen.rng, 0)
    has_untried = False
    for arm in range(tables.arms):
        has_untried |= seen.pulls[arm] == 0

    for arm in range(tables.arms):
        if brain.rule == EPSILON_GREEDY and brain.roll[0] < brain.setting:
            values[arm] = 0.0  # all tie, so the arm is drawn by lot
            continue
        if brain.rule == UCB and has_untried:
            values[arm] = seen.pulls[arm] == 0  # an untried arm has no upper bound
            continue
        if brain.rule == EPSILON_GREEDY:
            estimate, bonus = _average(seen, arm), 0.0
        elif brain.rule == OPTIMISTIC:
            estimate, bonus = _optimistic(seen, arm, brain.setting)
        elif brain.rule == UCB:
            estimate, bonus = _upper_bound(seen, arm, brain.setting)
        elif brain.rule == THOMPSON:
            estimate, bonus = _thompson(seen, arm)
        else:
            estimate, bonus = _farsighted(seen, arm, brain.setting, tables.length - seen.moves - 1)
        prize = tables.prizes[arm]
        brain.parts[arm, ESTIMATE], brain.parts[arm, BONUS] = prize * estimate, prize * bonus
        values[arm] = prize * (estimate + bonus)
