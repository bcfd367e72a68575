"""What Pac-Man sees under `sight=N`, and the record of it that a state keeps for agents to reason from."""

from ..jit import Record, inline, kernel
from .board import NONE, TRAIL

# An entry of the trail is where he stood after a move, his heading, and whether that move ate a capsule.
_HEADING_SHIFT, _CAPSULE_SHIFT = 11, 13
TRAIL_CELL = (1 << _HEADING_SHIFT) - 1


@inline
def trail_cell(entry: int) -> int:
    return entry & TRAIL_CELL


@inline
def trail_heading(entry: int) -> int:
    return entry >> _HEADING_SHIFT & 3


@inline
def trail_has_capsule(entry: int) -> bool:
    return bool(entry >> _CAPSULE_SHIFT)


@inline
def is_in_view(tables: Record, viewpoint: int, cell: int) -> bool:
    """Within `sight` cells, counted across plus down, walls or no walls."""
    apart = abs(tables.x[cell] - tables.x[viewpoint]) + abs(tables.y[cell] - tables.y[viewpoint])
    return bool(tables.sight == 0 or apart <= tables.sight)


@kernel
def is_known(state: Record, tables: Record, number: int) -> bool:
    """He knows of a ghost in view or out of the maze, and of any other until he moves on from a sighting.

    The start of a life shows him every ghost, and he follows one that he eats to the end of that round.
    """
    ghost = state.ghosts[number]
    if ghost.cell == NONE:
        return False
    return bool(ghost.away or state.unseen_for[number] == 0 or is_in_view(tables, state.pacman, ghost.cell))


@kernel
def note_move(state: Record, ate_capsule: bool) -> None:
    for back in range(TRAIL - 1, 0, -1):
        state.trail[back] = state.trail[back - 1]
    state.trail[0] = state.pacman | state.heading << _HEADING_SHIFT | ate_capsule << _CAPSULE_SHIFT
    for number in range(state.ghost_count):
        state.unseen_for[number] += state.unseen_for[number] <= TRAIL


@kernel
def note_ghost(state: Record, number: int) -> None:
    state.sightings[number] = state.ghosts[number]
    state.unseen_for[number] = 0
