"""Tours that visit every cell of the floor once (Hamiltonian cycles).

A tour alternates between the colours of a chessboard, so a floor with more of one colour has none. It then
leaves out *spare* cells, each at one of its turns. A snake can go round that square by the spare or its twin:

    → ↓      ↓ .
    . →      → →
"""

import itertools
import random
from typing import NamedTuple

import numpy as np

from ....engine.grid import STEPS
from ....engine.jit import Array

Cell = tuple[int, int]
"""Row and column."""
Link = frozenset[Cell]

_ROUND_STEPS = {(0, 0): (1, 0), (1, 0): (0, 1), (1, 1): (-1, 0), (0, 1): (0, -1)}  # by place in the block
_TRIES, _NOISE = 4, 0.1


class Tour(NamedTuple):
    onward: dict[Cell, Cell]
    spares: dict[Cell, Cell]
    """For each cell that it leaves out, the one that it stands in for."""
    doors: int
    """Squares lie between its blocks where their top left corner's row plus column has this parity."""


def square_at(corner: Cell) -> list[Cell]:
    """Four cells, clockwise from the top left."""
    y, x = corner
    return [(y, x), (y, x + 1), (y + 1, x + 1), (y + 1, x)]


def zigzags(width: int, height: int) -> list[Tour]:
    """The mirror images of a plain zigzag over an open board. An odd number of cells has none."""
    if width * height % 2:
        return []
    grid = np.indices((height, width)).transpose(1, 2, 0)
    grid = grid.swapaxes(0, 1) if width % 2 else grid
    flips = [(1, 1), (1, -1), (-1, 1), (-1, -1)][: 4 if len(grid) % 2 else 2]
    return [_zigzag(grid[::down, ::across]) for down, across in flips]


def _zigzag(grid: Array) -> Tour:
    """Down the left side, and there and back along each pair of rows. It dips into an odd last row."""
    height, width = len(grid) // 2 * 2, grid.shape[1]
    onward = {}
    for y, x in itertools.product(range(len(grid)), range(width)):
        down, across = _ROUND_STEPS[y % 2 if y < height else 1, x % 2]
        out_y, out_x = y + across, x - down
        if (y, x % 2) == (height - 1, 0) and len(grid) > height:
            down, across = 1, 0
        if y < height and 0 <= out_x < width and 0 <= out_y < height and (out_y == y or x < 2):
            down, across = out_y - y, out_x - x
        onward[tuple(grid[y, x].tolist())] = tuple(grid[y + down, x + across].tolist())
    return Tour(onward, {}, int(grid[:2, :2].min(axis=(0, 1)).sum() + 1) % 2)


def find_tour(rows: tuple[str, ...], start: tuple[Cell, ...]) -> Tour | None:
    """A tour of the floor that runs along `start` and is mostly made of 2×2 blocks, if a few tries find one.

    Each try gives every cell two links, which makes loops, and then joins loops that run side by side.
    """
    floor = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}
    if not floor.issuperset(start):
        return None
    squares = [square for square in map(square_at, sorted(floor)) if floor.issuperset(square)]
    offsets = [(y % 2, x % 2) for (y, x), *_ in squares]
    offset = max(_ROUND_STEPS, key=offsets.count)
    blocks = [square for square, its_offset in zip(squares, offsets, strict=True) if its_offset == offset]
    doors = (sum(offset) + 1) % 2
    squares.sort(key=lambda square: sum(square[0]) % 2 != doors)
    for attempt in range(_TRIES):
        dice = random.Random(attempt)
        spares = _choose_spares(floor, squares, blocks, set(start), dice)
        fixed = {frozenset(pair) for pair in itertools.pairwise(start)}
        for (y, x), twin in spares.items():
            fixed |= {frozenset((twin, (y, twin[1]))), frozenset((twin, (twin[0], x)))}
        links = _cover_with_loops(floor - set(spares), fixed, blocks, dice, _NOISE * 4**attempt)
        if links and _join_loops(links, fixed, squares):
            return Tour(_follow(links, *start[:2]), spares, doors)
    return None


def _sides(square: list[Cell]) -> list[Link]:
    return [frozenset((square[corner - 1], square[corner])) for corner in range(4)]


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for across, down in STEPS]


def _choose_spares(
    floor: set[Cell],
    squares: list[list[Cell]],
    blocks: list[list[Cell]],
    taken: set[Cell],
    dice: random.Random,
) -> dict[Cell, Cell]:
    """Enough to even out the colours, if there is room. Corners come first, and cells in no block."""
    excess, in_blocks = sum(1 if sum(cell) % 2 else -1 for cell in floor), set().union(*blocks)
    options = [square[turn:] + square[:turn] for square in squares for turn in range(4) if excess]
    options = [square for square in options if sum(square[0]) % 2 == (excess > 0)]
    costs = {cell: len(floor.intersection(beside(cell))) + (cell in in_blocks) for cell, *_ in options}
    options.sort(key=lambda square: costs[square[0]] + dice.random())
    spares: dict[Cell, Cell] = {}
    for square in options:
        if len(spares) < abs(excess) and taken.isdisjoint(square):
            spares[square[0]] = square[2]
            taken.update(square)
    return spares


def _cover_with_loops(
    cells: set[Cell], fixed: set[Link], blocks: list[list[Cell]], dice: random.Random, noise: float
) -> set[Link] | None:
    """Two links for each cell, with as many sides of blocks as can be. The noise leaves one best answer.

    On a grid this linear program's answers are whole numbers.
    """
    from scipy.optimize import linprog  # slow to import, and open boards need none
    from scipy.sparse import coo_array

    number = {cell: place for place, cell in enumerate(sorted(cells))}
    pairs = [(cell, other) for cell in number for other in beside(cell) if other in cells and cell < other]
    links, wanted = list(map(frozenset, pairs)), {side for block in blocks for side in _sides(block)}
    ends = [number[cell] for pair in pairs for cell in pair], np.arange(2 * len(pairs)) // 2
    found = linprog(
        [noise * dice.random() - (link in wanted) for link in links],
        A_eq=coo_array((np.ones(2 * len(pairs)), ends), shape=(len(cells), len(pairs))),
        b_eq=np.full(len(cells), 2),
        bounds=[(link in fixed, 1) for link in links],
    )
    return set(itertools.compress(links, found.x > 0.5)) if found.success else None


def _join_loops(links: set[Link], fixed: set[Link], squares: list[list[Cell]]) -> bool:
    """Where two loops run along opposite sides of a square, use the other two. Says if one is left."""
    from scipy.cluster.hierarchy import DisjointSet

    loops = DisjointSet(set().union(*links))
    for link in links:
        loops.merge(*link)
    count = 0
    while count != loops.n_subsets > 1:
        count = loops.n_subsets
        for square in squares:
            sides = _sides(square)
            for parallel in (sides[::2], sides[1::2]):
                if links.issuperset(parallel) and fixed.isdisjoint(parallel) and loops.merge(*square[::2]):
                    links.symmetric_difference_update(sides)
    return bool(loops.n_subsets == 1)


def _follow(links: set[Link], first: Cell, second: Cell) -> dict[Cell, Cell]:
    onward = {first: second}
    while second not in onward:
        third = next(cell for cell in beside(second) if cell != first and frozenset((second, cell)) in links)
        onward[second], first, second = third, second, third
    return onward
