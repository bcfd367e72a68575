"""Where a ghost wants to go, and how fast.

These take a ghost's record beside its number, so that an agent can also ask about one that it only imagines.
"""

from ..bits import count_ones, lowest_one
from ..grid import DOWN, LEFT, RIGHT, STEPS, UP
from ..jit import Record, inline, kernel
from .board import (
    ARCADE_GHOSTS,
    CELL,
    DIRECTIONAL_GHOSTS,
    NONE,
    RANDOM_GHOSTS,
    WALL,
    content,
    level,
)
from .movement import junction, ways_on

MOVES_PER_SECOND = 8
"""At the default speed. Times are kept in moves, so that a slower game is the same game."""
PHASE_ENDS = tuple(MOVES_PER_SECOND * seconds for seconds in (7, 27, 34, 54, 59, 79, 84))
"""Scatter, chase, scatter and so on, and then chase for good."""
DIRECTED_TENTHS = 8

_TIE_ORDER = UP, LEFT, DOWN, RIGHT
_TUNNEL_CELLS = 3
_SHY_DISTANCE = 8


@inline
def is_steered(tables: Record, number: int) -> bool:
    return bool(tables.players == 2 and number == 0)


@inline
def is_scattering(state: Record) -> bool:
    phases_over = 0
    for end in PHASE_ENDS:
        phases_over += state.phase_clock >= end
    return phases_over % 2 == 0


@inline
def _is_in_tunnel(state: Record, tables: Record, cell: int) -> bool:
    x = tables.x[cell]
    if _TUNNEL_CELLS <= x < tables.width - _TUNNEL_CELLS:
        return False
    return content(state, cell - x) != WALL and content(state, cell - x + tables.width - 1) != WALL


@inline
def speed_of(state: Record, tables: Record, ghost: Record, number: int) -> int:
    """In sixteenths of a cell a move. Pac-Man's is a whole cell."""
    if ghost.scared:
        return CELL // 2
    if not tables.arcade or is_steered(tables, number):
        return CELL
    if _is_in_tunnel(state, tables, ghost.cell):
        return CELL // 2
    return CELL - (level(state, tables) < 2) - (level(state, tables) < 5)


@inline
def target(state: Record, tables: Record, number: int, at: int) -> tuple[int, int]:
    """The x and y that an arcade ghost at this cell heads for. It may be in a wall, or off the board."""
    x, y = int(tables.x[state.pacman]), int(tables.y[state.pacman])
    is_near = (tables.x[at] - x) ** 2 + (tables.y[at] - y) ** 2 < _SHY_DISTANCE**2
    if is_scattering(state) or (number == 3 and is_near):
        return (tables.width - 1) * (1 - number % 2), (tables.height - 1) * (number // 2)
    across, down = STEPS[state.heading]
    if number == 1:
        return x + 4 * across, y + 4 * down
    leader = state.ghosts[0].cell
    if number == 2 and leader != NONE:
        return 2 * (x + 2 * across) - tables.x[leader], 2 * (y + 2 * down) - tables.y[leader]
    return x, y


@inline
def _nearest_to_target(state: Record, tables: Record, number: int, at: int, ways: int) -> int:
    x, y = target(state, tables, number, at)
    best, least = NONE, 1 << 30
    for direction in _TIE_ORDER:
        across, down = STEPS[direction]
        squared = (tables.x[at] + across - x) ** 2 + (tables.y[at] + down - y) ** 2
        if ways >> direction & 1 and squared < least:
            best, least = direction, squared
    return 1 << best


@inline
def _directed(state: Record, tables: Record, at: int, ways: int, flees: bool) -> int:
    """The moves that end nearest to Pac-Man, or farthest. Each either closes the gap or widens it."""
    x, y = tables.x[state.pacman] - tables.x[at], tables.y[state.pacman] - tables.y[at]
    closer = (y < 0) << UP | (x > 0) << RIGHT | (y > 0) << DOWN | (x < 0) << LEFT
    wanted: int = ways & (~closer if flees else closer)
    return wanted or ways


@inline
def choices(state: Record, tables: Record, ghost: Record, number: int) -> tuple[int, int, int]:
    """The directions that a ghost may take and those that it prefers, as bits, and its preference in tenths.

    That much of its probability is shared among the preferred, and the rest among all.
    """
    at = junction(ghost, tables, speed_of(state, tables, ghost, number))
    ways = ways_on(state, ghost, at)
    if tables.behaviour == RANDOM_GHOSTS or ways & (ways - 1) == 0:
        return ways, ways, 0
    if tables.behaviour == ARCADE_GHOSTS and not ghost.scared:
        way = _nearest_to_target(state, tables, number, at, ways)
        return way, way, 0
    if tables.behaviour == DIRECTIONAL_GHOSTS:
        return ways, _directed(state, tables, at, ways, ghost.scared > 0), DIRECTED_TENTHS
    return ways, ways, 0


@inline
def probability(ways: int, preferred: int, tenths: int, direction: int) -> float:
    share = tenths / 10
    return share * (preferred >> direction & 1) / count_ones(preferred) + (1 - share) * (
        ways >> direction & 1
    ) / count_ones(ways)


@inline
def steered_way(state: Record, tables: Record, wish: int) -> int:
    """A steered ghost takes the way wished for if it may, else keeps straight on, else rounds the bend."""
    ghost = state.ghosts[0]
    ways = ways_on(state, ghost, junction(ghost, tables, speed_of(state, tables, ghost, 0)))
    if ways >> wish & 1:
        return wish
    return int(ghost.heading) if ways >> ghost.heading & 1 else lowest_one(ways)


@kernel
def outlook(state: Record, tables: Record, number: int) -> tuple[int, bool, bool, int, int]:
    """For people to see: a ghost's speed, whether it is steered, whether all scatter, and its target."""
    ghost = state.ghosts[number]
    x, y = target(state, tables, number, ghost.cell)
    return speed_of(state, tables, ghost, number), is_steered(tables, number), is_scattering(state), x, y
