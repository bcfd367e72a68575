"""What eating and meeting come to in the classroom: the rules of UC Berkeley's Pac-Man projects."""

from ..grid import RIGHT, UP
from ..jit import Record, inline
from .board import CAPSULE, CAUGHT, CLEARED, DOT
from .movement import place

MOVE_COST, DOT_POINTS, WIN_POINTS, DEATH_COST, GHOST_POINTS = 1, 10, 500, 500, 200
SCARED_MOVES = 40


@inline
def eat(state: Record, food: int) -> None:
    state.scores[0] -= MOVE_COST
    if food == DOT:
        state.scores[0] += DOT_POINTS
        state.left -= 1
        if state.left == 0:
            state.scores[0] += WIN_POINTS
            state.fate = CLEARED
    elif food == CAPSULE:
        for number in range(state.ghost_count):
            state.ghosts[number].scared = SCARED_MOVES


@inline
def recover(ghost: Record, tables: Record) -> None:
    """A ghost whose fright ends between two cells is put on the one to the east, or to the north."""
    if ghost.progress and ghost.heading in (UP, RIGHT):
        ghost.cell = tables.neighbours[ghost.cell, ghost.heading]
    ghost.progress = 0


@inline
def meet(state: Record, number: int) -> None:
    ghost = state.ghosts[number]
    if ghost.scared:
        state.scores[0] += GHOST_POINTS
        state.touched |= 1 << number
        place(ghost, ghost.home)
    elif state.fate != CLEARED:
        state.scores[0] -= DEATH_COST
        state.fate, state.caught_by = CAUGHT, number
