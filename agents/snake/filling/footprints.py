"""A body on the lanes: where it has been, which cells it cuts off, and how risky that is.

A move makes a *cut* if it enters a block or junction that the body is in, other than by the exit that its
partner left. A body with no cut runs round a tree of blocks, so some tour of every cell contains it. A cut
leaves a patch of cells off that tour until the tail has passed. One exit always makes no new cut, and only
eating shortens the way round to the tail by such exits.
"""

from math import lgamma
from typing import NamedTuple

import numpy as np

from ....engine.bits import stack_words
from ....engine.grid import opposite
from ....engine.jit import Array, Record, inline, kernel, widen
from ....engine.snake.board import MOST_CELLS, NONE, WALL, ahead, heading, towards_head
from .lanes import OUT, ROUND

LONG_AGO = -(1 << 20)
NO_RISK = -np.inf


class Footprints(NamedTuple):
    """Times count moves along the body, from 0 at the tail, and go on along a route."""

    cells: Array  # when the head was last in each
    regions: Array
    trail: Array  # the cell at each time


def new_footprints(size: int) -> Footprints:
    return Footprints(*(np.full(count, LONG_AGO, np.int32) for count in (size, size, 3 * size)))


@inline
def tread(lanes: Array, prints: Footprints, cell: int, time: int) -> None:
    prints.cells[cell], prints.trail[time] = time, cell
    prints.regions[lanes[cell].regions[ROUND]] = time
    prints.regions[lanes[cell].regions[OUT]] = time


@inline
def cut_against(lanes: Array, prints: Footprints, cell: int, way: int, tail_time: int) -> int:
    """The time of the footprint that an exit runs into. It makes a cut unless the tail has passed that."""
    lane = lanes[cell]
    if lane.partner == NONE or prints.cells[lane.partner] >= tail_time:
        return LONG_AGO
    return widen(prints.regions[lanes[lane.exits[way]].regions[way]])


@inline
def is_free(prints: Footprints, cell: int, tail_time: int) -> bool:
    return bool(cell != NONE and prints.cells[cell] < tail_time)


@inline
def cautious_way(lanes: Array, prints: Footprints, cell: int) -> int:
    """An exit that makes no cut, chosen with no regard for the fruit."""
    way: int = lanes[cell].zigzag
    is_clean = is_free(prints, lanes[cell].exits[way], 0) and cut_against(lanes, prints, cell, way, 0) < 0
    return way if is_clean else 1 - way


@kernel
def retrace(lanes: Array, places: Array, prints: Footprints, seen: Record, tables: Record) -> int:
    """Lay the body's footprints. Returns the moves until it has no cut, or NONE if it is off the lanes."""
    behind, last = places[ahead(seen, tables, 0, opposite(heading(seen, 0)))], lanes[places[seen.head[0]]]
    if behind != NONE and (last.exits[ROUND] == behind or last.exits[OUT] == behind):
        return NONE
    prints.cells[:] = LONG_AGO
    prints.regions[:] = LONG_AGO
    cell, mends_in = seen.tail[0], 0
    tread(lanes, prints, places[cell], 0)
    for time in range(1, seen.length[0]):
        place, cell = places[cell], towards_head(seen, tables, cell)
        way = OUT if lanes[place].exits[OUT] == places[cell] else ROUND
        if lanes[place].exits[way] != places[cell] or prints.cells[places[cell]] >= 0:
            return NONE
        mends_in = max(mends_in, cut_against(lanes, prints, place, way, 0) + 1)
        tread(lanes, prints, places[cell], time)
    return mends_in


@kernel
def walls_differ(places: Array, seen: Record, tables: Record) -> bool:
    """Whether the board is not the one that the lanes were laid on, as a written position may not be."""
    differences = 0
    for cell in range(tables.size):
        differences += (seen.cells[cell] == WALL) != (places[cell] == NONE)
    return differences > 0


@kernel
def way_round(lanes: Array, prints: Footprints, length: int) -> int:
    """Lead the trail on from the head to the tail, making no cut. Returns the length of the whole loop."""
    while True:
        head = prints.trail[length - 1]
        onward = lanes[head].exits[cautious_way(lanes, prints, head)]
        if not is_free(prints, onward, 0):
            return length
        tread(lanes, prints, onward, length)
        length += 1


@kernel
def log_risk(lanes: Array, prints: Footprints, head: int, tail_time: int, mends_in: int, room: int) -> float:
    """A bound on the log of the chance that cautious moves meet the tail before the cuts mend.

    For that, the snake must eat a fruit for each cell of the gap up to its tail, in fewer than `mends_in`
    other moves. It takes the first of those fruit for granted. Each of the rest has to land on one
    particular cell, out of a `room` that shrinks as it eats.
    """
    if mends_in <= 0:
        return NO_RISK
    queue, is_found = stack_words(MOST_CELLS), stack_words(MOST_CELLS)
    is_found[: len(lanes)] = False
    queue[0], done, gap = head, 0, 0
    while done <= gap:
        for onward in lanes[queue[done]].exits:
            if is_free(prints, onward, tail_time) and not is_found[onward]:
                gap += 1
                queue[gap], is_found[onward] = onward, True
        done += 1
    if gap <= 1 or gap > room:
        return 0.0
    orders = lgamma(mends_in + gap - 1) - lgamma(gap) - lgamma(mends_in)
    return orders + lgamma(room - gap + 1) - lgamma(room)
