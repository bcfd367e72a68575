"""The work that it would take to dig the holes out."""

from ....engine.jit import Record, inline
from ....engine.tetris.board import WIDTH
from ..afterstates import holes_in, rows_below
from ..lanes import Lanes, any_lane, every_lane, larger, length, load
from .toolkit import (
    above_holes,
    column_or_wall,
    feature,
    hole_rows,
    light,
    light_rows,
    rim,
)


@inline
def _covering_rows(boards: Record) -> Lanes:
    rows = every_lane(0)
    for x in range(WIDTH):
        rows |= above_holes(load(boards.columns, x))
    return rows


@feature
@inline
def columns_with_holes(boards: Record) -> Lanes:
    """Columns that have a hole"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, load(boards.holes, x)) != 0
    return total


@feature
@inline
def highest_hole(boards: Record) -> Lanes:
    """The row of the highest hole, counted from 1"""
    row = length(hole_rows(boards))
    for x in range(WIDTH):
        light(boards, x, load(boards.holes, x) & 1 << row >> 1)
    return row


@feature
@inline
def rows_to_dig(boards: Record) -> Lanes:
    """Rows that hold a cell with a hole anywhere below it"""
    return light_rows(boards, _covering_rows(boards))


@feature
@inline
def gaps_to_dig(boards: Record) -> Lanes:
    """Open cells to fill before the rows that cover holes can clear"""
    rows, total = _covering_rows(boards), every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, rows & ~rows_below(load(boards.heights, x)))
    return total


@feature
@inline
def buried_gaps(boards: Record) -> Lanes:
    """Gaps along the rows from the highest hole down"""
    total, rows = every_lane(0), rows_below(length(hole_rows(boards)))
    for x in range(WIDTH):
        total += light(boards, x, ~load(boards.columns, x) & column_or_wall(boards.columns, x - 1) & rows)
    return total


@feature
@inline
def lid_cells(boards: Record) -> Lanes:
    """Filled cells in the row just above the highest hole"""
    total, lid = every_lane(0), 1 << length(hole_rows(boards)) & ~1
    for x in range(WIDTH):
        total += light(boards, x, load(boards.columns, x) & lid)
    return total


@feature
@inline
def columns_to_raise(boards: Record) -> Lanes:
    """Columns that are lower than the tallest one over a highest hole"""
    row, top, total = 1 << length(hole_rows(boards)) >> 1, every_lane(0), every_lane(0)
    for x in range(WIDTH):
        over_hole = (load(boards.holes, x) & row) != 0
        top = larger(top, over_hole * load(boards.heights, x))
    for x in range(WIDTH):
        height = load(boards.heights, x)
        total += light(boards, x, (top > height) << height)
    return total


@feature
@inline
def thin_covers(boards: Record) -> Lanes:
    """Columns whose top cell lies straight over a hole"""
    total = every_lane(0)
    for x in range(WIDTH):
        top_cell = 1 << load(boards.heights, x) >> 1
        total += light(boards, x, top_cell & load(boards.holes, x) << 1)
    return total


@feature
@inline
def overhangs(boards: Record) -> Lanes:
    """Holes that lie open to one side"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, load(boards.holes, x) & ~rows_below(rim(boards, x)))
    return total


@feature
@inline
def digging_rounds(boards: Record) -> Lanes:
    """How many times every row without a hole must clear before no hole is left"""
    rounds, rows = every_lane(0), hole_rows(boards)
    light_rows(boards, rows)
    while any_lane(rows):
        rounds += rows != 0
        still_covered = every_lane(0)
        for x in range(WIDTH):
            still_covered |= holes_in(load(boards.columns, x) & rows)
        rows &= still_covered
    return rounds
