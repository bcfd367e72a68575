"""A route of Pac-Man's, played out move by move, and the points that it is worth."""

import numpy as np

from ...engine.bits import count_ones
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
    STOP,
    UNHARMED,
    content,
    exits,
    is_in_maze,
)
from ...engine.rules import OVER
from .forecast import play_round
from .prospects import dots_beside, nearest_goal, prey_in_reach
from .style import DEEPEST

TERMS = (
    "ghosts and fruit eaten",
    "prey brought within reach",
    "capsules used up",
    "moves without a dot",
    "nearing the next dot",
    "stretches of dots finished or split",
    "caught on this route",
    "risk of being cut off",
    "waiting and turning back",
    "hesitation",
)
EATEN, PREY, CAPSULES, IDLE, NEARING, STRETCHES, CAUGHT_ON_ROUTE, RISK, DITHERING, HESITATION = range(
    len(TERMS)
)

ROUTE = layout(
    terms=(np.float64, (len(TERMS),)),
    value=np.float64,  # their sum
    prey=np.float64,  # `prey_in_reach` at its end
    weight=np.float64,  # what its next move counts for,
    sureness=np.float64,  # and what the ghosts do then
    goal=np.int64,  # the nearest from its end, or NONE until that is needed
    onward=np.int64,  # a bit for each way that it may go on; none once it has ended
    moves=np.int64,
    cells=(np.int16, (DEEPEST,)),
)

# In moves.
_NEARING = 0.7  # given back for a step towards the nearest dot
_TURNING_BACK, _WAITING = 0.5, 3.0  # without these he would dither, and wait for luckier guesses
_ALARM_DISTANCE = 3

_DISCOUNT = 0.97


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


@inline
def _count_dots(route: Record, board: Record, tables: Record, style: Record, action: int, cell: int) -> None:
    """Before the move. Eating a dot with n others beside it makes n - 1 more stretches."""
    move = style.move * route.weight
    if content(board, cell) == DOT:
        _add(route, STRETCHES, move * style.stretch * style.patience * (1 - dots_beside(board, tables, cell)))
    elif content(board, cell) == FLOOR:
        _add(route, IDLE, -move)
    if action == STOP or action == opposite(board.heading):
        _add(route, DITHERING, -move * (_WAITING if action == STOP else _TURNING_BACK))


@inline
def _prizes(board: Record, tables: Record, gain: int, food: int) -> int:
    """The part of a round's gain that came from ghosts and fruit. The dots will all be eaten anyway."""
    if tables.arcade:
        return gain - arcade.DOT_POINTS * (food == DOT) - arcade.CAPSULE_POINTS * (food == CAPSULE)
    return classroom.GHOST_POINTS * count_ones(widen(board.touched))


@inline
def _capsules_lost(board: Record, tables: Record, food: int) -> int:
    """The one just eaten, or all that are left when the last dot ends the game."""
    lost = widen(food == CAPSULE)
    for cell in range(tables.size if board.fate == CLEARED and not tables.arcade else 0):
        lost += content(board, cell) == CAPSULE
    return lost


@inline
def _moves_nearer(route: Record, board: Record, distance: Array, goals: Array, was_at: int) -> int:
    """By how much his last step shortened the way to the nearest goal."""
    if route.goal == NONE:
        route.goal = nearest_goal(board, distance[was_at], goals)
    if route.goal == NONE:
        return 0
    gap = distance[was_at, route.goal]
    if distance[board.pacman, route.goal] > gap:
        route.goal = nearest_goal(board, distance[board.pacman], goals)
    return widen(gap - distance[board.pacman, route.goal])


@kernel
def extend(
    route: Record,
    board: Record,
    tables: Record,
    distance: Array,
    goals: Array,
    style: Record,
    action: int,
    wish: int,
) -> None:
    """Make one more move, and add what it brings to the route's terms."""
    was_at, score = widen(board.pacman), board.scores[0]
    cell = was_at if action == STOP else widen(tables.neighbours[was_at, action])
    food = content(board, cell)
    _count_dots(route, board, tables, style, action, cell)
    play_round(board, tables, distance, action, wish)
    route.cells[route.moves] = cell
    route.moves += 1
    has_ended = board.fate != UNHARMED or board.turn == OVER

    if style.hunts:
        prey = 0.0 if has_ended else prey_in_reach(board, tables, distance, style)
        _add(route, EATEN, route.sureness * _prizes(board, tables, board.scores[0] - score, food))
        _add(route, PREY, route.sureness * (prey - route.prey))
        _add(route, CAPSULES, -route.sureness * style.capsule * _capsules_lost(board, tables, food))
        route.prey = prey
    if board.fate == CAUGHT:
        _add(route, CAUGHT_ON_ROUTE, -route.sureness * style.capture)
    if has_ended:
        route.onward = 0
        return

    if food == FLOOR:
        nearer = _moves_nearer(route, board, distance, goals, was_at)
        _add(route, NEARING, route.weight * style.move * _NEARING * nearer)
    else:
        route.goal = NONE
    route.onward = (
        exits(board, cell) if action == STOP else _ways_onward(board, tables, distance, food != FLOOR)
    )
    route.weight *= _DISCOUNT
    route.sureness *= style.luck
