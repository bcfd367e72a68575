"""Walking the grid: along a body, and outwards from a cell."""

from ..bits import stack_words
from ..jit import Array, Record, kernel
from .board import MOST_CELLS, NONE, is_open, towards_head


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
    for cell in range(tables.size):
        distances[cell] = NONE
    queue = stack_words(MOST_CELLS)
    queue[0], distances[start] = start, 0
    done, found = 0, 1
    while done < found:
        cell = queue[done]
        done += 1
        for direction in range(4):
            neighbour = tables.neighbours[cell, direction]
            if is_open(cells[neighbour]) and distances[neighbour] == NONE:
                queue[found], distances[neighbour] = neighbour, distances[cell] + 1
                found += 1
    return found - 1
