"""What features are written with."""

from collections.abc import Callable
from typing import TypeAlias

from ....engine.jit import Array, Record, inline
from ....engine.tetris.board import WIDTH
from ..lanes import Lanes, every_lane, load, ones, smaller, store

_Feature: TypeAlias = Callable[[Record], Lanes]

FEATURES: dict[str, _Feature] = {}
"""By name, in the order of their numbers. A feature's docstring describes it to the user."""

_WALL = -1


def feature(function: _Feature) -> _Feature:
    FEATURES[function.__name__] = function
    return function


@inline
def light(boards: Record, x: int, cells: Lanes) -> Lanes:
    """Light these cells of a column, and count them."""
    store(boards.lit, x, cells)
    return ones(cells)


@inline
def light_rows(boards: Record, rows: Lanes) -> Lanes:
    """Light these whole rows, and count them."""
    for x in range(WIDTH):
        light(boards, x, rows)
    return ones(rows)


@inline
def column_or_wall(columns: Array, x: int) -> Lanes:
    return load(columns, x) if 0 <= x < WIDTH else every_lane(_WALL)


@inline
def rim(boards: Record, x: int) -> Lanes:
    """The height of a column's lower neighbour. A wall is higher than any."""
    left, right = x - 1 if x else 1, x + 1 if x < WIDTH - 1 else x - 1
    return smaller(load(boards.heights, left), load(boards.heights, right))


@inline
def light_piece(boards: Record) -> None:
    for x in range(WIDTH):
        light(boards, x, load(boards.piece, x))


@inline
def piece_cells(boards: Record) -> Lanes:
    cells = every_lane(0)
    for x in range(WIDTH):
        cells += ones(load(boards.piece, x))
    return cells


@inline
def hole_rows(boards: Record) -> Lanes:
    rows = every_lane(0)
    for x in range(WIDTH):
        rows |= load(boards.holes, x)
    return rows


@inline
def above_holes(column: Lanes) -> Lanes:
    """Adding 1 clears the run that stands on the floor: 0b0100_1011 → 0b0100_1000."""
    return column & column + 1
