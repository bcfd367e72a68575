"""Plain counts and heights, and how a placement changes them, after Lagoudakis, Parr and Littman."""

from ....engine.jit import Array, Record, inline
from ....engine.tetris.board import WIDTH
from ..afterstates import rows_below
from ..lanes import Lanes, every_lane, larger, length, load, ones, smaller, square_root
from .classic import holes
from .toolkit import (
    feature,
    light,
    light_piece,
    piece_cells,
)


@inline
def _light_step(boards: Record, heights: Array, x: int) -> Lanes:
    """Light the face of the step from column x to the next, and measure it."""
    return light(boards, x, rows_below(load(heights, x)) ^ rows_below(load(heights, x + 1)))


@inline
def _total_height(boards: Record, heights: Array) -> Lanes:
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, rows_below(load(heights, x)))
    return total


@inline
def _highest(boards: Record, columns: Array) -> Lanes:
    used = every_lane(0)
    for x in range(WIDTH):
        used |= load(columns, x)
    for x in range(WIDTH):
        light(boards, x, load(columns, x) & 1 << length(used) >> 1)
    return length(used)


@inline
def _total_steps(boards: Record, heights: Array) -> Lanes:
    total = every_lane(0)
    for x in range(WIDTH - 1):
        total += _light_step(boards, heights, x)
    return total


@feature
@inline
def lines(boards: Record) -> Lanes:
    """Rows cleared"""
    return load(boards.lines, 0)


@feature
@inline
def piece_cells_cleared(boards: Record) -> Lanes:
    """The piece's cells in the rows cleared"""
    return 4 - piece_cells(boards)


@feature
@inline
def off_centre(boards: Record) -> Lanes:
    """Columns from the piece's middle to the board's"""
    light_piece(boards)
    return load(boards.off_centre, 0) * 0.5


@feature
@inline
def filled_cells(boards: Record) -> Lanes:
    """Filled cells"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, load(boards.columns, x))
    return total


@feature
@inline
def mean_height(boards: Record) -> Lanes:
    """The columns' mean height"""
    return _total_height(boards, boards.heights) / WIDTH


@feature
@inline
def max_height(boards: Record) -> Lanes:
    """The highest column's height"""
    return _highest(boards, boards.columns)


@feature
@inline
def height_range(boards: Record) -> Lanes:
    """The highest column's height less the lowest's"""
    lowest = load(boards.heights, 0)
    for x in range(1, WIDTH):
        lowest = smaller(lowest, load(boards.heights, x))
    return _highest(boards, boards.columns) - lowest


@feature
@inline
def mean_squared_height(boards: Record) -> Lanes:
    """The mean of the columns' squared heights"""
    total = every_lane(0)
    for x in range(WIDTH):
        height = light(boards, x, rows_below(load(boards.heights, x)))
        total += height * height
    return total / WIDTH


@feature
@inline
def height_deviation(boards: Record) -> Lanes:
    """The standard deviation of the columns' heights"""
    mean = mean_height(boards)
    return square_root(larger(mean_squared_height(boards) - mean * mean, 0.0))


@feature
@inline
def bumpiness(boards: Record) -> Lanes:
    """The steps between neighbouring columns, added up"""
    return _total_steps(boards, boards.heights)


@feature
@inline
def bumpiness_squared(boards: Record) -> Lanes:
    """The squares of the steps between neighbouring columns, added up"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        step = _light_step(boards, boards.heights, x)
        total += step * step
    return total


@feature
@inline
def holes_change(boards: Record) -> Lanes:
    """How many more holes there are than before"""
    before = every_lane(0)
    for x in range(WIDTH):
        before += load(boards.heights_before, x) - ones(load(boards.before, x))
    return holes(boards) - before


@feature
@inline
def mean_height_change(boards: Record) -> Lanes:
    """How much the mean height rose"""
    before = _total_height(boards, boards.heights_before)
    return (_total_height(boards, boards.heights) - before) / WIDTH


@feature
@inline
def max_height_change(boards: Record) -> Lanes:
    """How much the greatest height rose"""
    before = _highest(boards, boards.before)
    return _highest(boards, boards.columns) - before


@feature
@inline
def bumpiness_change(boards: Record) -> Lanes:
    """How much the bumpiness rose"""
    before = _total_steps(boards, boards.heights_before)
    return _total_steps(boards, boards.heights) - before
