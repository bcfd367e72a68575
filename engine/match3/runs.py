"""Finding runs of three, and the swaps that would make one, in a whole column at a time."""

import numpy as np

from ..bits import lowest_one
from ..jit import Array, Record, inline, kernel
from .board import (
    CELL,
    COLOUR_BOMB,
    EVERY_ROW,
    MARGIN,
    SIDE,
    SIDEWAYS_SWAPS,
    SWAPS,
    cell_mask,
    mask_of,
    swapped_cells,
)

_ACTION_OF_BIT = np.array(
    [
        (SIDE - 1) * row + bit if bit < 3 else SIDEWAYS_SWAPS + SIDE * row + bit - 3
        for row in range(SIDE)
        for bit in range(CELL)
    ]
)
"""For a word of `list_swaps` whose first column is 0."""


@inline
def completing_colours(state: Record, column: int) -> tuple[int, int, int, int, int, int]:
    """For each cell of a column, the colour that would complete a run with two others.

    Those two are: both to its left, both to its right, one on each side, both above, both below, or one above
    and one below.
    """
    tiles, at = state.tiles, MARGIN + column
    left, right, above, below = tiles[at - 1], tiles[at + 1], tiles[at] << CELL, tiles[at] >> CELL
    return (
        left & tiles[at - 2],
        right & tiles[at + 2],
        left & right,
        above & above << CELL,
        below & below >> CELL,
        above & below,
    )


@inline
def run_colours(state: Record, column: int) -> int:
    """For each cell of a column, every colour that would be in a run there."""
    left, right, beside, above, below, between = completing_colours(state, column)
    return left | right | beside | above | below | between


@kernel
def doom_runs(state: Record) -> bool:
    """Mark every tile that is in a run, and say whether there is one."""
    found = 0
    for column in range(SIDE):
        in_runs = state.tiles[MARGIN + column] & run_colours(state, column)
        state.doomed[column] = mask_of(in_runs)
        found |= in_runs
    return found != 0


@kernel
def find_swaps(state: Record) -> bool:
    """Fill in `sideways` and `downward`, and say whether any swap is valid.

    A tile that comes from one side cannot use a pair that includes the cell that it leaves.
    """
    found = 0
    for column in range(SIDE):
        left, right, beside, above, below, between = completing_colours(state, column)
        tiles, at, movable = state.tiles, MARGIN + column, state.movable[column]
        in_row, in_column = left | right | beside, above | below | between
        from_above = tiles[at] << CELL & (in_row | below) & movable
        from_below = tiles[at] >> CELL & (in_row | above) & movable
        from_left = tiles[at - 1] & (in_column | right) & movable
        from_right = tiles[at + 1] & (in_column | left) & movable
        state.downward[column], state.sideways[column] = from_below | from_above >> CELL, from_right
        if column:
            state.sideways[column - 1] |= from_left
        found |= from_above | from_below | from_left | from_right
    if state.has_specials:
        found |= _add_combinations(state)
    return found != 0


@kernel
def _add_combinations(state: Record) -> int:
    """Two specials may always swap, and so may a colour bomb with any tile."""
    found = specials_before = wild_before = 0
    for column in range(SIDE):
        movable, specials = state.movable[column], mask_of(state.specials[column])
        wild = mask_of(state.specials[column] & COLOUR_BOMB * EVERY_ROW)
        downward = specials & specials >> CELL | wild & movable >> CELL | movable & wild >> CELL
        state.downward[column] |= downward
        found |= downward
        if column:
            sideways = specials_before & specials | wild_before & movable | state.movable[column - 1] & wild
            state.sideways[column - 1] |= sideways
            found |= sideways
        specials_before, wild_before = specials, wild
    return found


@inline
def is_valid(state: Record, action: int) -> bool:
    column, row, _, _ = swapped_cells(action)
    valid = state.sideways[column] if action < SIDEWAYS_SWAPS else state.downward[column]
    return bool(valid & cell_mask(row))


@kernel
def list_swaps(state: Record, actions: Array) -> int:
    """Write the valid swaps, in no particular order, and return how many there are.

    Three columns' swaps share a word, in six of each cell's bits, since a loop costs most where it ends.
    """
    count = 0
    for first in range(0, SIDE, 3):
        swaps = 0
        for offset in range(3):
            swaps |= (mask_of(state.sideways[first + offset]) & EVERY_ROW) << offset
            swaps |= (mask_of(state.downward[first + offset]) & EVERY_ROW) << 3 + offset
        while swaps:
            actions[count] = _ACTION_OF_BIT[lowest_one(swaps)] + first
            count += 1
            swaps &= swaps - 1
    return count


@kernel
def mark_valid(state: Record, mask: Array) -> None:
    for row in range(SIDE):
        for column in range(SIDE - 1):
            mask[(SIDE - 1) * row + column] = state.sideways[column] & cell_mask(row) != 0
    for row in range((SWAPS - SIDEWAYS_SWAPS) // SIDE):
        for column in range(SIDE):
            mask[SIDEWAYS_SWAPS + SIDE * row + column] = state.downward[column] & cell_mask(row) != 0
