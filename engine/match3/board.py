"""Match-3's state. A column is one word: nine cells of seven bits, the top cell lowest.

    row       8       2       1       0
    bits  0000000 … 0000100 0000001 0000100      blue, red, blue, … and a fixed cell or a hole

In `tiles` a cell has the bit of its colour, so `a & b` keeps the cells in which two columns agree, and
`<< CELL` moves a column down a row. A *mask* has all seven bits of each chosen cell.
"""

import numpy as np

from .. import rules
from ..bits import lowest_one
from ..jit import Record, inline, layout

SIDE = 9
"""Every level is padded with fixed cells, below and to the right, to this many rows and columns."""
CELL = 7
FULL = (1 << CELL) - 1
MOST_COLOURS = CELL
EVERY_ROW = sum(1 << CELL * row for row in range(SIDE))
"""The first bit of every cell."""
MARGIN = 2
"""Empty columns on each side of `tiles`, so that a look at neighbours needs no test for the edge."""

SIDEWAYS_SWAPS = SIDE * (SIDE - 1)
"""Action 8 × row + column swaps a cell with the next right; 72 + 9 × row + column, with the one below."""
SWAPS = 2 * SIDEWAYS_SWAPS

ROW_CLEARER, COLUMN_CLEARER, BOMB, COLOUR_BOMB = 1, 2, 4, 8
"""A cell's bit in `specials`. A colour bomb has no bit in `tiles`."""
FIRED = 16
"""Joins a special's bit from when it goes off until its wave clears."""

MOST_LEVELS = 400

_COLUMNS = np.int64, (SIDE,)
_BELOW_LAST_BIT = EVERY_ROW * (FULL >> 1)

LEVEL_FIELDS = {
    "movable": _COLUMNS,  # masks
    "colours": np.int64,
    "has_specials": np.int64,
    "move_limit": np.int64,  # for each player
    "goal_score": np.int64,  # 0 for none
    "goal_tiles": (np.int64, (MOST_COLOURS,)),  # of each colour
}

STATE = rules.state_layout(
    streams=2,
    players=2,  # in a duel each one's score is their lead, so that a search sees the other's gain as a loss
    tiles=(np.int64, (MARGIN + SIDE + MARGIN,)),
    specials=_COLUMNS,
    holes=_COLUMNS,  # masks of the cells that wait for a new tile
    holed_columns=np.int64,  # a bit for each column that has a hole
    doomed=_COLUMNS,  # masks of the cells that a wave is about to clear; empty between actions
    made=_COLUMNS,  # the specials that it leaves behind
    sideways=_COLUMNS,  # some bit of a cell is set if its swap to the right is valid
    downward=_COLUMNS,  # and if its swap with the cell below is
    removed=(np.int64, (2,)),  # tiles, by each player
    cascades=(np.int64, (2,)),  # waves after a move's first, by each player
    collected=(np.int64, (MOST_COLOURS,)),  # tiles of each colour that the goal asks for
    goal_colours=np.int64,  # a bit for each of those colours
    waves=np.int64,  # of the latest move
    shuffled=np.int64,  # whether a shuffle followed them
    shuffles=np.int64,
    players_count=np.int64,  # option
    any_swap=np.int64,  # option
    **LEVEL_FIELDS,
)

TABLES = layout(
    count=np.int64,
    presets=(np.int64, (MOST_LEVELS, SIDE)),
    **{
        name: (np.int64, (MOST_LEVELS, *np.dtype(kind).shape))  # type: ignore[call-overload]
        for name, kind in LEVEL_FIELDS.items()
    },
)
"""The levels that a seed chooses from, a row for each."""


@inline
def cell_mask(row: int) -> int:
    return FULL << CELL * row


@inline
def mask_of(bits: int) -> int:
    """The cells that have any bit set. Adding 0111111 carries into a cell's last bit if another is set."""
    last_bits = ((bits & _BELOW_LAST_BIT) + _BELOW_LAST_BIT | bits) >> CELL - 1 & EVERY_ROW
    return last_bits * FULL


@inline
def tile_at(state: Record, column: int, row: int) -> int:
    """The colour's bit, or 0."""
    tile: int = state.tiles[MARGIN + column] >> CELL * row & FULL
    return tile


@inline
def special_at(state: Record, column: int, row: int) -> int:
    special: int = state.specials[column] >> CELL * row & FIRED - 1
    return special


@inline
def put(state: Record, column: int, row: int, tile: int, special: int) -> None:
    others = ~cell_mask(row)
    state.tiles[MARGIN + column] = state.tiles[MARGIN + column] & others | tile << CELL * row
    state.specials[column] = state.specials[column] & others | special << CELL * row


@inline
def first_row(cells: int) -> tuple[int, int]:
    """The top row that has a bit set, and the cells without it."""
    row = lowest_one(cells) * 37 >> 8  # ÷ 7, for anything below 64
    return row, cells & ~cell_mask(row)


@inline
def swapped_cells(action: int) -> tuple[int, int, int, int]:
    """The column and row of a swap's first cell, then of the one to its right or below it."""
    if action < SIDEWAYS_SWAPS:
        row, column = divmod(action, SIDE - 1)
        return column, row, column + 1, row
    row, column = divmod(action - SIDEWAYS_SWAPS, SIDE)
    return column, row, column, row + 1


@inline
def mover(state: Record) -> int:
    """Who made the latest move."""
    player: int = (state.moves - 1) & (state.players_count - 1)
    return player
