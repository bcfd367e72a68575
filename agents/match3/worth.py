"""What a board is worth to whoever moves, in tiles: those cleared, the goal's share, and specials in hand."""

import numpy as np

from ...engine.bits import count_ones
from ...engine.jit import Record, inline, kernel, layout
from ...engine.match3.board import (
    BOMB,
    CELL,
    COLOUR_BOMB,
    COLUMN_CLEARER,
    EVERY_ROW,
    MARGIN,
    MOST_COLOURS,
    ROW_CLEARER,
    SIDE,
    mask_of,
)
from ...engine.match3.rules import has_goal, shortfall

FINISH = 100
"""For reaching the goal, which is better than any board that could be left."""
_LATER_FINISH = FINISH // 2  # or it would put off a win for the sake of one more cascade
_CLEARER_TILES, _BOMB_TILES, _COLOUR_BOMB_TILES = 5, 5, 14
_PER_SWAP, _PER_ROW_PAIR, _PER_COLUMN_PAIR, _PER_DIAGONAL_PAIR = 0.25, 0.5, 0.3, 0.15
"""From a least-squares fit to the tiles that the next dozen moves cleared, on the default levels."""

PRICES = layout(
    colours=(np.int64, (MOST_COLOURS,)),  # on top of the 1 that any tile earns, while the goal still wants it
    average_tile=np.float64,
    specials=np.float64,  # for each tile that a special on the board can be expected to clear
)


@kernel
def set_prices(prices: Record, state: Record, goal: float, specials: float) -> None:
    """The part of the goal that is furthest off pays `goal` a tile, and the others in proportion."""
    furthest = max((state.goal_score - state.removed[0]) / state.colours, 1.0)
    for colour in range(MOST_COLOURS):
        furthest = max(furthest, state.goal_tiles[colour] - state.collected[colour])
    prices.average_tile = 1.0
    for colour in range(MOST_COLOURS):
        missing = max(state.goal_tiles[colour] - state.collected[colour], 0)
        prices.colours[colour] = round(goal * missing / furthest)
        prices.average_tile += prices.colours[colour] / state.colours
    prices.specials = specials * prices.average_tile


@inline
def tiles_cleared(state: Record) -> int:
    total: int = state.removed[0] + state.removed[1]
    return total


@inline
def is_won(state: Record) -> bool:
    return has_goal(state) and not shortfall(state)


@inline
def goal_worth(state: Record, prices: Record) -> int:
    worth = 0
    for colour in range(MOST_COLOURS if state.goal_colours else 0):
        worth += prices.colours[colour] * min(state.collected[colour], state.goal_tiles[colour])
    return worth


@inline
def specials_worth(state: Record, prices: Record) -> int:
    tiles = 0
    for column in range(SIDE if state.has_specials else 0):
        specials = state.specials[column]
        tiles += _CLEARER_TILES * count_ones(specials & (ROW_CLEARER | COLUMN_CLEARER) * EVERY_ROW)
        tiles += _BOMB_TILES * count_ones(specials & BOMB * EVERY_ROW)
        tiles += _COLOUR_BOMB_TILES * count_ones(specials & COLOUR_BOMB * EVERY_ROW)
    return round(float(prices.specials * tiles))


@kernel
def worth(state: Record, prices: Record) -> int:
    """For planning ahead. Only differences mean anything: a move is worth the rise that it makes."""
    goal = goal_worth(state, prices) + _LATER_FINISH * is_won(state)
    return tiles_cleared(state) + goal + specials_worth(state, prices)


@kernel
def promise(state: Record, prices: Record) -> float:
    """What a full board's many swaps and like neighbours should bring later, beyond any one move."""
    tiles = 0.0
    for column in range(SIDE):
        here, right = state.tiles[MARGIN + column], state.tiles[MARGIN + column + 1]
        for swaps in (state.sideways[column], state.downward[column]):
            tiles += _PER_SWAP * count_ones(mask_of(swaps) & EVERY_ROW)
        tiles += _PER_ROW_PAIR * count_ones(here & right) + _PER_COLUMN_PAIR * count_ones(here & here >> CELL)
        tiles += _PER_DIAGONAL_PAIR * (count_ones(here & right >> CELL) + count_ones(right & here >> CELL))
    return float(tiles * prices.average_tile)
