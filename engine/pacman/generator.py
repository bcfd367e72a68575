"""`maze=random`: a full-size maze for each seed.

Lanes on a lattice cut the left half into blocks, and neighbouring blocks join into pieces of wall. The
corridors are the borders between pieces, so none can be a dead end; no piece is large enough to surround
another, so all are connected. The right half is the mirror image.

    0 0 0 0 0      the first column, the top row and the bottom row are the outer wall,
    0 a a b b      which is a new piece after each tunnel;
    0 0 a c b      the last column straddles the middle
    1 1 d c c
"""

from ..bits import stack_words
from ..jit import Array, Record, inline, kernel, widen
from ..rng import random_below
from .board import CAPSULE, DOOR, DOT, FLOOR, MOST_GHOSTS, NONE, ORIGINAL_SHIFT, WALL
from .paths import finish_maze

WIDTH, HEIGHT = 28, 31

_MAZE_STREAM = 1
_TRIES = 60
_DULLNESS_BY_WAYS = 6, 0, 0, 1, 4  # out of a point where lanes cross
_ACROSS, _DOWN = 5, 11  # blocks
_BLOCKS = _ACROSS * _DOWN
_MIDDLE = WIDTH // 2 - 1
_HOUSE_LANE = 9  # the x of the lane beside the house
_HOUSE, _FIRST_FREE_PIECE = 3, 4  # the pieces before these are the outer wall
_FULL_DOT, _FULL_CAPSULE = DOT | DOT << ORIGINAL_SHIFT, CAPSULE | CAPSULE << ORIGINAL_SHIFT


@inline
def _between(state: Record, lowest: int, highest: int) -> int:
    return lowest + random_below(state.rng, _MAZE_STREAM, widen(highest - lowest + 1))


@inline
def _place_outer_wall(state: Record, pieces: Array) -> None:
    """With one or two tunnels, each between two blocks that jut in, and maybe a dent above or below."""
    has_two = _between(state, 0, 1)
    first = _between(state, 2, 3) if has_two else _between(state, 3, 6)
    second = _between(state, 6, 7) if has_two else first
    for row in range(_DOWN):
        outer = (row > first) + has_two * (row > second)
        reach = _ACROSS if row % (_DOWN - 1) == 0 else 1 + (0 <= row - first <= 1 or 0 <= row - second <= 1)
        for column in range(_ACROSS):
            pieces[row * _ACROSS + column] = outer if column < reach else NONE
    for row, edge in ((1, 0), (_DOWN - 2, _DOWN - 1)):
        if _between(state, 0, 1):
            pieces[row * _ACROSS + _between(state, 2 + has_two, 3)] = pieces[edge * _ACROSS]


@inline
def _grow_pieces(state: Record, pieces: Array) -> None:
    """From the middle outwards. A piece on the middle is doubled by the mirror, so it gets fewer blocks."""
    for column in range(_ACROSS - 1, 0, -1):
        for first in range(column, _BLOCKS, _ACROSS):
            if pieces[first] != NONE:
                continue
            pieces[first], block = _FIRST_FREE_PIECE + first, first
            wanted = 2 if column == _ACROSS - 1 else _between(state, 2, 3)
            for _ in range(12):
                beside = block + (-_ACROSS, 1, _ACROSS, -1)[_between(state, 0, 3)]
                if wanted and pieces[beside] == NONE:
                    pieces[beside] = pieces[first]
                    wanted -= 1
                if pieces[beside] == pieces[first]:
                    block = beside


@inline
def _dullness(pieces: Array) -> int:
    """Crossroads, slabs of wall and long straight corridors all make a maze plain to look at and to play."""
    total = 0
    for row in range(_DOWN - 1):
        for column in range(_ACROSS - 1):
            block = row * _ACROSS + column
            a, b, c, d = (
                pieces[block],
                pieces[block + 1],
                pieces[block + _ACROSS],
                pieces[block + _ACROSS + 1],
            )
            up, right, down, left = a != b, b != d, c != d, a != c
            ways = up + right + down + left
            total += _DULLNESS_BY_WAYS[ways] + 3 * (ways == 2 and up == down)
    return total


@inline
def _choose_pieces(state: Record, best: Array, house: int) -> None:
    """The liveliest of several tries within one outer wall."""
    outline, pieces, least = stack_words(_BLOCKS), stack_words(_BLOCKS), 1 << 30
    _place_outer_wall(state, outline)
    for row in range(house, house + 2):
        outline[row * _ACROSS + _ACROSS - 2] = outline[row * _ACROSS + _ACROSS - 1] = _HOUSE
    for _ in range(_TRIES):
        for block in range(_BLOCKS):
            pieces[block] = outline[block]
        _grow_pieces(state, pieces)
        dullness = _dullness(pieces)
        if dullness < least:
            least = dullness
            for block in range(_BLOCKS):
                best[block] = pieces[block]


@inline
def _paint(state: Record, x: int, y: int, code: int) -> None:
    state.cells[y * WIDTH + x] = state.cells[y * WIDTH + WIDTH - 1 - x] = code


@inline
def _paint_corridors(state: Record, pieces: Array, lanes_x: Array, lanes_y: Array) -> None:
    above = 0
    for y in range(HEIGHT):
        below, left = above + (y == lanes_y[above]), 0
        for x in range(_MIDDLE + 1):
            right = left + (x == lanes_x[left])
            piece = pieces[above * _ACROSS + left]
            is_border = is_by_house = False
            for row in range(above, below + 1):
                for column in range(left, right + 1):
                    is_border |= pieces[row * _ACROSS + column] != piece
                    is_by_house |= pieces[row * _ACROSS + column] == _HOUSE
            is_in_tunnel = x == 0 or (x < lanes_x[1] and state.cells[y * WIDTH] != WALL)
            _paint(state, x, y, (FLOOR if is_by_house or is_in_tunnel else _FULL_DOT) if is_border else WALL)
            left = right
        above = below


@inline
def _furnish_house(state: Record, top: int, bottom: int) -> None:
    """Between the lanes at these two heights."""
    for y in range(top + 2, bottom - 1):
        for x in range(_HOUSE_LANE + 2, _MIDDLE + 1):
            _paint(state, x, y, FLOOR)
    _paint(state, _MIDDLE, top + 1, DOOR | WALL)
    state.ghost_count = MOST_GHOSTS
    state.ghosts[0].home = top * WIDTH + _MIDDLE
    for number, x in enumerate((_MIDDLE + 1, _MIDDLE - 2, _MIDDLE + 3)):
        state.ghosts[number + 1].home = (top + 3) * WIDTH + x


@kernel
def generate_maze(state: Record, tables: Record) -> None:
    """Replace the state's maze with one drawn from its RNG."""
    lanes_x, lanes_y, pieces = stack_words(_ACROSS), stack_words(_DOWN), stack_words(_BLOCKS)
    for lane, x in enumerate((1, _between(state, 4, 6), _HOUSE_LANE, _MIDDLE - 1, NONE)):
        lanes_x[lane] = x
    house = _between(state, 4, 5)  # its upper row of blocks
    tall = (house + _between(state, 1, 7)) % 9 + 1  # the one row of blocks that is three cells high
    for lane in range(_DOWN):
        lanes_y[lane] = 1 + 3 * lane + (lane >= tall)

    _choose_pieces(state, pieces, house)
    _paint_corridors(state, pieces, lanes_x, lanes_y)
    _furnish_house(state, lanes_y[house - 1], lanes_y[house + 1])
    if not tables.arcade:
        _paint(state, _MIDDLE, lanes_y[house - 1] + 1, DOOR | FLOOR)
    for y in (3, HEIGHT - 4):
        _paint(state, 1, y, _FULL_CAPSULE)

    y = lanes_y[house + 2]
    while state.cells[y * WIDTH + _MIDDLE] == WALL:
        y += 1
    _paint(state, _MIDDLE, y, FLOOR)
    state.start = y * WIDTH + _MIDDLE
    finish_maze(state, tables)
