"""Safe path search: go for the fruit only if the head could still find the tail afterwards.

A head that reaches a cell of its own body after the tail has left it can follow that trail for ever. The
searches here are breadth first, and know on which move each cell of the body comes free.
"""

from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, Record, inline, kernel, widen
from ....engine.rng import random_below
from ....engine.snake.board import NONE, OUTSIDE, WALL, ahead, is_deadly, owner, towards_head

TERMS = (
    "moves to the food",
    "gets the bonus in time",
    "no sure way out after eating",
    "no safe way to the fruit",
    "moves to its tail",
    "random nudge, to break a loop",
    "cannot reach its tail",
    "cells left to move in",
    "crashes",
)
TO_FOOD, GETS_BONUS, GAMBLES, STALLS, TO_TAIL, NUDGE, TRAPPED, ROOM, CRASHES = range(len(TERMS))
TIER = 10_000.0
"""More than any route is long, so that each kind of plan beats every plan of a worse kind."""

_NEVER = 1 << 30
_OWN_TRAIL = -2  # as a goal: any cell that the body has left


class Pathfinder(NamedTuple):
    trail: Array  # the body, tail first, and then the route being tried
    opens: Array  # the first move on which the head may enter each cell; 0 if it is open floor
    steps: Array  # moves to each cell that the last search reached
    came_from: Array
    queue: Array
    terms: Array  # [direction, term]
    routes: Array  # [direction, place]: where the head would go, ended by NONE


def new_pathfinder(size: int) -> Pathfinder:
    opens, steps, came_from, queue = np.zeros((4, OUTSIDE + 1), np.int32)
    trail, routes = np.zeros(2 * size + 2, np.int32), np.full((4, size + 2), NONE, np.int32)
    return Pathfinder(trail, opens, steps, came_from, queue, np.zeros((4, len(TERMS))), routes)


@kernel
def _time_cells(finder: Pathfinder, seen: Record, tables: Record, player: int, end: int, length: int) -> None:
    """Fill in `opens` for a snake that lies on the `length` cells of the trail before `end`."""
    for cell in range(tables.size):
        code = seen.cells[cell]
        is_fixed = code == WALL or (code > WALL and owner(code) != player)
        finder.opens[cell], finder.steps[cell] = _NEVER * is_fixed, NONE
    finder.opens[OUTSIDE] = _NEVER
    for place in range(length):
        finder.opens[finder.trail[end - length + place]] = place + 1 + tables.solid_tail
    neck = finder.trail[end - 2]
    finder.opens[neck] = max(finder.opens[neck], 2)  # even one cell cannot turn back


@kernel
def _search(finder: Pathfinder, tables: Record, start: int, goal: int, spare: int) -> tuple[int, int]:
    """The goal's cell, or NONE, and how many cells it reached. Body cells must be `spare` moves clear."""
    finder.queue[0], finder.steps[start] = start, 0
    done, found = 0, 1
    while done < found:
        cell = finder.queue[done]
        done += 1
        for direction in range(4):
            onward, step = tables.neighbours[cell, direction], finder.steps[cell] + 1
            opens = finder.opens[onward]
            if finder.steps[onward] != NONE or (opens > 0 and step < opens + spare):
                continue
            finder.steps[onward], finder.came_from[onward] = step, cell
            if onward == goal or (goal == _OWN_TRAIL and opens > 0):
                return onward, found
            finder.queue[found] = onward
            found += 1
    return NONE, found


@inline
def _extend_trail(finder: Pathfinder, end: int, last: int) -> int:
    """Add the last search's route to `last`, and return the trail's new end."""
    steps: int = finder.steps[last]
    for place in range(end + steps - 1, end - 1, -1):
        finder.trail[place], last = last, finder.came_from[last]
    return end + steps


@inline
def _keep_route(finder: Pathfinder, direction: int, start: int, end: int) -> None:
    for place in range(start, end):
        finder.routes[direction, place - start] = finder.trail[place]
    finder.routes[direction, end - start] = NONE


@kernel
def _safe_route(finder: Pathfinder, seen: Record, tables: Record, player: int, food: int) -> tuple[int, bool]:
    """Lay the shortest route to `food` on the trail: its moves, NONE if too risky, and whether it is sure."""
    length, first = widen(seen.length[player]), widen(finder.trail[seen.length[player]])
    end = length + 1
    if first != food:
        if first == seen.fruit:
            return NONE, False
        _time_cells(finder, seen, tables, player, end, length)
        if food != seen.fruit:
            finder.opens[seen.fruit] = _NEVER
        if _search(finder, tables, first, food, widen(0))[0] == NONE:
            return NONE, False
        end = _extend_trail(finder, end, food)

    grows = tables.grows and food == seen.fruit
    hunger = seen.hunger[player]
    if grows and seen.free == 0 and seen.bonus == NONE:  # this one fills the board
        return end - length, True
    _time_cells(finder, seen, tables, player, end, length + grows)
    # A new fruit on the way would hold a solid tail back for a move. A hungry snake takes that chance.
    spare = widen(tables.solid_tail and tables.grows and hunger < tables.size)
    way_out, room = _search(finder, tables, widen(finder.trail[end - 1]), widen(_OWN_TRAIL), spare)
    if way_out != NONE:
        return end - length, True
    has_room = hunger >= tables.size and room > 2 * length  # such as behind a door one cell wide
    is_last_chance = hunger + tables.size >= tables.patience
    return (end - length if food == seen.fruit and (has_room or is_last_chance) else NONE), False


@kernel
def _stall(finder: Pathfinder, seen: Record, tables: Record, player: int, direction: int) -> None:
    """Rate a move that only plays for time: the longer its way round to the tail, the more may change."""
    length, first = widen(seen.length[player]), widen(finder.trail[seen.length[player]])
    terms, end = finder.terms[direction], length + 1
    _time_cells(finder, seen, tables, player, end, length + (tables.grows and first == seen.fruit))
    if tables.grows and seen.fruit != NONE:
        finder.opens[seen.fruit] = _NEVER
    way_out, room = _search(finder, tables, first, widen(_OWN_TRAIL), widen(0))
    if way_out == NONE:
        terms[TRAPPED], terms[ROOM] = -2 * TIER, room - 1
    else:
        terms[STALLS], terms[TO_TAIL] = -TIER, finder.steps[way_out]
        if seen.hunger[player] > length:
            terms[NUDGE] = random_below(seen.rng, 0, tables.size)
        end = _extend_trail(finder, end, way_out)
    _keep_route(finder, direction, length, end)


@kernel
def weigh_safe_paths(
    finder: Pathfinder, seen: Record, tables: Record, player: int, legal: Array, values: Array
) -> None:
    length, cell = widen(seen.length[player]), seen.tail[player]
    for place in range(length):
        finder.trail[place] = cell
        cell = towards_head(seen, tables, cell)
    for direction in range(4):
        terms = finder.terms[direction]
        terms[:] = 0.0
        finder.routes[direction, 0] = NONE
        finder.trail[length] = ahead(seen, tables, player, direction)
        if not legal[direction] or is_deadly(seen, tables, finder.trail[length]):
            terms[CRASHES] = -3 * TIER
        else:
            moves, is_sure = NONE, False
            if seen.bonus != NONE:
                moves, is_sure = _safe_route(finder, seen, tables, player, widen(seen.bonus))
            if 0 < moves <= seen.bonus_left:
                terms[GETS_BONUS] = TIER
            elif seen.fruit != NONE:
                moves, is_sure = _safe_route(finder, seen, tables, player, widen(seen.fruit))
            if moves == NONE:
                _stall(finder, seen, tables, player, direction)
            else:
                terms[TO_FOOD], terms[GAMBLES] = -moves, 0.0 if is_sure else -TIER / 2
                _keep_route(finder, direction, length, length + moves)
        values[direction] = 0.0
        for term in terms:
            values[direction] += term
