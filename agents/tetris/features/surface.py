"""The top of the stack: where the next piece could lie, and how much room is left above it."""

from ....engine.jit import Record, inline
from ....engine.tetris.board import WIDTH
from ..afterstates import rows_below
from ..lanes import Lanes, every_lane, larger, load, ones
from .toolkit import feature, light, rim

_TOP_ROWS = 4
_DEEP = 3
_NO_ROOM = 9


@inline
def _step(boards: Record, x: int) -> Lanes:
    return load(boards.heights, x + 1) - load(boards.heights, x)


@inline
def _usable_step(boards: Record, x: int) -> Lanes:
    """The step from column x to the next. Without two free rows above it, it is too high for any piece."""
    top = larger(load(boards.heights, x), load(boards.heights, x + 1))
    return _step(boards, x) + (top > boards.height - 2) * (_NO_ROOM + boards.height)


@inline
def _open_well(boards: Record, x: int) -> Lanes:
    """The cells above a column that are lower than the tops of both its neighbours."""
    return rows_below(rim(boards, x)) & ~rows_below(load(boards.heights, x))


@inline
def _count_crowding(boards: Record, margin: int) -> Lanes:
    total, top_rows = every_lane(0), ~rows_below(every_lane(boards.height - _TOP_ROWS))
    for x in range(margin, WIDTH - margin):
        total += light(boards, x, rows_below(load(boards.heights, x)) & top_rows)
    return total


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
def scarce_spots(boards: Record) -> Lanes:
    """For each piece but I, 1 / (1 + the spots where it would cover nothing)"""
    o = s = z = t = j = ell = every_lane(0)
    last = every_lane(_NO_ROOM)
    for x in range(WIDTH - 1):
        step = _usable_step(boards, x)
        level, up, down = step == 0, step == 1, step == -1
        was_level, was_up, was_down = last == 0, last == 1, last == -1
        o += level
        s += down + (was_level & up)
        z += up + (was_down & level)
        t += up + down + (was_level & level) + (was_down & up)
        j += level + (step == 2) + (was_level & (level | down))
        ell += level + (step == -2) + ((was_level | was_up) & level)
        last = step
    return 1 / (1 + o) + 1 / (1 + s) + 1 / (1 + z) + 1 / (1 + t) + 1 / (1 + j) + 1 / (1 + ell)


@feature
@inline
def level_steps(boards: Record) -> Lanes:
    """Columns as high as the next one"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        total += light(boards, x, (_step(boards, x) == 0) << load(boards.heights, x))
    return total


@feature
@inline
def cliffs(boards: Record) -> Lanes:
    """Steps of three or more between neighbouring columns"""
    total = every_lane(0)
    for x in range(WIDTH - 1):
        step = _step(boards, x)
        total += light(boards, x, (step * step >= _DEEP * _DEEP) << load(boards.heights, x))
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
        total += light(boards, x, (ones(_open_well(boards, x)) >= _DEEP) << load(boards.heights, x))
    return total


@feature
@inline
def deepest_well(boards: Record) -> Lanes:
    """The depth of the deepest open well"""
    depth = every_lane(0)
    for x in range(WIDTH):
        depth = larger(depth, ones(_open_well(boards, x)))
    for x in range(WIDTH):
        well = _open_well(boards, x)
        light(boards, x, well * (ones(well) == depth))
    return depth


@feature
@inline
def open_wells_squared(boards: Record) -> Lanes:
    """The squares of the open wells' depths, added up"""
    total = every_lane(0)
    for x in range(WIDTH):
        depth = light(boards, x, _open_well(boards, x))
        total += depth * depth
    return total


@feature
@inline
def side_heights(boards: Record) -> Lanes:
    """The heights of the two outer columns"""
    left, right = rows_below(load(boards.heights, 0)), rows_below(load(boards.heights, WIDTH - 1))
    return light(boards, 0, left) + light(boards, WIDTH - 1, right)


@feature
@inline
def crowding(boards: Record) -> Lanes:
    """Cells in the top four rows that are filled or covered"""
    return _count_crowding(boards, 0)


@feature
@inline
def middle_crowding(boards: Record) -> Lanes:
    """Crowding in the middle six columns"""
    return _count_crowding(boards, 2)


@feature
@inline
def crowding_squared(boards: Record) -> Lanes:
    """The square of crowding, per column"""
    cells = crowding(boards)
    return cells * cells / WIDTH
