"""Snake's grid, and the records that the rules work on.

Cells are numbered in reading order. Each cell of a body points to the next one towards the head, so a move
touches only the two ends:

    . > > v .        . . > v .
    . . . v .   →    . . . v .
    . . . D .        . . . > R
"""

import numpy as np

from ..grid import LEFT
from ..jit import Record, inline, layout
from ..rules import state_layout

LONGEST_SIDE = 40
MOST_CELLS = LONGEST_SIDE**2
OUTSIDE = MOST_CELLS
"""The cell beyond every edge. It is always a wall."""
NONE = -1

# What a cell holds. BODY and HEAD have a direction added, and the second snake's have SECOND added too.
EMPTY, FRUIT, BONUS, WALL = range(4)
BODY, HEAD, SECOND = 4, 8, 8
LARGEST_CODE = SECOND + HEAD + LEFT

# What a snake's last move did to it.
FATES = ("none", "wall", "itself", "rival", "head-on", "starved", "filled", "toured", "circled", "time")
UNHARMED, HIT_WALL, HIT_ITSELF, HIT_RIVAL, HEAD_ON, STARVED, FILLED, TOURED, CIRCLED, TIME_UP = range(10)

MOST_LEVELS = 8

STATE = state_layout(
    streams=1,
    players=2,
    due=np.int64,  # milliseconds from the start to the next move
    age=np.int32,  # moves since the snakes were laid out
    eaten=np.int32,  # plain fruit
    crashes=np.int32,  # in a duel, rounds played
    free=np.int16,  # EMPTY cells
    fruit=np.int16,
    bonus=np.int16,
    bonus_left=np.int16,  # moves until it goes; above 0 with no bonus on the board, one is about to come
    level=np.int16,  # from 0
    head=(np.int16, (2,)),
    tail=(np.int16, (2,)),
    length=(np.int16, (2,)),  # cells on the board
    hunger=(np.int32, (2,)),  # moves since its last fruit
    growing=(np.int8, (2,)),  # in a duel, it has just eaten, so its tail will stay for a move
    chosen=(np.int8, (2,)),  # in a duel, its move while the other has yet to choose
    wins=(np.int8, (2,)),
    fate=(np.int8, (2,)),
    cells=(np.uint8, (MOST_CELLS + 1,)),
)

STAGE = layout(
    tick_ms=np.int64,
    free=np.int16,
    head=(np.int16, (2,)),
    tail=(np.int16, (2,)),
    length=(np.int16, (2,)),
    cells=(np.uint8, (MOST_CELLS,)),
)
"""How a level begins."""

TABLES = layout(
    width=np.int64,
    height=np.int64,
    size=np.int64,
    snakes=np.int64,
    levels=np.int64,  # 0 where the game has none
    limit_ms=np.int64,  # 0 in an untimed game
    patience=np.int64,  # moves without fruit before a game is cut off
    bonus_moves=np.int64,  # how long a bonus lasts; 0 if none come
    wins_needed=np.int64,
    closing_age=np.int64,  # in a duel, the move of a round after which the outer ring is wall
    closing_moves=np.int64,  # and the moves from each ring to the next
    solid_tail=np.bool_,
    grows=np.bool_,
    wraps=np.bool_,
    neighbours=(np.int16, (MOST_CELLS + 1, 4)),
    x=(np.int8, (MOST_CELLS,)),
    y=(np.int8, (MOST_CELLS,)),
    ring=(np.int8, (MOST_CELLS,)),  # cells between this one and the nearest edge
    stages=(STAGE, (MOST_LEVELS,)),
)


@inline
def direction_of(code: int) -> int:
    return code & 3


@inline
def owner(code: int) -> int:
    """Whose body or head a code is."""
    return (code - BODY) // SECOND


@inline
def heading(state: Record, snake: int) -> int:
    return direction_of(state.cells[state.head[snake]])


@inline
def ahead(state: Record, tables: Record, snake: int, direction: int) -> int:
    """The cell that a move leads to."""
    cell: int = tables.neighbours[state.head[snake], direction]
    return cell


@inline
def towards_head(state: Record, tables: Record, cell: int) -> int:
    """The next cell along a body."""
    following: int = tables.neighbours[cell, direction_of(state.cells[cell])]
    return following


@inline
def is_deadly(state: Record, tables: Record, cell: int) -> bool:
    """Whether a head dies by entering this cell on the next move, leaving aside another head doing so too."""
    code = state.cells[cell]
    if code <= WALL:
        return bool(code == WALL)
    snake = owner(code)
    return bool(tables.solid_tail or state.growing[snake] or cell != state.tail[snake])


@inline
def distance(tables: Record, start: int, end: int) -> int:
    """Moves between two cells if nothing were in the way."""
    across, down = abs(tables.x[start] - tables.x[end]), abs(tables.y[start] - tables.y[end])
    if tables.wraps:
        across, down = min(across, tables.width - across), min(down, tables.height - down)
    return int(across + down)
