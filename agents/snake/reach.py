"""Where heads can get to, and how soon, given that tails move out of the way."""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, Record, inline, kernel
from ...engine.snake.board import NONE, OUTSIDE, WALL, towards_head

NEVER = 1 << 20


class Reach(NamedTuple):
    """A breadth-first search. All but the queue are by cell."""

    opens: Array
    """The first move on which a head may enter. A cell that the search has taken opens NEVER."""
    arrival: Array
    source: Array
    """The start that got here first, or NONE."""
    previous: Array
    queue: Array


def new_reach() -> Reach:
    return Reach(*np.full((len(Reach._fields), OUTSIDE + 1), NEVER, np.int32))


@kernel
def begin(reach: Reach, state: Record, tables: Record) -> None:
    """Forget the last search, and note when each cell of this board opens."""
    for cell in range(tables.size):
        reach.opens[cell] = NEVER if state.cells[cell] == WALL else 0
        reach.source[cell] = NONE
    for snake in range(tables.snakes):
        cell, delay = state.tail[snake], 1 + state.growing[snake] + tables.solid_tail
        for place in range(state.length[snake]):
            reach.opens[cell] = delay + place
            cell = towards_head(state, tables, cell)
        head = state.head[snake]  # however short it is, a snake cannot turn straight back
        reach.opens[head] = max(reach.opens[head], 3)


@inline
def start_from(reach: Reach, source: int, cell: int, moves: int) -> None:
    """Sources count from 0. Where two arrive together, the lower takes the cell."""
    reach.queue[source], reach.previous[cell] = cell, NONE
    reach.opens[cell], reach.arrival[cell], reach.source[cell] = NEVER, moves, source


@kernel
def spread(reach: Reach, tables: Record, sources: int, last_move: int) -> int:
    """Search outwards from the sources. Returns how many cells the queue then holds, theirs included."""
    done, found = 0, sources
    while done < found:
        # Unsigned, which spares each look-up a check for a negative index.
        cell = np.uint32(reach.queue[done])
        moves, source = reach.arrival[cell] + 1, reach.source[cell]
        if moves > last_move:
            break
        done += 1
        for direction in range(4):
            beside = np.uint16(tables.neighbours[cell, direction])
            if reach.opens[beside] <= moves:
                reach.opens[beside], reach.arrival[beside], reach.source[beside] = NEVER, moves, source
                reach.previous[beside], reach.queue[found] = cell, beside
                found += 1
    return found
