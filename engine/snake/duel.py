"""Two snakes' move: health, clashes, rounds and the closing walls."""

from ..jit import Record, inline, kernel
from ..rules import CHANCE, OVER
from .board import (
    BODY,
    EMPTY,
    HEAD,
    HEAD_ON,
    NONE,
    SECOND,
    STARVED,
    UNHARMED,
    WALL,
    ahead,
)
from .moves import begin_afresh, collision_at, move_head, move_tail, next_turn, tick

FULL_HEALTH = 100
ROUNDS_PER_WIN = 3
"""Drawn rounds cannot go on for ever: a duel has at most this many for each win that it takes."""


@kernel
def closed_rings(age: int, tables: Record) -> int:
    """How many rings of a duel's board are wall once a round is this many moves old."""
    return max((age - tables.closing_age) // tables.closing_moves + 1, 0)


@inline
def _close_in(state: Record, tables: Record) -> None:
    """A closed ring takes each of its cells as soon as no snake lies there."""
    rings = closed_rings(state.age, tables)
    for cell in range(tables.size if rings else 0):
        if tables.ring[cell] < rings and state.cells[cell] < WALL:
            state.free -= state.cells[cell] == EMPTY
            state.cells[cell] = WALL
            if cell == state.fruit:
                state.fruit = NONE


@inline
def _fate_in_duel(state: Record, tables: Record, snake: int) -> int:
    rival = 1 - snake
    target = ahead(state, tables, snake, state.chosen[snake])
    collision = collision_at(state, tables, snake, target)
    if collision != UNHARMED:
        return collision
    if state.hunger[snake] + 1 >= FULL_HEALTH and target != state.fruit:
        return STARVED
    is_longer = state.length[snake] + state.growing[snake] > state.length[rival] + state.growing[rival]
    meets_rival = target == ahead(state, tables, rival, state.chosen[rival])
    return HEAD_ON if meets_rival and not is_longer else UNHARMED


@kernel
def is_decided(state: Record, tables: Record) -> bool:
    """Whether a duel has had its last round."""
    is_won = max(state.wins[0], state.wins[1]) >= tables.wins_needed
    return bool(is_won or state.crashes >= ROUNDS_PER_WIN * tables.wins_needed)


@inline
def _end_round(state: Record, tables: Record) -> None:
    for snake in range(2):
        state.wins[snake] += state.fate[snake] == UNHARMED
        state.cells[state.head[snake]] = SECOND * snake + HEAD + state.chosen[snake]
        state.chosen[snake] = NONE
    state.scores[0] = state.wins[0] - state.wins[1]
    state.scores[1] = -state.scores[0]
    state.crashes += 1
    if is_decided(state, tables):
        state.turn = OVER
    else:
        begin_afresh(state, tables)
        state.turn = CHANCE


@kernel
def move_together(state: Record, tables: Record) -> None:
    tick(state, tables)
    for snake in range(2):
        state.fate[snake] = _fate_in_duel(state, tables, snake)
    if state.fate[0] != UNHARMED or state.fate[1] != UNHARMED:
        _end_round(state, tables)
        return
    for snake in range(2):  # tails move first
        state.cells[state.head[snake]] = SECOND * snake + BODY + state.chosen[snake]
        move_tail(state, tables, snake, state.growing[snake] != 0)
    for snake in range(2):
        target = ahead(state, tables, snake, state.chosen[snake])
        state.growing[snake] = target == state.fruit
        move_head(state, snake, state.chosen[snake], target)
        state.chosen[snake] = NONE
    _close_in(state, tables)
    state.turn = next_turn(state, tables)
