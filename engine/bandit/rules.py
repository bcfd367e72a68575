"""The bandits' kernels. The player pulls an arm, and chance then says whether it pays its prize."""

import numpy as np

from .. import rules
from ..jit import Array, Record, implements, inline, layout
from ..rng import random_below, random_fraction
from ..rules import CHANCE, OVER

PLAYER = 0
MOST_ARMS = 10
MISSES, PAYS = range(2)
"""Chance's actions."""
NO_ARM = -1
CERTAIN = 100
"""Odds are in whole percent."""
UNKNOWN = -1
"""In place of an arm's odds."""

_ODDS_STREAM = MOST_ARMS

STATE = rules.state_layout(
    streams=MOST_ARMS + 1,  # one for each arm, so that its nth pull pays the same whoever makes it, and when
    players=1,
    odds=(np.int64, (MOST_ARMS,)),
    pulls=(np.int64, (MOST_ARMS,)),
    wins=(np.int64, (MOST_ARMS,)),
    arm=np.int64,  # the one whose reels are spinning
)
TABLES = layout(
    arms=np.int64,
    length=np.int64,  # pulls in a game
    hidden=np.bool_,
    prizes=(np.int64, (MOST_ARMS,)),
    odds=(np.int64, (MOST_ARMS,)),  # UNKNOWN where each game draws its own
)


@inline
def expected_odds(state: Record, arm: int) -> float:
    """The chance of a win by the arm's record alone, if all odds were equally likely at first (Laplace)."""
    return float((state.wins[arm] + 1) / (state.pulls[arm] + 2))


@inline
def _chance_of_winning(state: Record) -> float:
    """Where the odds are erased, imagined pulls pay as the record so far suggests, and add to that record."""
    odds = state.odds[state.arm]
    return expected_odds(state, state.arm) if odds == UNKNOWN else float(odds / CERTAIN)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    for arm in range(tables.arms):
        drawn = 1 + random_below(state.rng, _ODDS_STREAM, CERTAIN - 1)
        state.odds[arm] = drawn if tables.odds[arm] == UNKNOWN else tables.odds[arm]
    state.arm, state.turn = NO_ARM, 1 << PLAYER


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == CHANCE:
        mask[MISSES] = state.turn == CHANCE and _chance_of_winning(state) < 1
        mask[PAYS] = state.turn == CHANCE and _chance_of_winning(state) > 0
    else:
        for arm in range(tables.arms):
            mask[arm] = state.turn == 1 << PLAYER


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if player != CHANCE:
        state.moves += 1
        state.arm, state.turn = action, CHANCE
        return
    state.pulls[state.arm] += 1
    if action == PAYS:
        state.wins[state.arm] += 1
        state.scores[PLAYER] += tables.prizes[state.arm]
    state.arm, state.turn = NO_ARM, OVER if state.moves == tables.length else 1 << PLAYER


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    return PAYS if random_fraction(state.rng, state.arm) < _chance_of_winning(state) else MISSES


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    probabilities[PAYS] = _chance_of_winning(state)
    probabilities[MISSES] = 1 - probabilities[PAYS]


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    for arm in range(tables.arms):
        observation[arm, 0] = tables.prizes[arm]
        observation[arm, 1] = UNKNOWN if tables.hidden else state.odds[arm]
        observation[arm, 2] = state.pulls[arm]
        observation[arm, 3] = state.wins[arm]


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    if tables.hidden:
        for arm in range(tables.arms):
            state.odds[arm] = UNKNOWN
