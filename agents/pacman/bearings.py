"""What agents that rate one position ask about it: how far the food is, and how soon a ghost could arrive."""

import numpy as np

from ...engine import rules
from ...engine.game import State
from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman.board import (
    CAPSULE,
    CELL,
    CONTENT,
    DOT,
    HAUNTER,
    NONE,
    PACMAN,
    STOP,
    UNHARMED,
    exits,
    is_in_maze,
)
from ...engine.pacman.movement import TOUCHING, ways_on
from .atlas import FAR, Atlas

_CELL_BITS = 11


@kernel
def try_move(trial: Array, seen: Record, tables: Record, player: int, action: int) -> None:
    """Put into `trial` the state after a move, before chance's. In a duel the other player carries on."""
    trial[0] = seen
    state = trial[0]
    if tables.players == 2:
        onward = state.heading if exits(state, state.pacman) >> state.heading & 1 else STOP
        state.chosen[PACMAN], state.chosen[HAUNTER] = onward, state.ghosts[0].heading % STOP
        state.turn = 1 << player
    rules.apply(state, tables, player, action)
    is_at_large = is_threat(state.ghosts[0]) and not state.ghosts[0].away and not seen.ghosts[0].away
    if tables.players == 2 and player == PACMAN and state.fate == UNHARMED and is_at_large:
        state.ghosts[0] = seen.ghosts[0]  # it may just as well turn, so leave its move to come


@inline
def earnings(before: Record, after: Record, death: float) -> float:
    """A learner's reward: the points scored, and `death` for a life lost."""
    return float(after.scores[PACMAN] - before.scores[PACMAN] + death * (after.deaths - before.deaths))


@inline
def _nearest(atlas: Atlas, state: Record, tables: Record, start: int, kind: int, other_kind: int) -> int:
    # With the distance in the high bits and the cell in the low, one branch-free minimum finds both.
    distances, nothing = atlas.distance[start], np.int32(FAR << _CELL_BITS)
    least = nothing
    for cell in range(tables.size):
        holds, packed = state.cells[cell] & CONTENT, np.int32(distances[cell] << _CELL_BITS | cell)
        least = min(least, packed if (holds == kind) | (holds == other_kind) else nothing)
    return NONE if least >= nothing else widen(int(least)) & (1 << _CELL_BITS) - 1


@kernel
def nearest_food(atlas: Atlas, state: Record, tables: Record, start: int) -> int:
    """The cell of the nearest thing that Pac-Man must still eat, or NONE."""
    return _nearest(atlas, state, tables, start, DOT, CAPSULE if tables.arcade else DOT)


@kernel
def nearest_capsule(atlas: Atlas, state: Record, tables: Record) -> int:
    return _nearest(atlas, state, tables, state.pacman, CAPSULE, CAPSULE)


@inline
def is_threat(ghost: Record) -> bool:
    """A ghost whose fright ends with its next move is already one. A hidden ghost is out of mind."""
    return bool(ghost.cell != NONE and ghost.scared <= 1)


@inline
def is_prey(ghost: Record) -> bool:
    return bool(is_in_maze(ghost) and ghost.scared > 1)


@inline
def next_middle(ghost: Record, tables: Record) -> tuple[int, int]:
    """The cell where a ghost may next turn, and the sixteenths that it has to go."""
    if ghost.progress == 0:
        return widen(ghost.cell), 0
    return widen(tables.neighbours[ghost.cell, ghost.heading]), CELL - ghost.progress


@kernel
def moves_to_touch(atlas: Atlas, state: Record, tables: Record, ghost: Record, cell: int) -> int:
    """How soon a ghost at full speed could catch somebody on a cell, given that it cannot turn back now."""
    if ghost.away:
        return widen(ghost.away + atlas.distance[ghost.gate, cell])
    middle, lead = next_middle(ghost, tables)
    onward, ways = 0 if middle == cell else FAR, ways_on(state, ghost, middle)
    for direction in range(4):
        if ways >> direction & 1:
            onward = min(onward, 1 + atlas.distance[tables.neighbours[middle, direction], cell])
    return max(1, onward + (lead > TOUCHING))


def ghost_cells(state: State, *, scared: bool) -> tuple[int, ...]:
    """Where the prey is, or else the threats."""
    ghosts = state["ghosts"][: state["ghost_count"]]
    shown = (ghosts["cell"] != NONE) & (ghosts["away"] == 0) & ((ghosts["scared"] > 1) == scared)
    return tuple(ghosts["cell"][shown].tolist())
