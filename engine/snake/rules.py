"""Snake's rules. A player's action is a direction, and chance's is the cell for the next fruit."""

from .. import rules
from ..grid import opposite
from ..jit import Array, Record, implements, inline, kernel
from ..rng import random_below
from ..rules import CHANCE, OVER
from .board import (
    BODY,
    BONUS,
    CIRCLED,
    EMPTY,
    FILLED,
    FRUIT,
    HEAD,
    HEAD_ON,
    HIT_ITSELF,
    HIT_RIVAL,
    HIT_WALL,
    NONE,
    OUTSIDE,
    SECOND,
    STARVED,
    STATE,
    TIME_UP,
    TOURED,
    UNHARMED,
    WALL,
    ahead,
    heading,
    is_deadly,
    owner,
    towards_head,
)

FRUIT_PER_LEVEL = 10
FRUIT_PER_BONUS, BONUS_POINTS = 5, 5
FULL_HEALTH = 100
REST_MS = 3000
"""Before a fresh snake moves: after a crash, a round or a level."""
ROUNDS_PER_WIN = 3
"""Drawn rounds cannot go on for ever: a duel has at most this many for each win that it takes."""


@kernel
def _lay_out(state: Record, tables: Record) -> None:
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
def _end(state: Record, fate: int) -> None:
    state.fate[0], state.turn = fate, OVER


@inline
def _tick(state: Record, tables: Record) -> None:
    state.moves += 1
    state.age += 1
    state.due += tables.stages[state.level].tick_ms


@inline
def _begin_afresh(state: Record, tables: Record) -> None:
    _lay_out(state, tables)
    state.due += REST_MS


@inline
def _collision(state: Record, tables: Record, snake: int, target: int) -> int:
    if not is_deadly(state, tables, target):
        return UNHARMED
    if state.cells[target] == WALL:
        return HIT_WALL
    return HIT_ITSELF if owner(state.cells[target]) == snake else HIT_RIVAL


@inline
def _move_tail(state: Record, tables: Record, snake: int, stays: bool) -> None:
    if stays:
        state.length[snake] += 1
    else:
        tail = state.tail[snake]
        state.tail[snake] = towards_head(state, tables, tail)
        state.cells[tail] = EMPTY
        state.free += 1


@inline
def _move_head(state: Record, snake: int, direction: int, target: int) -> None:
    state.free -= state.cells[target] == EMPTY
    state.cells[target] = SECOND * snake + HEAD + direction
    state.head[snake] = target
    state.hunger[snake] += 1
    if target == state.fruit:
        state.fruit, state.hunger[snake] = NONE, 0
        state.eaten += 1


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
def _move_alone(state: Record, tables: Record, direction: int) -> None:
    _tick(state, tables)
    target = ahead(state, tables, 0, direction)
    state.fate[0] = _collision(state, tables, 0, target)
    if state.fate[0] != UNHARMED:
        state.cells[state.head[0]] = HEAD + direction
        state.crashes += 1
        if not tables.limit_ms:
            state.turn = OVER
            return
        _begin_afresh(state, tables)
    else:
        ate = target == state.fruit
        state.scores[0] += ate
        state.cells[state.head[0]] = BODY + direction
        _move_tail(state, tables, 0, ate and tables.grows)
        _move_head(state, 0, direction, target)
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
            _begin_afresh(state, tables)

    state.turn = next_turn(state, tables)
    if tables.limit_ms and state.due >= tables.limit_ms:
        _end(state, TIME_UP)
    elif state.hunger[0] >= tables.patience:
        _end(state, CIRCLED)
        state.cut_off = True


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
    collision = _collision(state, tables, snake, target)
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
        _begin_afresh(state, tables)
        state.turn = CHANCE


@kernel
def _move_together(state: Record, tables: Record) -> None:
    _tick(state, tables)
    for snake in range(2):
        state.fate[snake] = _fate_in_duel(state, tables, snake)
    if state.fate[0] != UNHARMED or state.fate[1] != UNHARMED:
        _end_round(state, tables)
        return
    for snake in range(2):  # tails move first
        state.cells[state.head[snake]] = SECOND * snake + BODY + state.chosen[snake]
        _move_tail(state, tables, snake, state.growing[snake] != 0)
    for snake in range(2):
        target = ahead(state, tables, snake, state.chosen[snake])
        state.growing[snake] = target == state.fruit
        _move_head(state, snake, state.chosen[snake], target)
        state.chosen[snake] = NONE
    _close_in(state, tables)
    state.turn = next_turn(state, tables)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    _lay_out(state, tables)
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
        _move_alone(state, tables, action)
    else:
        state.chosen[player] = action
        state.turn &= ~(1 << player)
        if state.turn == 0:
            _move_together(state, tables)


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
