"""One snake's move: fruit, bonuses, levels and the clock."""

from ..jit import Record, inline
from ..rules import OVER
from .board import (
    BODY,
    BONUS,
    CIRCLED,
    EMPTY,
    FILLED,
    HEAD,
    NONE,
    TIME_UP,
    TOURED,
    UNHARMED,
    ahead,
)
from .moves import begin_afresh, collision_at, move_head, move_tail, next_turn, tick

FRUIT_PER_LEVEL = 10
FRUIT_PER_BONUS, BONUS_POINTS = 5, 5


@inline
def _end(state: Record, fate: int) -> None:
    state.fate[0], state.turn = fate, OVER


@inline
def _drop_bonus(state: Record) -> None:
    if state.bonus != NONE and state.cells[state.bonus] == BONUS:
        state.cells[state.bonus] = EMPTY
        state.free += 1
    state.bonus, state.bonus_left = NONE, 0


@inline
def _tend_bonus(state: Record, tables: Record, ate: bool) -> None:
    if state.bonus == state.head[0]:
        state.scores[0] += BONUS_POINTS
    state.bonus_left -= state.bonus_left > 0
    is_in_the_way = ate and state.free == 0  # the next plain fruit needs its cell
    if state.bonus_left == 0 or state.bonus == state.head[0] or is_in_the_way:
        _drop_bonus(state)
    if ate and state.eaten % FRUIT_PER_BONUS == 0 and state.bonus == NONE and state.free > 1:
        state.bonus_left = tables.bonus_moves


@inline
def move_alone(state: Record, tables: Record, direction: int) -> None:
    tick(state, tables)
    target = ahead(state, tables, 0, direction)
    state.fate[0] = collision_at(state, tables, 0, target)
    if state.fate[0] != UNHARMED:
        state.cells[state.head[0]] = HEAD + direction
        state.crashes += 1
        if not tables.limit_ms:
            state.turn = OVER
            return
        begin_afresh(state, tables)
    else:
        ate = target == state.fruit
        state.scores[0] += ate
        state.cells[state.head[0]] = BODY + direction
        move_tail(state, tables, 0, ate and tables.grows)
        move_head(state, 0, direction, target)
        if tables.bonus_moves:
            _tend_bonus(state, tables, ate)
        if ate and state.free == 0:
            _end(state, FILLED)
            return
        if ate and tables.levels and state.eaten % FRUIT_PER_LEVEL == 0:
            if state.level + 1 == tables.levels:
                _end(state, TOURED)
                return
            state.level += 1
            begin_afresh(state, tables)

    state.turn = next_turn(state, tables)
    if tables.limit_ms and state.due >= tables.limit_ms:
        _end(state, TIME_UP)
    elif state.hunger[0] >= tables.patience:
        _end(state, CIRCLED)
        state.cut_off = True
