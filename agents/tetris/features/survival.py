"""Features for staying alive on a short board: room for the next piece, and the work left to dig out."""

from ....engine.jit import Record, inline
from ....engine.tetris.board import WIDTH
from ..lanes import Lanes, every_lane, length, load, ones, smaller
from .toolkit import above_holes, column_or_wall, feature, height_of, hole_rows, holes_in, light, rows_below

_TOP_ROWS = 4
_DEEP = 3
_NO_ROOM = 9


@inline
def _step(boards: Record, x: int) -> Lanes:
    return height_of(boards.columns, x + 1) - height_of(boards.columns, x)


@inline
def _usable_step(boards: Record, x: int) -> Lanes:
    """The step from column x to the next. Without two free rows above it, it is too high for any piece."""
    top = length(load(boards.columns, x) | load(boards.columns, x + 1))
    return _step(boards, x) + (top > boards.height - 2) * (_NO_ROOM + boards.height)


@inline
def _open_well(boards: Record, x: int) -> Lanes:
    """The cells above a column that are lower than the tops of both its neighbours."""
    rim = smaller(
        length(column_or_wall(boards.columns, x - 1)), length(column_or_wall(boards.columns, x + 1))
    )
    return rows_below(rim) & ~rows_below(height_of(boards.columns, x))


@inline
def _covering_rows(boards: Record) -> Lanes:
    rows = every_lane(0)
    for x in range(WIDTH):
        rows |= above_holes(load(boards.columns, x))
    return rows


@feature
@inline
def no_spot_for_o(boards: Record) -> Lanes:
    """1 if an O would have nowhere to lie flat"""
    flat = every_lane(0)
    for x in range(WIDTH - 1):
        flat |= _usable_step(boards, x) == 0
    return 1 - flat


@feature
@inline
def no_spot_for_s_or_z(boards: Record) -> Lanes:
    """How many of S and Z would have nowhere to go without covering a cell"""
    s_fits, z_fits, last = every_lane(0), every_lane(0), every_lane(_NO_ROOM)
    for x in range(WIDTH - 1):
        step = _usable_step(boards, x)
        s_fits |= (step == -1) | (last == 0) & (step == 1)  # upright, or lying down
        z_fits |= (step == 1) | (last == -1) & (step == 0)
        last = step
    return 2 - s_fits - z_fits


@feature
@inline
def level_steps(boards: Record) -> Lanes:
    """Columns as high as the next one"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        total += light(boards, x, (_step(boards, x) == 0) << height_of(boards.columns, x))
    return total


@feature
@inline
def cliffs(boards: Record) -> Lanes:
    """Steps of three or more between neighbouring columns"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        step = _step(boards, x)
        total += light(boards, x, (step * step >= _DEEP * _DEEP) << height_of(boards.columns, x))
    return total


@feature
@inline
def open_wells(boards: Record) -> Lanes:
    """Cells above a column that are lower than the tops of both its neighbours"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, _open_well(boards, x))
    return total


@feature
@inline
def deep_wells(boards: Record) -> Lanes:
    """Open wells three or more deep, which only an I can fill"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, (ones(_open_well(boards, x)) >= _DEEP) << height_of(boards.columns, x))
    return total


@feature
@inline
def side_heights(boards: Record) -> Lanes:
    """The heights of the two outer columns"""
    left, right = rows_below(height_of(boards.columns, 0)), rows_below(height_of(boards.columns, WIDTH - 1))
    return light(boards, 0, left) + light(boards, WIDTH - 1, right)


@feature
@inline
def crowding(boards: Record) -> Lanes:
    """Cells in the top four rows that are filled or covered"""
    total, top_rows = every_lane(0), ~rows_below(every_lane(boards.height - _TOP_ROWS))
    for x in range(WIDTH):
        total += light(boards, x, rows_below(height_of(boards.columns, x)) & top_rows)
    return total


@feature
@inline
def middle_crowding(boards: Record) -> Lanes:
    """Crowding in the middle six columns"""
    total, top_rows = every_lane(0), ~rows_below(every_lane(boards.height - _TOP_ROWS))
    for x in range(2, WIDTH - 2):
        total += light(boards, x, rows_below(height_of(boards.columns, x)) & top_rows)
    return total


@feature
@inline
def columns_with_holes(boards: Record) -> Lanes:
    """Columns that have a hole"""
    total = every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, holes_in(load(boards.columns, x))) != 0
    return total


@feature
@inline
def highest_hole(boards: Record) -> Lanes:
    """The row of the highest hole, counted from 1"""
    row = length(hole_rows(boards))
    for x in range(WIDTH):
        light(boards, x, holes_in(load(boards.columns, x)) & 1 << row >> 1)
    return row


@feature
@inline
def rows_to_dig(boards: Record) -> Lanes:
    """Rows that hold a cell with a hole anywhere below it"""
    rows = _covering_rows(boards)
    for x in range(WIDTH):
        light(boards, x, rows)
    return ones(rows)


@feature
@inline
def gaps_to_dig(boards: Record) -> Lanes:
    """Open cells to fill before the rows that cover holes can clear"""
    rows, total = _covering_rows(boards), every_lane(0)
    for x in range(WIDTH):
        total += light(boards, x, rows & ~rows_below(height_of(boards.columns, x)))
    return total


@feature
@inline
def buried_gaps(boards: Record) -> Lanes:
    """Gaps along the rows from the highest hole down"""
    total, rows = every_lane(0), rows_below(length(hole_rows(boards)))
    for x in range(WIDTH):
        total += light(boards, x, ~load(boards.columns, x) & column_or_wall(boards.columns, x - 1) & rows)
    return total
