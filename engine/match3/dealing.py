"""Laying out a board that has no run: the first deal, and the shuffle of a board with no move."""

import numpy as np

from ..bits import count_ones
from ..jit import Array, Record, inline, kernel
from ..rng import random_below, scramble
from .board import CELL, COLOUR_BOMB, MARGIN, SIDE, cell_mask, first_row, put, special_at, tile_at
from .runs import doom_runs, find_swaps, run_colours

DEAL_STREAM = 1
SHUFFLES = 64
"""How many ways chance has to shuffle a board."""

_TRIES = 200
_CELLS = SIDE * SIDE


@inline
def _nth_bit(bits: int, skipped: int) -> int:
    for _ in range(skipped):
        bits &= bits - 1
    return bits & -bits


@kernel
def _fill(state: Record, dice: Array) -> bool:
    """Give each empty cell a colour that makes no run. False if some cell is left with none."""
    palette = (1 << state.colours) - 1
    for column in range(SIDE):
        for row in range(SIDE):
            is_empty = not tile_at(state, column, row) and special_at(state, column, row) != COLOUR_BOMB
            if is_empty and state.movable[column] & cell_mask(row):
                allowed = palette & ~(run_colours(state, column) >> CELL * row)
                if not allowed:
                    return False
                tile = _nth_bit(allowed, random_below(dice, DEAL_STREAM, count_ones(allowed)))
                state.tiles[MARGIN + column] |= tile << CELL * row
    return True


@kernel
def deal(state: Record, presets: Array, dice: Array) -> bool:
    """Fill the board around the preset tiles. Says whether it found a way that has a move."""
    for _ in range(_TRIES):
        for column in range(SIDE):
            state.tiles[MARGIN + column] = presets[column]
        if _fill(state, dice) and find_swaps(state):
            return True
    return False


@kernel
def deal_afresh(state: Record, dice: Array) -> None:
    """New colours everywhere, under the same specials. A level is refused unless some deal has a move."""
    for column in range(SIDE):
        state.doomed[column] = 0  # which leaves `doomed` as a set of no presets
    while not deal(state, state.doomed, dice):
        pass


@kernel
def deal_first(state: Record, presets: Array) -> None:
    """A level is refused unless one `deal` found a way around its presets, so many of them all but must."""
    for _ in range(_TRIES):
        if deal(state, presets, state.rng):
            return
    deal_afresh(state, state.rng)


@inline
def _random_cell(state: Record, dice: Array) -> tuple[int, int]:
    while True:
        column, row = divmod(random_below(dice, DEAL_STREAM, _CELLS), SIDE)
        if state.movable[column] & cell_mask(row):
            return column, row


@inline
def exchange(state: Record, column: int, row: int, other_column: int, other_row: int) -> None:
    tile, special = tile_at(state, column, row), special_at(state, column, row)
    other_tile = tile_at(state, other_column, other_row)
    put(state, column, row, other_tile, special_at(state, other_column, other_row))
    put(state, other_column, other_row, tile, special)


@kernel
def _scatter(state: Record, dice: Array) -> None:
    """Exchange each doomed tile with one anywhere."""
    for column in range(SIDE):
        cells = state.doomed[column]
        while cells:
            row, cells = first_row(cells)
            other_column, other_row = _random_cell(state, dice)
            exchange(state, column, row, other_column, other_row)


@kernel
def shuffle(state: Record, way: int) -> None:
    """Rearrange the tiles until there is a move and no run, or deal new ones if these will not do.

    The result follows from the board and `way` alone, so it borrows a stream and puts it back.
    """
    dice, borrowed = state.rng, state.rng[DEAL_STREAM]
    mixed = np.uint64(way)
    for column in range(SIDE):
        mixed = scramble(mixed) ^ np.uint64(state.tiles[MARGIN + column])
    dice[DEAL_STREAM] = scramble(mixed)

    has_runs, is_done = False, False
    for _ in range(_TRIES):
        for column in range(0 if has_runs else SIDE):  # runs are broken up; otherwise everything moves
            state.doomed[column] = state.movable[column]
        _scatter(state, dice)
        has_runs = doom_runs(state)
        is_done = not has_runs and find_swaps(state)
        if is_done:
            break
    if not is_done:
        deal_afresh(state, dice)
    dice[DEAL_STREAM] = borrowed
    state.shuffles += 1
    state.shuffled = 1
