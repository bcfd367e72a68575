"""A hand-written judge of boards: four features, each summed over the four rows and four columns."""

import functools
from typing import NamedTuple

import numpy as np

from ...engine.g2048.board import row_at, transposed
from ...engine.jit import Array, inline

FEATURES = ("empty cells", "merges on offer", "tiles out of order", "tiles left to carry")
# The weights and the two powers below were found by the cross-entropy method at depth 2, then rounded.
WEIGHTS = np.array([100.0, 100.0, -14.0, -4.5])
STUCK = -200_000.0


class Heuristic(NamedTuple):
    line_values: Array


def lines_of(boards: Array) -> Array:
    """The eight packed rows and columns of each board."""
    cells = (boards[:, None] >> 4 * np.arange(16) & 0xF).reshape(-1, 4, 4)
    return np.concatenate([cells, cells.swapaxes(1, 2)], axis=1) @ 16 ** np.arange(4)


@functools.cache
def line_features() -> Array:
    """Each feature of every possible line."""
    cells = np.arange(1 << 16)[:, None] >> 4 * np.arange(4) & 0xF
    tiles_first = np.take_along_axis(cells, np.argsort(cells == 0, axis=1, kind="stable"), axis=1)
    pairs = (tiles_first[:, 1:] == tiles_first[:, :-1]) & (tiles_first[:, 1:] > 0)
    rises = np.diff(cells**2.25, axis=1)
    return np.column_stack(
        [
            (cells == 0).sum(axis=1) / 2,  # each cell is in a row and a column
            pairs.sum(axis=1),
            np.minimum(rises.clip(min=0).sum(axis=1), -rises.clip(max=0).sum(axis=1)),
            (cells**2.5).sum(axis=1),
        ]
    )


@inline
def heuristic_value(heuristic: Heuristic, board: int) -> float:
    columns, value = transposed(board), 0.0
    for line in range(4):
        value += heuristic.line_values[row_at(board, line)] + heuristic.line_values[row_at(columns, line)]
    return value
