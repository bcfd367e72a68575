"""A wave: the doomed tiles are paid for and cleared, and the rest fall."""

from ..bits import count_ones, lowest_one
from ..jit import Record, inline, kernel
from .board import CELL, COLOUR_BOMB, EVERY_ROW, FULL, MARGIN, SIDE, mask_of, mover


@inline
def _close_gap(word: int, gap: int, movable: int) -> int:
    """Move everything above an emptied cell to the next movable cell down.

    red          .
     #     →     #
    gap         red
    """
    above = (gap & -gap) - 1
    falling, word = word & above, word & ~above
    while falling:
        falling <<= CELL
        word |= falling & movable
        falling &= ~movable
    return word


@inline
def _clear_column(state: Record, column: int) -> None:
    movable, made = state.movable[column], state.made[column]
    gaps = state.doomed[column] & ~mask_of(made)
    tiles = state.tiles[MARGIN + column] & ~gaps & ~mask_of(made & COLOUR_BOMB * EVERY_ROW)
    specials, filled = state.specials[column] & ~state.doomed[column] | made, movable
    while gaps:
        gap = (gaps & -gaps) * FULL
        tiles, specials = _close_gap(tiles, gap, movable), _close_gap(specials, gap, movable)
        gaps ^= gap
        filled ^= (filled & -filled) * FULL  # each gap opens the top cell that was still filled
    state.tiles[MARGIN + column], state.specials[column] = tiles, specials
    state.doomed[column] = state.made[column] = 0
    state.holes[column] = movable ^ filled
    state.holed_columns |= (movable != filled) << column


@inline
def _collect(state: Record) -> None:
    colours = state.goal_colours
    while colours:
        colour = lowest_one(colours)
        for column in range(SIDE):
            cleared = state.tiles[MARGIN + column] & state.doomed[column]
            state.collected[colour] += count_ones(cleared & EVERY_ROW << colour)
        colours &= colours - 1


@kernel
def clear_wave(state: Record) -> None:
    """A tile that turns into a special is paid for like the rest of its run."""
    _collect(state)
    count = columns = 0
    for column in range(SIDE):
        count += count_ones(state.doomed[column] & EVERY_ROW)
        columns |= (state.doomed[column] != 0) << column
    while columns:
        _clear_column(state, lowest_one(columns))
        columns &= columns - 1

    player = mover(state)
    state.removed[player] += count
    state.scores[player] += count
    state.scores[1 - player] -= count * (state.players_count - 1)
    state.cascades[player] += state.waves > 0
    state.waves += 1
