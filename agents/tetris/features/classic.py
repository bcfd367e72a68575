"""The nine best known features: Pierre Dellacherie's six, then three of Thiery and Scherrer's."""

from ....engine.jit import Record, inline
from ....engine.tetris.board import WIDTH
from ..afterstates import rows_below
from ..lanes import Lanes, any_lane, every_lane, larger, load, ones, smaller
from .toolkit import (
    above_holes,
    column_or_wall,
    feature,
    hole_rows,
    light,
    light_piece,
    light_rows,
    piece_cells,
)


@inline
def _well_cells(boards: Record, x: int) -> Lanes:
    sides = column_or_wall(boards.columns, x - 1) & column_or_wall(boards.columns, x + 1)
    return sides & ~load(boards.columns, x)


@feature
@inline
def landing_height(boards: Record) -> Lanes:
    """How high the piece's middle landed"""
    light_piece(boards)
    return load(boards.row, 0) + (load(boards.piece_height, 0) - 1) * 0.5


@feature
@inline
def eroded_cells(boards: Record) -> Lanes:
    """Rows cleared, times the piece's cells in them"""
    return load(boards.lines, 0) * (4 - piece_cells(boards))


@feature
@inline
def row_transitions(boards: Record) -> Lanes:
    """Changes between filled and empty along the rows; walls are filled"""
    total, rows = every_lane(0), rows_below(every_lane(boards.height))
    for x in range(WIDTH):
        empty = ~load(boards.columns, x) & rows
        left, right = column_or_wall(boards.columns, x - 1), column_or_wall(boards.columns, x + 1)
        light(boards, x, empty & (left | right))
        total += ones(empty & left)
    return 2 * total  # every gap in a row has two ends


@feature
@inline
def column_transitions(boards: Record) -> Lanes:
    """Changes between filled and empty up the columns; the floor is filled"""
    total = every_lane(0)
    for x in range(WIDTH):
        column = load(boards.columns, x)
        total += light(boards, x, column ^ (column << 1 | 1))
    return total


@feature
@inline
def holes(boards: Record) -> Lanes:
    """Empty cells with a filled one anywhere above"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, load(boards.holes, x))
    return total


@feature
@inline
def wells(boards: Record) -> Lanes:
    """Each empty cell between two filled ones counts 1, and 1 for each empty cell straight below it"""
    total = every_lane(0)
    for x in range(WIDTH):
        empty, sinking = ~load(boards.columns, x), _well_cells(boards, x)
        light(boards, x, sinking)
        while True:  # let each cell sink, counting it at every row; most have landed after a few
            for _ in range(4):
                total += ones(sinking)
                sinking = sinking >> 1 & empty
            if not any_lane(sinking):
                break
    return total


@feature
@inline
def hole_depth(boards: Record) -> Lanes:
    """Filled cells with a hole anywhere below"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, above_holes(load(boards.columns, x)))
    return total


@feature
@inline
def rows_with_holes(boards: Record) -> Lanes:
    """Rows that have a hole"""
    return light_rows(boards, hole_rows(boards))


@feature
@inline
def diversity(boards: Record) -> Lanes:
    """How many of the steps from -2 to 2 occur between neighbouring columns"""
    steps = every_lane(0)
    for x in range(WIDTH - 1):
        step = load(boards.heights, x + 1) - load(boards.heights, x)
        steps |= 1 << smaller(larger(step, -3), 3) + 3
    return ones(steps & 0b0111110)
