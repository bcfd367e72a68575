"""Every place where a piece can come to rest under the modern rules.

A *lane* is one rotation at one x. One word holds all the rows that the piece has reached in a lane,
so a key is tried from every height at once.
"""

from ..bits import lowest_one, stack_words
from ..jit import Array, Record, inline, kernel, widen
from .board import shape_of
from .movement import (
    ANTICLOCKWISE,
    BLOCKED,
    CLOCKWISE,
    FULL_SPIN,
    MARGIN,
    MINI_SPIN,
    NO_SPIN,
    free_rows,
    kicked,
    placement_of,
    pose_at,
    pose_parts,
    spawn,
    spin_rows,
)
from .pieces import KICKS

_LANES = 4 * 16  # a rotation's last four are never free, so no kick strays into the next one's
_ARRIVALS = 3 * _LANES


@inline
def _lane_at(rotation: int, x: int) -> int:
    return 16 * rotation + x + MARGIN & _LANES - 1


@inline
def _lane_parts(lane: int) -> tuple[int, int]:
    return lane >> 4, (lane & 15) - MARGIN


@inline
def _raised(rows: int, up: int) -> int:
    return rows << MARGIN + up >> MARGIN


@inline
def _fallen(rows: int, free: int) -> int:
    """These rows and those that they can drop to. The distance doubles, so five steps cross the board.

    rows 0b0100_000, free 0b1111_011  →  0b0111_000
    """
    for distance in 1, 2, 4, 8, 16:
        rows |= free & rows >> distance
        free &= free >> distance
    return rows


@inline
def _arrive(arrivals: Array, tried: Array, lane: int, spin: int, rows: int) -> int:
    """Note how the piece came to these rows. Returns the lane's bit if keys are yet to be tried from any."""
    arrivals[spin * _LANES + lane] |= rows
    return (rows & ~widen(tried[lane]) != 0) << lane


@kernel
def mark_placements(columns: Array, tables: Record, piece: int, swapped: bool, mask: Array) -> None:
    start = spawn(columns, tables, piece)
    if start == BLOCKED:
        return
    free, tried, arrivals = stack_words(_LANES), stack_words(_LANES), stack_words(_ARRIVALS)
    tried[:], arrivals[:] = 0, 0
    for lane in range(_LANES):
        rotation, x = _lane_parts(lane)
        free[lane] = free_rows(columns, shape_of(tables, piece, rotation), x)

    rotation, x, y = pose_parts(start)
    waiting = _arrive(arrivals, tried, _lane_at(rotation, x), NO_SPIN, 1 << y + MARGIN)
    while waiting:
        lane = lowest_one(waiting)
        waiting &= waiting - 1
        rotation, x = _lane_parts(lane)
        reached = widen(arrivals[lane] | arrivals[_LANES + lane] | arrivals[2 * _LANES + lane])
        dropped = _fallen(reached >> 1 & free[lane], widen(free[lane]))
        fresh = (reached | dropped) & ~widen(tried[lane])
        arrivals[lane] |= dropped
        tried[lane] |= fresh
        for beside in _lane_at(rotation, x - 1), _lane_at(rotation, x + 1):
            waiting |= _arrive(arrivals, tried, beside, NO_SPIN, fresh & free[beside])
        for key in CLOCKWISE, ANTICLOCKWISE:
            stuck, kick = fresh, 0
            while stuck and kick < KICKS:
                turned, across, up = kicked(tables, piece, rotation, key, kick)
                target = _lane_at(turned, x + across)
                landed = _raised(stuck, up) & free[target]
                mini, full = spin_rows(columns, piece, turned, x + across, kick)
                waiting |= _arrive(arrivals, tried, target, NO_SPIN, landed & ~(mini | full))
                if landed & (mini | full):
                    waiting |= _arrive(arrivals, tried, target, MINI_SPIN, landed & mini)
                    waiting |= _arrive(arrivals, tried, target, FULL_SPIN, landed & full)
                stuck, kick = stuck & ~_raised(landed, -up), kick + 1

    for arrival in range(_ARRIVALS):
        spin, lane = divmod(arrival, _LANES)
        rotation, x = _lane_parts(lane)
        resting = widen(arrivals[arrival]) & ~(widen(free[lane]) << 1)
        while resting:
            pose = pose_at(rotation, x, lowest_one(resting) - MARGIN)
            mask[placement_of(tables, piece, pose, spin, swapped)] = True
            resting &= resting - 1
