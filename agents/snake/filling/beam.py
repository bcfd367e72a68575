"""A beam search for routes along the lanes that are short and leave the body packed tightly.

It extends all its routes a move at a time. Of those that begin with the same exit and reach the same cell on
the same move, it keeps the cheapest. A move costs 1, less a rebate for each wall or body cell beside it.
"""

from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, Record, inline, kernel, layout, widen
from ....engine.snake.board import NONE
from .distances import measure_back
from .footprints import Footprints, is_free

_WALL_REBATE, _BODY_REBATE, _ROUTE_REBATE = 0.7, 0.8, 0.4
_MARGIN = 4.0  # it drops a route whose outlook is this much worse than the best with the same first exit
_OUTLOOK_PER_MOVE = 0.3  # what a move still to go adds to a route's outlook
_MOST_STEPS = 1 << 16

STEP = layout(cost=np.float32, before=np.int32, cell=np.int16, moves=np.int16, first_way=np.int8)


class Beam(NamedTuple):
    steps: Array  # a tree of STEPs, from the head at 0, in order of their moves
    visited: Array  # [moves % 2, step within its layer, word]: a bit for each cell, then each region
    holder: Array  # [cell, first way]: the latest step there
    to_go: Array
    cutoffs: Array  # by first way


class Errand(NamedTuple):
    """What to search for."""

    length: int
    goal: int
    limit: int  # moves
    tidiness: float  # multiplies the rebates
    may_cut: bool


def new_beam(size: int) -> Beam:
    visited = np.empty((2, 2 * size, 2 * size // 64 + 1), np.int64)
    holder, to_go = np.empty((size, 2), np.int32), np.empty(size, np.int32)
    return Beam(np.empty(_MOST_STEPS, STEP), visited, holder, to_go, np.empty(2))


@inline
def _has(bits: Array, bit: int) -> bool:
    return bool(bits[bit >> 6] >> (bit & 63) & 1)


@inline
def _add(bits: Array, bit: int) -> None:
    bits[bit >> 6] |= 1 << (bit & 63)


@inline
def _cuts(lanes: Array, prints: Footprints, visited: Array, cell: int, way: int, tail_time: int) -> bool:
    partner, region = lanes[cell].partner, lanes[lanes[cell].exits[way]].regions[way]
    if not is_free(prints, partner, tail_time) or _has(visited, partner):
        return False
    return bool(prints.regions[region] >= tail_time or _has(visited, len(lanes) + region))


@inline
def _rebate(
    lane: Record, prints: Footprints, visited: Array, before: int, tail_time: int, length: int
) -> float:
    """A body cell counts for the share of its stay that is still to come."""
    rebate = 0.0
    for cell in lane.beside:
        if cell == NONE:
            rebate += _WALL_REBATE
        elif cell == before:
            continue
        elif _has(visited, cell):
            rebate += _ROUTE_REBATE
        elif prints.cells[cell] > tail_time:
            rebate += _BODY_REBATE * (prints.cells[cell] - tail_time) / length
    return rebate


@inline
def _outlook(beam: Beam, step: Record) -> float:
    return step.cost + _OUTLOOK_PER_MOVE * beam.to_go[step.cell]  # type: ignore[no-any-return]


@kernel
def _extend(beam: Beam, lanes: Array, prints: Footprints, errand: Errand, start: int, end: int) -> int:
    """Add the layer of steps that follows those from `start` to `end`, and return where it ends."""
    count, moves = end, beam.steps[start].moves + 1
    for number in range(start, end):
        step = beam.steps[number]
        if step.cell == errand.goal or _outlook(beam, step) > beam.cutoffs[step.first_way]:
            continue
        visited = beam.visited[step.moves % 2, number - start]
        for way in range(2):
            onward = lanes[step.cell].exits[way]
            if not is_free(prints, onward, moves - 1) or _has(visited, onward):
                continue
            tail_time = moves - (onward == errand.goal)
            if moves + beam.to_go[onward] > errand.limit or (
                not errand.may_cut and _cuts(lanes, prints, visited, step.cell, way, tail_time)
            ):
                continue
            rebate = _rebate(lanes[onward], prints, visited, step.cell, tail_time, errand.length)
            cost, first_way = step.cost + 1 - errand.tidiness * rebate, step.first_way if number else way
            if beam.holder[onward, first_way] < end:
                beam.holder[onward, first_way] = count
                count += 1
            elif beam.steps[beam.holder[onward, first_way]].cost <= cost:
                continue
            new = beam.steps[beam.holder[onward, first_way]]
            new.cost, new.before, new.cell, new.moves, new.first_way = cost, number, onward, moves, first_way
    return count


@kernel
def _settle(beam: Beam, lanes: Array, start: int, end: int, new_end: int) -> None:
    """Set the cutoffs for a new layer, and note where each route that makes the cutoff has been."""
    beam.cutoffs[:] = np.inf
    for step in beam.steps[end:new_end]:
        beam.cutoffs[step.first_way] = min(beam.cutoffs[step.first_way], _outlook(beam, step) + _MARGIN)
    for number in range(end, new_end):
        step = beam.steps[number]
        if _outlook(beam, step) <= beam.cutoffs[step.first_way]:
            visited = beam.visited[step.moves % 2, number - end]
            inherited = beam.visited[1 - step.moves % 2, step.before - start]
            for word in range(len(visited)):
                visited[word] = inherited[word]
            _add(visited, step.cell)
            for region in lanes[step.cell].regions:
                _add(visited, len(lanes) + region)


@kernel
def grow_routes(beam: Beam, lanes: Array, prints: Footprints, errand: Errand) -> int:
    """Search, and return the number of steps. Those on the goal's cell end a route."""
    measure_back(lanes, prints, errand.goal, errand.limit, beam.to_go)
    root = beam.steps[0]
    root.cost, root.cell, root.moves, root.first_way = 0.0, prints.trail[errand.length - 1], 0, 0
    beam.visited[0, 0, :], beam.holder[:], beam.cutoffs[:] = 0, 0, np.inf
    start, end = widen(0), widen(1)
    while start < end <= len(beam.steps) - 2 * len(lanes):
        new_end = _extend(beam, lanes, prints, errand, start, end)
        _settle(beam, lanes, start, end, new_end)
        start, end = end, new_end
    return end
