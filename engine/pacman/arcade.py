"""What eating and meeting come to under arcade rules, and the clocks that run between them."""

from ..jit import Record, inline, kernel
from .board import ARCADE_GHOSTS, CAPSULE, CAUGHT, CLEARED, DOT, FLOOR, is_in_maze, level
from .ghosts import MOVES_PER_SECOND, PHASE_ENDS, is_steered
from .movement import place, touches, turn_back

DOT_POINTS, CAPSULE_POINTS, FIRST_GHOST_POINTS = 10, 50, 200
FRUIT_POINTS = (100, 300, 500, 700, 1000, 2000, 3000, 5000)  # by level
EXTRA_LIFE_AT = 10_000
FRUIT_MOVES = 10 * MOVES_PER_SECOND
RETURN_MOVES = 4 * MOVES_PER_SECOND
"""An eaten ghost is out of the maze for this long."""
EMERGING_MOVES = 6
"""The last of a ghost's time away, in which it comes through the door."""
RELEASE_MOVES = 3 * MOVES_PER_SECOND
"""Between one ghost leaving the house and the next."""

_FRUIT_AT_TENTHS_LEFT = 7, 3
_FIRST_FRIGHT_SECONDS = 6
LONGEST_FRIGHT = _FIRST_FRIGHT_SECONDS * MOVES_PER_SECOND


@kernel
def fright_moves(state: Record, tables: Record) -> int:
    return MOVES_PER_SECOND * max(_FIRST_FRIGHT_SECONDS + 1 - level(state, tables), 1)


@kernel
def fruit_points(state: Record, tables: Record) -> int:
    return FRUIT_POINTS[min(level(state, tables), len(FRUIT_POINTS)) - 1]


@inline
def _pay(state: Record, tables: Record, points: int) -> None:
    state.lives += tables.lives > 0 and state.scores[0] < EXTRA_LIFE_AT <= state.scores[0] + points
    state.scores[0] += points


@inline
def _reverse_ghosts(state: Record, tables: Record) -> None:
    for number in range(state.ghost_count):
        if is_in_maze(state.ghosts[number]) and not is_steered(tables, number):
            turn_back(state.ghosts[number], tables)


@kernel
def eat(state: Record, tables: Record, food: int) -> None:
    if state.fruit_left and state.pacman == state.start:
        _pay(state, tables, fruit_points(state, tables))
        state.fruit_left = 0
    if food == FLOOR:
        return
    _pay(state, tables, DOT_POINTS if food == DOT else CAPSULE_POINTS)
    state.left -= 1
    if state.left == 0:
        state.fate = CLEARED
    for tenths in _FRUIT_AT_TENTHS_LEFT:
        if 0 < state.left == state.in_all * tenths // 10:
            state.fruit_left = FRUIT_MOVES
    if food == CAPSULE:
        state.streak = 0
        _reverse_ghosts(state, tables)
        for number in range(state.ghost_count):
            if not state.ghosts[number].away:
                state.ghosts[number].scared = fright_moves(state, tables)


@kernel
def meet(state: Record, tables: Record, number: int) -> None:
    ghost = state.ghosts[number]
    if ghost.scared:
        _pay(state, tables, FIRST_GHOST_POINTS << state.streak)
        state.streak += 1
        state.touched |= 1 << number
        place(ghost, state.pacman)
        ghost.away = RETURN_MOVES
    elif state.fate != CLEARED:
        state.fate, state.caught_by = CAUGHT, number


@kernel
def pass_time(state: Record, tables: Record) -> None:
    """At the end of a round."""
    state.fruit_left -= state.fruit_left > 0
    is_frightened = False
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        is_frightened |= ghost.scared > 0
        if ghost.away:
            ghost.away -= 1
            if ghost.away == 0:
                place(ghost, ghost.gate)
                if touches(ghost, tables, state.pacman):
                    meet(state, tables, number)
    if not is_frightened:
        state.phase_clock += 1
        if tables.behaviour == ARCADE_GHOSTS and state.phase_clock in PHASE_ENDS:
            _reverse_ghosts(state, tables)
