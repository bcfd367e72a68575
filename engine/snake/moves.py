"""The parts of a move that a lone snake and a duel share."""

from ..jit import Record, inline, kernel
from ..rules import CHANCE
from .board import (
    EMPTY,
    HEAD,
    HIT_ITSELF,
    HIT_RIVAL,
    HIT_WALL,
    NONE,
    OUTSIDE,
    SECOND,
    UNHARMED,
    WALL,
    is_deadly,
    owner,
    towards_head,
)

REST_MS = 3000
"""Before a fresh snake moves: after a crash, a round or a level."""


@kernel
def lay_out(state: Record, tables: Record) -> None:
    """A fresh board for this level, with no fruit yet."""
    stage = tables.stages[state.level]
    for cell in range(tables.size):
        state.cells[cell] = stage.cells[cell]
    state.cells[OUTSIDE] = WALL
    state.free, state.fruit, state.bonus, state.bonus_left, state.age = stage.free, NONE, NONE, 0, 0
    for snake in range(2):
        state.head[snake], state.tail[snake] = stage.head[snake], stage.tail[snake]
        state.length[snake], state.chosen[snake] = stage.length[snake], NONE
        state.hunger[snake], state.growing[snake] = 0, False


@kernel
def next_turn(state: Record, tables: Record) -> int:
    awaits_fruit = state.fruit == NONE or (state.bonus == NONE and state.bonus_left > 0)
    return CHANCE if awaits_fruit and state.free > 0 else (1 << tables.snakes) - 1


@inline
def tick(state: Record, tables: Record) -> None:
    state.moves += 1
    state.age += 1
    state.due += tables.stages[state.level].tick_ms


@inline
def begin_afresh(state: Record, tables: Record) -> None:
    lay_out(state, tables)
    state.due += REST_MS


@inline
def collision_at(state: Record, tables: Record, snake: int, target: int) -> int:
    if not is_deadly(state, tables, target):
        return UNHARMED
    if state.cells[target] == WALL:
        return HIT_WALL
    return HIT_ITSELF if owner(state.cells[target]) == snake else HIT_RIVAL


@inline
def move_tail(state: Record, tables: Record, snake: int, stays: bool) -> None:
    if stays:
        state.length[snake] += 1
    else:
        tail = state.tail[snake]
        state.tail[snake] = towards_head(state, tables, tail)
        state.cells[tail] = EMPTY
        state.free += 1


@inline
def move_head(state: Record, snake: int, direction: int, target: int) -> None:
    state.free -= state.cells[target] == EMPTY
    state.cells[target] = SECOND * snake + HEAD + direction
    state.head[snake] = target
    state.hunger[snake] += 1
    if target == state.fruit:
        state.fruit, state.hunger[snake] = NONE, 0
        state.eaten += 1
