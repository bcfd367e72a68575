"""One-way lanes, on which a snake can always find its way round to its tail (a cell tree).

The board is split into 2×2 blocks, and traffic keeps to one side. Each cell then has two exits at most: round
its own block, or out into the next. The four cells at a corner where blocks meet are a junction, and all
the cells along the wall count as one junction. A move round enters a new junction; a move out, a new block.

    ↓ ← │ ↓ ←        These are the ways round. The ways out cross the lines,
    → ↑ │ → ↑        so that each row and column runs one way.
    ────┼────
    ↓ ← │ ↓ ←        The two cells that lead to the same two exits are partners.
    → ↑ │ → ↑        A body that has taken one exit leaves the other to the partner.
"""

import itertools

import numpy as np

from ....engine.grid import STEPS
from ....engine.jit import Array, layout
from ....engine.snake.board import NONE

ROUND, OUT = 0, 1

LANE = layout(
    exits=(np.int16, (2,)),  # the cells that ROUND and OUT lead to; OUT may be NONE
    entries=(np.int16, (2,)),  # the cells that they come from
    regions=(np.int16, (2,)),  # its junction and its block: what ROUND and OUT enter on the way here
    partner=np.int16,
    zigzag=np.int16,  # the exit that a plain zigzag over the board takes
    beside=(np.int16, (4,)),  # NONE beyond the edge, even if the board wraps
)
_WALL_JUNCTION = 0
_ROUND_STEPS = {(0, 0): (0, 1), (0, 1): (1, 0), (1, 1): (0, -1), (1, 0): (-1, 0)}  # by place in the block


def lay_lanes(width: int, height: int) -> Array:
    """LANEs by [layout, cell]. The layouts are mirror images, and an odd number of cells has none."""
    grid = np.arange(width * height).reshape(height, width)
    if grid.size % 2:
        return np.zeros((0, grid.size), LANE)
    if width % 2:
        grid = grid.T
    mirrors = [grid, grid[:, ::-1]]
    if len(grid) % 2:
        mirrors += [mirror[::-1] for mirror in mirrors]
    return np.stack([_lay(mirror) for mirror in mirrors])


def _lay(grid: Array) -> Array:
    """The lanes over a grid of cell numbers. An odd last row makes the blocks above it three cells tall."""
    lanes = np.zeros(grid.size, LANE)
    height, width = len(grid) // 2 * 2, grid.shape[1]
    framed = np.pad(grid, 1, constant_values=NONE)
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
            (NONE, NONE),
            (junction, block),
            grid[out_y + down, out_x + across] if has_door else NONE,
            OUT if has_door and (out_y == y or x < 2) else ROUND,
            [framed[y + 1 + step_y, x + 1 + step_x] for step_x, step_y in STEPS],
        )
    for way in (ROUND, OUT):
        (cells,) = (lanes["exits"][:, way] != NONE).nonzero()
        lanes["entries"][lanes["exits"][cells, way], way] = cells
    return lanes
