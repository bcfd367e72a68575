"""Grids whose cells are numbered in reading order, and the four ways to step across one."""

import numpy as np

from .jit import Array, inline

UP, RIGHT, DOWN, LEFT = range(4)
DIRECTIONS = ("up", "right", "down", "left")
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # x, y


@inline
def opposite(direction: int) -> int:
    return direction ^ 2


def wrapped_neighbours(width: int, height: int) -> Array:
    """For each cell and direction, the next cell, coming back by the opposite edge where need be."""
    y, x = np.divmod(np.arange(width * height), width)
    return np.stack([(y + down) % height * width + (x + across) % width for across, down in STEPS], axis=1)
