"""Pac-Man's maze and actors, as the records that the rules work on.

A cell is one byte, and the maze is part of the state, so that each seed can have its own:

    left down right up | had a capsule, had a dot | what it holds
       the ways out        both bits mark a door     FLOOR, DOT, CAPSULE or WALL
"""

import numpy as np

from ..jit import Record, inline, layout, widen
from ..rules import state_layout

STOP = 4
"""Pac-Man's fifth action, and the heading of a ghost that has yet to move."""
PACMAN, HAUNTER = 0, 1
"""The players. In a duel the second steers the first ghost."""
NONE = -1

LONGEST_SIDE, MOST_CELLS, MOST_GHOSTS = 48, 1600, 4

FLOOR, DOT, CAPSULE, WALL = range(4)
CONTENT = 0b0011
ORIGINAL_SHIFT = 2
DOOR = 0b1100
"""The ghost house's. It is a WALL under arcade rules, and FLOOR in the classroom."""
EXITS_SHIFT = 4

CELL = 16
"""Ghosts move in sixteenths of a cell."""
TRAIL = 128

BEHAVIOURS = ("arcade", "random", "directional")
ARCADE_GHOSTS, RANDOM_GHOSTS, DIRECTIONAL_GHOSTS = range(3)

# What the last round did.
FATES = ("none", "caught", "cleared")
UNHARMED, CAUGHT, CLEARED = range(3)

GHOST = layout(
    cell=np.int16,  # the last whose middle it passed; NONE in a copy that hides it
    heading=np.int8,
    progress=np.int8,  # sixteenths from that middle along its heading
    scared=np.int8,  # moves left
    away=np.int8,  # moves until it is back in the maze. Meanwhile `cell` is where it left
    home=np.int16,
    gate=np.int16,  # where it enters the maze: outside its house's door, or else at home
)

STATE = state_layout(
    streams=2,  # the ghosts, the maze
    players=2,
    due=np.int64,  # milliseconds from the start to the next move
    age=np.int32,  # moves since everyone was at their start
    phase_clock=np.int32,  # those of them without a fright, which time scatter and chase
    deaths=np.int32,
    pacman=np.int16,
    start=np.int16,
    left=np.int16,  # what must still be eaten: dots, and under arcade rules capsules too
    in_all=np.int16,
    fruit_left=np.int16,  # moves until the fruit on the start cell goes
    cleared=np.int8,  # levels
    lives=np.int8,
    heading=np.int8,
    ghost_count=np.int8,
    mover=np.int8,  # the ghost that chance moves next
    streak=np.int8,  # ghosts eaten on this capsule
    fate=np.int8,
    touched=np.int8,  # a bit for each ghost that was eaten in this round
    caught_by=np.int8,
    chosen=(np.int8, (2,)),  # in a duel, a move while the other has yet to choose
    ghosts=(GHOST, (MOST_GHOSTS,)),
    # Only with `sight`: all that Pac-Man has observed, from which an agent can work out where ghosts may be.
    sightings=(GHOST, (MOST_GHOSTS,)),  # each ghost as he last knew it,
    unseen_for=(np.int16, (MOST_GHOSTS,)),  # how many rounds ago that was, up to TRAIL + 1,
    trail=(np.int16, (TRAIL,)),  # and his own moves, the latest first: see sight.py
    cells=(np.uint8, (MOST_CELLS,)),
)

TABLES = layout(
    width=np.int64,
    height=np.int64,
    size=np.int64,
    players=np.int64,
    behaviour=np.int64,
    sight=np.int64,  # 0 where he sees everything
    lives=np.int64,  # 0 where they never run out
    first_level=np.int64,
    levels=np.int64,
    tick_ms=np.int64,
    limit_ms=np.int64,  # 0 in an untimed game
    arcade=np.bool_,
    generated=np.bool_,
    neighbours=(np.int16, (MOST_CELLS, 4)),  # across the edges too; a cell's exits say which can be reached
    x=(np.int8, (MOST_CELLS,)),
    y=(np.int8, (MOST_CELLS,)),
)


@inline
def content(state: Record, cell: int) -> int:
    return widen(state.cells[cell]) & CONTENT


@inline
def exits(state: Record, cell: int) -> int:
    """Bit `1 << direction` for each way out."""
    return widen(state.cells[cell]) >> EXITS_SHIFT


@inline
def is_in_maze(ghost: Record) -> bool:
    return bool(ghost.away == 0 and ghost.cell != NONE)


@inline
def level(state: Record, tables: Record) -> int:
    """From 1."""
    return int(tables.first_level + state.cleared)
