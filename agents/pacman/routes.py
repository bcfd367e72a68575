"""A beam search over Pac-Man's routes: they fork at junctions, and only the best few go on."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import count_ones, lowest_one
from ...engine.grid import opposite
from ...engine.jit import Array, Record, inline, kernel, layout, widen
from ...engine.pacman import arcade, classroom
from ...engine.pacman.board import (
    CAPSULE,
    CAUGHT,
    CLEARED,
    DOT,
    FLOOR,
    NONE,
    STATE,
    STOP,
    UNHARMED,
    content,
    exits,
    is_in_maze,
)
from ...engine.rules import OVER
from .forecast import play_round
from .prospects import dots_beside, nearest_goal, prey_in_reach

DEEPEST = 64
TERMS = (
    "ghosts and fruit eaten",
    "prey brought within reach",
    "capsules used up",
    "moves without a dot",
    "nearing the next dot",
    "stretches of dots finished or split",
    "caught on this route",
    "risk of being cut off",
    "turning back",
    "hesitation",
)
EATEN, PREY, CAPSULES, IDLE, NEARING, STRETCHES, CAUGHT_ON_ROUTE, RISK, TURNING_BACK, HESITATION = range(
    len(TERMS)
)

ROUTE = layout(
    terms=(np.float64, (len(TERMS),)),
    value=np.float64,  # their sum
    prey=np.float64,  # `prey_in_reach` at its end
    goal=np.int64,  # the nearest from its end
    onward=np.int64,  # a bit for each way that it may go on; none once it has ended
    moves=np.int64,
    cells=(np.int16, (DEEPEST,)),
)

STYLE = layout(
    depth=np.int64,
    width=np.int64,
    hunts=np.bool_,
    move=np.float64,  # points that a move is worth
    life=np.float64,
    discount=np.float64,
    nearing=np.float64,
    stretch=np.float64,
    turning=np.float64,
    trust=np.float64,
    detour=np.float64,
    doubt=np.float64,
    greed=np.float64,
    share=np.float64,
    caution=np.float64,
    fading=np.float64,
    foresight=np.int64,
    guessed=np.float64,
    hesitation=np.int64,
    # Set for each decision.
    capsule=np.float64,
    patience=np.float64,
    goal_count=np.int64,
    rounds=np.int64,
)
_ALARM_DISTANCE = 3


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
def _ways_onward(board: Record, tables: Record, distance: Array, has_eaten: bool) -> int:
    """He turns back only with a reason: his dots ran out, a ghost is close, or he may rather not eat."""
    here, back = widen(board.pacman), 1 << opposite(board.heading)
    ways = exits(board, here)
    has_reason = has_eaten and not dots_beside(board, tables, here)
    for way in range(4):
        food = content(board, tables.neighbours[here, way])
        has_reason |= food == CAPSULE or (food == DOT and board.left == 1)
    for number in range(board.ghost_count):
        ghost = board.ghosts[number]
        has_reason |= is_in_maze(ghost) and distance[here, ghost.cell] <= _ALARM_DISTANCE
    return ways if has_reason or board.touched or ways == back else ways & ~back


@inline
def _add(route: Record, term: int, points: float) -> None:
    route.terms[term] += points
    route.value += points


@kernel
def _extend(
    route: Record,
    board: Record,
    tables: Record,
    distance: Array,
    goals: Array,
    style: Record,
    action: int,
    wish: int,
    weight: float,
) -> None:
    """Make one more move, and add what it brings, times `weight`, to the route's terms."""
    was_at, score = widen(board.pacman), board.scores[0]
    cell = was_at if action == STOP else widen(tables.neighbours[was_at, action])
    food, move = content(board, cell), weight * style.move
    if food == DOT:
        _add(route, STRETCHES, move * style.stretch * style.patience * (1 - dots_beside(board, tables, cell)))
    elif food == CAPSULE:
        _add(route, CAPSULES, -weight * style.capsule)
    else:
        _add(route, IDLE, -move)

    play_round(board, tables, distance, action, wish)
    style.rounds += 1
    route.cells[route.moves] = cell
    route.moves += 1
    has_ended = board.fate != UNHARMED or board.turn == OVER

    if style.hunts:
        if tables.arcade:
            for_food = arcade.DOT_POINTS * (food == DOT) + arcade.CAPSULE_POINTS * (food == CAPSULE)
            _add(route, EATEN, weight * (board.scores[0] - score - for_food))
        else:
            _add(route, EATEN, weight * classroom.GHOST_POINTS * count_ones(widen(board.touched)))
        prey = 0.0 if has_ended else prey_in_reach(board, tables, distance, style)
        _add(route, PREY, weight * (prey - route.prey))
        route.prey = prey
    if board.fate == CAUGHT:
        _add(route, CAUGHT_ON_ROUTE, -weight * style.life * style.guessed)
    elif board.fate == CLEARED and not tables.arcade:
        for other in range(tables.size):
            _add(route, CAPSULES, -weight * style.capsule * (content(board, other) == CAPSULE))
    if has_ended:
        route.onward = 0
        return

    route.onward = (
        exits(board, cell) if action == STOP else _ways_onward(board, tables, distance, food != FLOOR)
    )
    if food != FLOOR:
        route.goal = NONE  # found only when a move needs it
        return
    if route.goal == NONE:
        board.pacman = was_at
        route.goal = nearest_goal(board, distance, goals)
        board.pacman = cell
    if route.goal != NONE:
        gap = distance[was_at, route.goal]
        if distance[cell, route.goal] > gap:
            route.goal = nearest_goal(board, distance, goals)
        _add(route, NEARING, move * style.nearing * (gap - distance[cell, route.goal]))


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
    live, weight = 1, 1.0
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
                _extend(route, boards[child], tables, distance, goals, style, action, wish, weight)
                if (not route.onward or depth == style.depth - 1) and route.value > found[0].value:
                    found[0] = route
        live = _thin_out(beam, live, style.width)
        weight, wish = weight * style.discount, NONE
