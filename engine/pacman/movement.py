"""How Pac-Man and the ghosts get about, under either set of rules."""

from ..grid import opposite
from ..jit import Record, inline
from .board import CELL, CONTENT, NONE, STOP, content, exits

TOUCHING = 11  # sixteenths: 0.7 of a cell


@inline
def walk(state: Record, tables: Record, action: int) -> int:
    """Move Pac-Man, and return what he ate."""
    if action != STOP:
        state.pacman, state.heading = tables.neighbours[state.pacman, action], action
    found = content(state, state.pacman)
    state.cells[state.pacman] &= ~CONTENT
    return found


@inline
def junction(ghost: Record, tables: Record, speed: int) -> int:
    """The cell whose middle a ghost leaves during its next move, and where it may therefore turn, or NONE."""
    if ghost.progress == 0:
        return int(ghost.cell)
    return int(tables.neighbours[ghost.cell, ghost.heading]) if ghost.progress + speed > CELL else NONE


@inline
def ways_on(state: Record, ghost: Record, at: int) -> int:
    """A bit for each direction that a ghost may take at its junction. It turns back only at a dead end."""
    if at == NONE:
        return 1 << int(ghost.heading)
    onward = exits(state, at) & ~(1 << opposite(ghost.heading))
    return onward or exits(state, at)


@inline
def glide(ghost: Record, tables: Record, direction: int, speed: int) -> None:
    travelled = ghost.progress + speed
    if travelled > CELL:
        ghost.cell, travelled = tables.neighbours[ghost.cell, ghost.heading], travelled - CELL
    elif travelled == CELL:
        ghost.cell, travelled = tables.neighbours[ghost.cell, direction], 0
    ghost.heading, ghost.progress = direction, travelled


@inline
def turn_back(ghost: Record, tables: Record) -> None:
    if ghost.heading == STOP:
        return
    if ghost.progress:
        ghost.cell, ghost.progress = tables.neighbours[ghost.cell, ghost.heading], CELL - ghost.progress
    else:
        ghost.progress = 1  # just off the middle, so that it cannot choose another way there
    ghost.heading = opposite(ghost.heading)


@inline
def touches(ghost: Record, tables: Record, cell: int) -> bool:
    """Nobody moves more than a cell, and this is asked after each move, so nobody slips through."""
    if ghost.cell == cell:
        return bool(ghost.progress <= TOUCHING)
    return bool(CELL - ghost.progress <= TOUCHING and tables.neighbours[ghost.cell, ghost.heading] == cell)


@inline
def place(ghost: Record, cell: int) -> None:
    ghost.cell, ghost.heading, ghost.progress, ghost.scared = cell, STOP, 0, 0
