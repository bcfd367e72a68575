"""One-way lanes on which a snake can always finish a tour of the board (a cell tree).

The board is cut into 2×2 blocks, and traffic keeps to one side. Each cell then has two exits at most: round
its own block, or out into the next. The four cells at a corner where blocks meet are a junction, and all
the cells along the wall count as one junction. A move round enters a new junction; a move out, a new block.

    ↓ ← │ ↓ ←        the ways round; the ways out cross the lines
    → ↑ │ → ↑
    ────┼────
    ↓ ← │ ↓ ←
    → ↑ │ → ↑

The rule: never enter a block or junction that the body is in, except back through the door that the body
left by. The body then runs round a tree of blocks that cuts none off, so some tour of every cell contains
it. That tour's next move obeys the rule too, so a snake that keeps to it cannot die.
"""

import itertools
from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, Record, inline, kernel, layout
from ....engine.snake.board import NONE, WALL, ahead, heading, opposite, towards_head
from ....engine.snake.game import Snake

ROUND, OUT = 0, 1
LONG_AGO = -(1 << 20)

LANE = layout(
    exits=(np.int16, (2,)),  # the cells that ROUND and OUT lead to; OUT may be NONE
    regions=(np.int16, (2,)),  # its junction and its block: what ROUND and OUT enter on the way here
    partner=np.int16,  # the other cell with the same two exits
    comb=np.int16,  # the exit that a plain zigzag over the board takes
)
_WALL_JUNCTION = 0
_ROUND_STEPS = {(0, 0): (0, 1), (0, 1): (1, 0), (1, 1): (0, -1), (1, 0): (-1, 0)}  # by place in the block


class Footprints(NamedTuple):
    """When the head was last in each cell and each region. The tail's time is 0."""

    cells: Array
    regions: Array


def new_footprints(size: int) -> Footprints:
    return Footprints(np.zeros(size, np.int32), np.zeros(size + 1, np.int32))


def why_no_lanes(game: Snake) -> str:
    """What keeps this game from having lanes, as a clause, or nothing."""
    if game.players == 2:
        return "another snake shares the board"
    if game.options.levels:
        return "the levels have walls"
    if (game.tables["stages"][0]["cells"] == WALL).any():
        return "the maze has walls"
    return "both sides of the board are odd" if game.size % 2 else ""


def lay_lanes(game: Snake) -> Array:
    """Every way to lay the lanes, as LANEs by [layout, cell]. The layouts are mirror images."""
    if why_no_lanes(game):
        return np.zeros((0, game.size), LANE)
    grid = np.arange(game.size).reshape(game.height, game.width)
    if game.width % 2:
        grid = grid.T
    mirrors = [grid, grid[:, ::-1]]
    if len(grid) % 2:
        mirrors += [mirror[::-1] for mirror in mirrors]
    return np.stack([_lay(mirror) for mirror in mirrors])


def _lay(grid: Array) -> Array:
    """The lanes over a grid of cell numbers. An odd last row makes the blocks above it three cells tall."""
    lanes = np.zeros(grid.size, LANE)
    height, width = len(grid) // 2 * 2, grid.shape[1]
    for y, x in itertools.product(range(len(grid)), range(width)):
        across, down = _ROUND_STEPS[x % 2, y % 2]
        out_x, out_y = x - down, y + across
        if y == height:
            across, down = _ROUND_STEPS[x % 2, 1]
        elif (x % 2, y) == (0, height - 1) and len(grid) > height:
            across, down = 0, 1
        has_door = y < height and 0 <= out_x < width and 0 <= out_y < height
        is_inland = 0 < x < width - 1 and 0 < y < height - 1
        junction = (y + 1) // 2 * (width // 2) + (x + 1) // 2 if is_inland else _WALL_JUNCTION
        block = grid.size // 2 + min(y, height - 1) // 2 * (width // 2) + x // 2
        lanes[grid[y, x]] = (
            (grid[y + down, x + across], grid[out_y, out_x] if has_door else NONE),
            (junction, block),
            grid[out_y + down, out_x + across] if has_door else NONE,
            OUT if has_door and (out_y == y or x < 2) else ROUND,
        )
    return lanes


@inline
def may_take(lanes: Array, prints: Footprints, cell: int, way: int, tail_time: int, oldest: int) -> bool:
    """Whether the rule allows this exit. The tail's time is `tail_time` before the move, `oldest` after."""
    lane = lanes[cell]
    onward = lane.exits[way]
    if onward == NONE or prints.cells[onward] >= tail_time:
        return False
    if lane.partner == NONE or prints.cells[lane.partner] >= oldest:
        return True
    return bool(prints.regions[lanes[onward].regions[way]] < oldest)


@inline
def tread(lanes: Array, prints: Footprints, cell: int, time: int) -> None:
    prints.cells[cell] = time
    prints.regions[lanes[cell].regions[ROUND]] = time
    prints.regions[lanes[cell].regions[OUT]] = time


@kernel
def retrace(lanes: Array, prints: Footprints, seen: Record, tables: Record) -> bool:
    """Lay the body's footprints from the tail on, and say whether every step of it obeys the rule."""
    behind, last = ahead(seen, tables, 0, opposite(heading(seen, 0))), lanes[seen.head[0]]
    if last.exits[ROUND] == behind or last.exits[OUT] == behind:
        return False
    prints.cells[:] = LONG_AGO
    prints.regions[:] = LONG_AGO
    cell = seen.tail[0]
    tread(lanes, prints, cell, 0)
    for time in range(1, seen.length[0]):
        onward = towards_head(seen, tables, cell)
        way = OUT if lanes[cell].exits[OUT] == onward else ROUND
        if lanes[cell].exits[way] != onward or not may_take(lanes, prints, cell, way, 0, 0):
            return False
        cell = onward
        tread(lanes, prints, cell, time)
    return True


@kernel
def find_layout(layouts: Array, prints: Footprints, seen: Record, tables: Record) -> int:
    """The first layout whose rule the body obeys, with its footprints laid, or NONE."""
    for number in range(len(layouts)):
        if retrace(layouts[number], prints, seen, tables):
            return number
    return NONE


@kernel
def finish_tour(lanes: Array, prints: Footprints, head: int, tour: Array) -> None:
    """Write a tour of the board, tail first, that begins with the body whose footprints are laid."""
    for time in range(prints.cells[head] + 1, len(lanes)):
        way = lanes[head].comb
        head = lanes[head].exits[way if may_take(lanes, prints, head, way, 0, 0) else 1 - way]
        tread(lanes, prints, head, time)
    for cell in range(len(lanes)):
        tour[prints.cells[cell]] = cell
