"""The shape of a maze: the ways out of each cell, distances, and the gate of the ghosts' house."""

import numpy as np

from ..bits import stack_words
from ..grid import spread
from ..jit import Array, Record, kernel, widen
from .board import CAPSULE, CONTENT, DOOR, DOT, EXITS_SHIFT, MOST_CELLS, NONE, ORIGINAL_SHIFT, WALL, content

_CODES = np.arange(256)
_OPEN = _CODES & CONTENT != WALL
_OPEN_OR_DOOR = _OPEN | (_CODES & DOOR == DOOR)


@kernel
def flood(state: Record, tables: Record, start: int, through_doors: np.bool_, distances: Array) -> None:
    """Write the moves from `start` to each cell, or NONE."""
    is_open = _OPEN_OR_DOOR if through_doors else _OPEN
    spread(state.cells, is_open, tables, start, distances, stack_words(MOST_CELLS))


@kernel
def finish_maze(state: Record, tables: Record) -> None:
    """Work out the rest of a maze from the low four bits of its cells, the start and the ghosts' homes."""
    state.left = state.in_all = 0
    for cell in range(tables.size):
        for direction in range(4):
            if content(state, cell) != WALL and content(state, tables.neighbours[cell, direction]) != WALL:
                state.cells[cell] |= 1 << EXITS_SHIFT + direction
        original = (state.cells[cell] & DOOR) >> ORIGINAL_SHIFT
        if original == DOT or (original == CAPSULE and tables.arcade):
            state.in_all += 1
            state.left += content(state, cell) == original

    from_start, from_home = stack_words(MOST_CELLS), stack_words(MOST_CELLS)
    flood(state, tables, widen(state.start), np.bool_(False), from_start)
    for number in range(state.ghost_count):
        ghost, nearest = state.ghosts[number], MOST_CELLS
        ghost.gate = ghost.home
        flood(state, tables, widen(ghost.home), np.bool_(True), from_home)
        for cell in range(tables.size):
            if from_start[cell] != NONE and 0 <= from_home[cell] < nearest:
                ghost.gate, nearest = cell, from_home[cell]
