"""Gridworld's kernels. The robot chooses a heading, and chance then says which way it really goes."""

import numpy as np

from .. import rules
from ..grid import DOWN, LEFT, RIGHT, UP, opposite
from ..jit import Array, Record, implements, inline, layout
from ..rng import random_fraction
from ..rules import CHANCE, OVER
from .grid import MOST_CELLS

ROBOT = 0
EXIT = 4
"""The one action of an exit cell. The others are the four directions."""
NO_HEADING = -1
IS_FLOOR, IS_WALL, IS_EXIT = range(3)

STATE = rules.state_layout(
    streams=1,
    players=1,
    score=np.float64,
    cell=np.int64,
    heading=np.int64,  # the way that the robot last meant to go
)
TABLES = layout(
    width=np.int64,
    height=np.int64,
    start=np.int64,
    noise=np.float64,
    living_reward=np.float64,
    kinds=(np.uint8, (MOST_CELLS,)),
    pays=(np.float64, (MOST_CELLS,)),
)


@inline
def _chance_of(state: Record, tables: Record, direction: int) -> float:
    if direction == state.heading:
        return float(1 - tables.noise)
    return 0.0 if direction == opposite(state.heading) else float(tables.noise / 2)


@inline
def _beside(tables: Record, cell: int, direction: int) -> int:
    """The cell itself if a wall or the edge is in the way."""
    row = cell // tables.width + (direction == DOWN) - (direction == UP)
    column = cell % tables.width + (direction == RIGHT) - (direction == LEFT)
    if not (0 <= row < tables.height and 0 <= column < tables.width):
        return cell
    reached: int = row * tables.width + column
    return cell if tables.kinds[reached] == IS_WALL else reached


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    state.cell, state.heading, state.turn = tables.start, NO_HEADING, 1 << ROBOT


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == CHANCE:
        for direction in range(4):
            mask[direction] = state.turn == CHANCE and _chance_of(state, tables, direction) > 0
    else:
        at_exit = tables.kinds[state.cell] == IS_EXIT
        for action in range(EXIT + 1):
            mask[action] = state.turn == 1 << ROBOT and (action == EXIT) == at_exit


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if player == CHANCE:
        state.cell, state.turn = _beside(tables, state.cell, action), 1 << ROBOT
        return
    state.moves += 1
    if action == EXIT:
        state.scores[ROBOT] += tables.pays[state.cell]
        state.turn = OVER
    else:
        state.scores[ROBOT] += tables.living_reward
        state.heading, state.turn = action, CHANCE


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    draw, heading = random_fraction(state.rng, 0), int(state.heading)
    if draw >= tables.noise:
        return heading
    return (heading + (1 if draw < tables.noise / 2 else 3)) % 4


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    for direction in range(4):
        probabilities[direction] = _chance_of(state, tables, direction)


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    observation[0], observation[1] = state.cell // tables.width, state.cell % tables.width


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Nothing is hidden."""
