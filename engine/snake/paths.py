"""Walking the grid: along a body, and outwards from a cell."""

import numpy as np

from ..bits import stack_words
from ..grid import spread
from ..jit import Array, Record, kernel
from .board import LARGEST_CODE, MOST_CELLS, WALL, towards_head

_OPEN = np.arange(LARGEST_CODE + 1) < WALL


@kernel
def trace_body(state: Record, tables: Record, snake: int, body: Array) -> None:
    """Write a snake's cells, head first."""
    cell = state.tail[snake]
    for place in range(state.length[snake] - 1, -1, -1):
        body[place] = cell
        cell = towards_head(state, tables, cell)


@kernel
def flood(cells: Array, tables: Record, start: int, distances: Array) -> int:
    """Write the moves from `start` to each open cell, or NONE, and return how many other cells it reached."""
    return spread(cells, _OPEN, tables, start, distances, stack_words(MOST_CELLS))
