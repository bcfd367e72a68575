"""Grids whose cells are numbered in reading order, the four ways to step across one, and distances."""

import numpy as np

from .jit import Array, Record, inline

UP, RIGHT, DOWN, LEFT = range(4)
DIRECTIONS = ("up", "right", "down", "left")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # x, y
UNREACHED = -1


@inline
def opposite(direction: int) -> int:
    return direction ^ 2


def wrapped_neighbours(width: int, height: int) -> Array:
    """For each cell and direction, the next cell, coming back by the opposite edge where need be."""
    y, x = np.divmod(np.arange(width * height), width)
    return np.stack([(y + down) % height * width + (x + across) % width for across, down in STEPS], axis=1)


@inline
def spread(cells: Array, is_open: Array, tables: Record, start: int, distances: Array, queue: Array) -> int:
    """Write the moves from `start` to each cell, or UNREACHED, and return how many other cells it reached.

    This is a breadth-first search. `is_open` says, for each code that a cell may hold, whether to enter it.
    """
    for cell in range(tables.size):
        distances[cell] = UNREACHED
    queue[0], distances[start] = start, 0
    done, found = 0, 1
    while done < found:
        cell = queue[done]
        done += 1
        for direction in range(4):
            beside = tables.neighbours[cell, direction]
            if is_open[cells[beside]] and distances[beside] == UNREACHED:
                queue[found], distances[beside] = beside, distances[cell] + 1
                found += 1
    return found - 1
