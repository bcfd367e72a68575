"""A beam search over Pac-Man's routes: they fork at junctions, and only the best few go on."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import lowest_one
from ...engine.jit import Array, Record, inline, kernel
from ...engine.pacman.board import NONE, STATE
from .prospects import prey_in_reach
from .routes import ROUTE, extend


class Beam(NamedTuple):
    boards: Array
    routes: Array
    """One for each board."""
    order: Array
    """Their places: the live ones first, then the free."""
    goals: Array


def new_beam(width: int, cells: int) -> Beam:
    room = 4 * width + 1  # a route forks four ways at most, and five at the start
    return Beam(np.zeros(room, STATE), np.zeros(room, ROUTE), np.arange(room), np.zeros(cells + 1, np.int64))


@inline
def _thin_out(beam: Beam, live: int, width: int) -> int:
    """Put the best routes first, no two at the same cell with the same heading. Returns how many go on."""
    order, kept = beam.order, 0
    for place in range(live):
        best = place
        for other in range(place + 1, live):
            if beam.routes[order[other]].value > beam.routes[order[best]].value:
                best = other
        order[place], order[best] = order[best], order[place]
        board, is_new = beam.boards[order[place]], beam.routes[order[place]].onward != 0
        for better in range(kept):
            rival = beam.boards[order[better]]
            is_new &= rival.pacman != board.pacman or rival.heading != board.heading
        if is_new:
            order[place], order[kept] = order[kept], order[place]
            kept += 1
            if kept == width:
                break
    return kept


@kernel
def find_route(
    beam: Beam,
    state: Record,
    tables: Record,
    distance: Array,
    style: Record,
    first: int,
    wish: int,
    found: Array,
) -> None:
    """Write to `found[0]` the best route that begins with one of the actions whose bits are in `first`."""
    boards, routes, order, goals = beam.boards, beam.routes, beam.order, beam.goals[: style.goal_count]
    boards[order[0]], start = state, routes[order[0]]
    start.terms[:] = 0
    start.value, start.moves, start.goal, start.onward = 0, 0, NONE, first
    start.prey = prey_in_reach(state, tables, distance, style)
    found[0].value = -np.inf
    start.weight = start.sureness = 1
    live = 1
    for depth in range(style.depth):
        for place in range(live):
            parent = order[place]
            ways = routes[parent].onward
            while ways:
                action, child = lowest_one(ways), parent
                ways &= ways - 1
                if ways:
                    child = order[live]
                    boards[child], routes[child] = boards[parent], routes[parent]
                    live += 1
                route = routes[child]
                extend(route, boards[child], tables, distance, goals, style, action, wish)
                style.rounds += 1
                if (not route.onward or depth == style.depth - 1) and route.value > found[0].value:
                    found[0] = route
        live = _thin_out(beam, live, style.width)
        wish = NONE
