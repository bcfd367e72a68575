"""Which cells Pac-Man can reach before any ghost, and so how long he can be sure of living."""

import numpy as np

from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman.board import CAPSULE, CONTENT, NONE
from ...engine.pacman.movement import TOUCHING, ways_on
from .atlas import FAR, Atlas
from .bearings import next_middle


@inline
def _spread(arrival: Array, distances: Array, delay: int, earliest: int) -> None:
    for cell in range(len(arrival)):
        arrival[cell] = min(arrival[cell], max(np.int16(distances[cell] + delay), np.int16(earliest)))


@kernel
def time_ghosts(atlas: Atlas, state: Record, tables: Record, arrival: Array) -> None:
    """Write, for each cell, the fewest moves in which some ghost could catch him there."""
    arrival[:] = FAR
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if ghost.away:
            _spread(arrival, atlas.distance[ghost.gate], widen(ghost.away), widen(ghost.away))
        elif ghost.cell != NONE:
            middle, lead = next_middle(ghost, tables)
            ways = ways_on(state, ghost, middle)
            delay = (lead > TOUCHING) + ghost.scared // 2  # a fright halves its speed
            for direction in range(4):
                if ways >> direction & 1:
                    onward = atlas.distance[tables.neighbours[middle, direction]]
                    _spread(arrival, onward, delay + 1, widen(ghost.scared))
            if lead:
                arrival[middle] = min(arrival[middle], max(1, ghost.scared))


@kernel
def moves_to_live(atlas: Atlas, state: Record, arrival: Array) -> int:
    """When the ghosts could reach the last cell that he gets to first. FAR if he gets to a capsule first."""
    distances, longest = atlas.distance[state.pacman], np.int16(1)
    for cell in range(len(arrival)):
        lasts = np.int16(FAR) if state.cells[cell] & CONTENT == CAPSULE else arrival[cell]
        longest = max(longest, lasts if distances[cell] + 1 < arrival[cell] else np.int16(1))
    return widen(int(longest))


def own_cells(atlas: Atlas, state: Record, arrival: Array) -> list[int]:
    """Those that he gets to first."""
    return list(np.flatnonzero(atlas.distance[state["pacman"]] + 1 < arrival).tolist())
