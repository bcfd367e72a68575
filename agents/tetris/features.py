"""Everything that an agent can notice about a placement. To add a feature, add a function.

Each reads as if it had one board, and measures sixteen (see `lanes`). A column is a word whose bit 0 is
the bottom row. Boards are taken after rows clear. A feature lights the cells that it counts as it goes.
"""

from collections.abc import Callable
from typing import TypeAlias

from ...engine.jit import Array, Record, inline
from ...engine.tetris.board import WIDTH
from .lanes import (
    Lanes,
    any_lane,
    by_number,
    every_lane,
    larger,
    length,
    load,
    ones,
    smaller,
    square_root,
    store,
)

_Feature: TypeAlias = Callable[[Record], Lanes]

FEATURES: dict[str, _Feature] = {}
"""By name, in the order of their numbers. A feature's docstring describes it to the user."""

_WALL = -1


def feature(function: _Feature) -> _Feature:
    FEATURES[function.__name__] = inline(function)
    return FEATURES[function.__name__]


@inline
def _light(boards: Record, x: int, cells: Lanes) -> Lanes:
    """Light these cells of a column, and count them."""
    store(boards.lit, x, cells)
    return ones(cells)


@inline
def _rows_below(height: Lanes) -> Lanes:
    return (1 << height) - 1


@inline
def _height(columns: Array, x: int) -> Lanes:
    return length(load(columns, x))


@inline
def _holes_in(column: Lanes) -> Lanes:
    """0b0100_1101 → 0b0011_0010."""
    return _rows_below(length(column)) & ~column


@inline
def _column_or_wall(columns: Array, x: int) -> Lanes:
    return load(columns, x) if 0 <= x < WIDTH else every_lane(_WALL)


@inline
def _well_cells(boards: Record, x: int) -> Lanes:
    sides = _column_or_wall(boards.columns, x - 1) & _column_or_wall(boards.columns, x + 1)
    return sides & ~load(boards.columns, x)


@inline
def _light_piece(boards: Record) -> None:
    for x in range(WIDTH):
        _light(boards, x, load(boards.piece, x))


@inline
def _piece_cells(boards: Record) -> Lanes:
    cells = every_lane(0)
    for x in range(WIDTH):
        cells += ones(load(boards.piece, x))
    return cells


@inline
def _light_step(boards: Record, columns: Array, x: int) -> Lanes:
    """Light the face of the step from column x to the next, and measure it."""
    return _light(boards, x, _rows_below(_height(columns, x)) ^ _rows_below(_height(columns, x + 1)))


@inline
def _hole_rows(boards: Record) -> Lanes:
    rows = every_lane(0)
    for x in range(WIDTH):
        rows |= _holes_in(load(boards.columns, x))
    return rows


# These four serve for the board before the placement too.


@inline
def _count_holes(boards: Record, columns: Array) -> Lanes:
    total = every_lane(0)
    for x in range(WIDTH):
        total += _light(boards, x, _holes_in(load(columns, x)))
    return total


@inline
def _total_height(boards: Record, columns: Array) -> Lanes:
    total = every_lane(0)
    for x in range(WIDTH):
        total += _light(boards, x, _rows_below(_height(columns, x)))
    return total


@inline
def _highest(boards: Record, columns: Array) -> Lanes:
    used = every_lane(0)
    for x in range(WIDTH):
        used |= load(columns, x)
    for x in range(WIDTH):
        _light(boards, x, load(columns, x) & 1 << length(used) >> 1)
    return length(used)


@inline
def _total_steps(boards: Record, columns: Array) -> Lanes:
    total = every_lane(0)
    for x in range(WIDTH - 1):
        total += _light_step(boards, columns, x)
    return total


# Pierre Dellacherie's six.


@feature
def landing_height(boards: Record) -> Lanes:
    """How high the piece's middle landed"""
    _light_piece(boards)
    return load(boards.row, 0) + (load(boards.piece_height, 0) - 1) * 0.5


@feature
def eroded_cells(boards: Record) -> Lanes:
    """Rows cleared, times the piece's cells in them"""
    return load(boards.lines, 0) * (4 - _piece_cells(boards))


@feature
def row_transitions(boards: Record) -> Lanes:
    """Changes between filled and empty along the rows; walls are filled"""
    total, rows = every_lane(0), _rows_below(every_lane(boards.height))
    for x in range(WIDTH):
        empty = ~load(boards.columns, x) & rows
        left, right = _column_or_wall(boards.columns, x - 1), _column_or_wall(boards.columns, x + 1)
        _light(boards, x, empty & (left | right))
        total += ones(empty & left)
    return 2 * total  # every gap in a row has two ends


@feature
def column_transitions(boards: Record) -> Lanes:
    """Changes between filled and empty up the columns; the floor is filled"""
    total = every_lane(0)
    for x in range(WIDTH):
        column = load(boards.columns, x)
        total += _light(boards, x, column ^ (column << 1 | 1))
    return total


@feature
def holes(boards: Record) -> Lanes:
    """Empty cells with a filled one anywhere above"""
    return _count_holes(boards, boards.columns)


@feature
def wells(boards: Record) -> Lanes:
    """Each empty cell between two filled ones counts 1, and 1 for each empty cell straight below it"""
    total = every_lane(0)
    for x in range(WIDTH):
        empty, sinking = ~load(boards.columns, x), _well_cells(boards, x)
        _light(boards, x, sinking)
        while True:  # let each cell sink, counting it at every row; most have landed after a few
            for _ in range(4):
                total += ones(sinking)
                sinking = sinking >> 1 & empty
            if not any_lane(sinking):
                break
    return total


# Thiery and Scherrer's three.


@feature
def hole_depth(boards: Record) -> Lanes:
    """Filled cells with a hole anywhere below"""
    total = every_lane(0)
    for x in range(WIDTH):
        column = load(boards.columns, x)
        total += _light(boards, x, column & column + 1)  # adding 1 clears the run that stands on the floor
    return total


@feature
def rows_with_holes(boards: Record) -> Lanes:
    """Rows that have a hole"""
    rows = _hole_rows(boards)
    for x in range(WIDTH):
        _light(boards, x, rows)
    return ones(rows)


@feature
def diversity(boards: Record) -> Lanes:
    """How many of the steps from -2 to 2 occur between neighbouring columns"""
    steps = every_lane(0)
    for x in range(WIDTH - 1):
        step = _height(boards.columns, x + 1) - _height(boards.columns, x)
        steps |= 1 << smaller(larger(step, -3), 3) + 3
    return ones(steps & 0b0111110)


# Heights and their changes, after Lagoudakis, Parr and Littman, and other plain measures.


@feature
def lines(boards: Record) -> Lanes:
    """Rows cleared"""
    return load(boards.lines, 0)


@feature
def piece_cells_cleared(boards: Record) -> Lanes:
    """The piece's cells in the rows cleared"""
    return 4 - _piece_cells(boards)


@feature
def off_centre(boards: Record) -> Lanes:
    """Columns from the piece's middle to the board's"""
    _light_piece(boards)
    return load(boards.off_centre, 0) * 0.5


@feature
def filled_cells(boards: Record) -> Lanes:
    """Filled cells"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += _light(boards, x, load(boards.columns, x))
    return total


@feature
def mean_height(boards: Record) -> Lanes:
    """The columns' mean height"""
    return _total_height(boards, boards.columns) / WIDTH


@feature
def max_height(boards: Record) -> Lanes:
    """The highest column's height"""
    return _highest(boards, boards.columns)


@feature
def height_range(boards: Record) -> Lanes:
    """The highest column's height less the lowest's"""
    lowest = _height(boards.columns, 0)
    for x in range(1, WIDTH):
        lowest = smaller(lowest, _height(boards.columns, x))
    return _highest(boards, boards.columns) - lowest


@feature
def mean_squared_height(boards: Record) -> Lanes:
    """The mean of the columns' squared heights"""
    total = every_lane(0)
    for x in range(WIDTH):
        height = _light(boards, x, _rows_below(_height(boards.columns, x)))
        total += height * height
    return total / WIDTH


@feature
def height_deviation(boards: Record) -> Lanes:
    """The standard deviation of the columns' heights"""
    mean = mean_height(boards)
    return square_root(larger(mean_squared_height(boards) - mean * mean, 0.0))


@feature
def bumpiness(boards: Record) -> Lanes:
    """The steps between neighbouring columns, added up"""
    return _total_steps(boards, boards.columns)


@feature
def bumpiness_squared(boards: Record) -> Lanes:
    """The squares of the steps between neighbouring columns, added up"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        step = _light_step(boards, boards.columns, x)
        total += step * step
    return total


@feature
def holes_change(boards: Record) -> Lanes:
    """How many more holes there are than before"""
    before = _count_holes(boards, boards.before)
    return _count_holes(boards, boards.columns) - before


@feature
def mean_height_change(boards: Record) -> Lanes:
    """How much the mean height rose"""
    before = _total_height(boards, boards.before)
    return (_total_height(boards, boards.columns) - before) / WIDTH


@feature
def max_height_change(boards: Record) -> Lanes:
    """How much the greatest height rose"""
    before = _highest(boards, boards.before)
    return _highest(boards, boards.columns) - before


@feature
def bumpiness_change(boards: Record) -> Lanes:
    """How much the bumpiness rose"""
    before = _total_steps(boards, boards.before)
    return _total_steps(boards, boards.columns) - before


measure = by_number(list(FEATURES.values()))
"""`measure(number, boards)`, in a kernel, is the feature of that number."""
