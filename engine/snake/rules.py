"""Snake's rules. A player's action is a direction, and chance's is the cell for the next fruit."""

from .. import rules
from ..grid import opposite
from ..jit import Array, Record, implements
from ..rng import random_below
from ..rules import CHANCE
from .board import (
    BONUS,
    EMPTY,
    FRUIT,
    NONE,
    SECOND,
    STATE,
    WALL,
    heading,
    owner,
)
from .duel import move_together
from .moves import lay_out, next_turn
from .solo import move_alone


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    lay_out(state, tables)
    state.turn = CHANCE


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == CHANCE:
        for cell in range(tables.size):
            mask[cell] = state.turn == CHANCE and state.cells[cell] == EMPTY
    else:
        is_to_move = state.turn != CHANCE and state.turn >> player & 1 == 1
        backwards = opposite(heading(state, player))
        for direction in range(4):
            mask[direction] = is_to_move and direction != backwards


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if player == CHANCE:
        if state.fruit == NONE:
            state.fruit, state.cells[action] = action, FRUIT
        else:
            state.bonus, state.cells[action] = action, BONUS
        state.free -= 1
        state.turn = next_turn(state, tables)
    elif tables.snakes == 1:
        move_alone(state, tables, action)
    else:
        state.chosen[player] = action
        state.turn &= ~(1 << player)
        if state.turn == 0:
            move_together(state, tables)


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    while True:
        cell = random_below(state.rng, 0, tables.size)
        if state.cells[cell] == EMPTY:
            return cell


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    for cell in range(tables.size):
        probabilities[cell] = (state.cells[cell] == EMPTY) / state.free


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    """The cells' codes. A player's own snake is always the first."""
    seen = observation.flat
    for cell in range(tables.size):
        seen[cell] = state.cells[cell]
    if player == 1:
        for cell in range(tables.size):
            if seen[cell] > WALL:
                seen[cell] += SECOND if owner(seen[cell]) == 0 else -SECOND


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Both snakes choose at once, so neither knows what the other has chosen."""
    rival = 1 - player
    if state.chosen[rival] != NONE:
        state.chosen[rival] = NONE
        state.turn |= 1 << rival
