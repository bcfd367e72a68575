"""One-way lanes, on which a snake can always find its way round to its tail (a cell tree).

An open board is split into 2×2 blocks, and traffic keeps to one side. Each cell then has two exits at most:
round its own block, or out into the next. The four cells at a corner where blocks meet are a junction, and
all the cells along the wall count as one. A move round enters a new junction; a move out, a new block.

    ↓ ← │ ↓ ←        These are the ways round. The ways out cross the lines,
    → ↑ │ → ↑        so that each row and column runs one way.
    ────┼────
    ↓ ← │ ↓ ←        The two cells that lead to the same two exits are partners.
    → ↑ │ → ↑        A body that has taken one exit leaves the other to the partner.

Any tour of the floor gives such lanes, with blocks of other shapes. Where it runs both ways along two sides
of a square, the other two sides are the partners' second exits.
"""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, layout
from ....engine.snake.board import NONE, OUTSIDE
from .tours import Cell, Tour, beside, find_tour, square_at, zigzags

ROUND, OUT = 0, 1

LANE = layout(
    exits=(np.int16, (2,)),  # the places that ROUND and OUT lead to; OUT may be NONE
    entries=(np.int16, (2,)),  # the places that they come from
    regions=(np.int16, (2,)),  # its junction and its block: what ROUND and OUT enter on the way here
    partner=np.int16,
    zigzag=np.int16,  # the exit that the tour takes
    beside=(np.int16, (4,)),  # NONE at a wall or beyond the edge, even if the board wraps
)


class Roads(NamedTuple):
    """Lanes number the cells of their tour as places. On an open board with a tour, these are the same."""

    layouts: Array
    """LANEs by [layout, place]. There may be no layout."""
    places: Array
    """By cell: NONE for a wall. A spare cell has the place of the cell that it stands in for."""
    cells: Array
    """By place."""

    @property
    def spares(self) -> int:
        return int(np.count_nonzero(self.places != NONE)) - len(self.cells)


def lay_open_roads(width: int, height: int) -> Roads:
    """The layouts are mirror images, and an odd number of cells has none."""
    return _lay_roads(zigzags(width, height), width, height)


@functools.lru_cache(maxsize=16)
def lay_maze_roads(rows: tuple[str, ...], start: tuple[Cell, ...]) -> Roads:
    """One layout, which runs along the cells of `start` in order, or none if no tour is found."""
    tour = find_tour(rows, start)
    return _lay_roads([tour] if tour else [], len(rows[0]), len(rows))


def _lay_roads(tours: list[Tour], width: int, height: int) -> Roads:
    order = sorted(tours[0].onward) if tours else list(itertools.product(range(height), range(width)))
    place_of = {cell: place for place, cell in enumerate(order)}
    layouts = np.array([_lay(tour, place_of) for tour in tours], LANE).reshape(-1, len(order))
    place_of |= {spare: place_of[twin] for tour in tours for spare, twin in tour.spares.items()}
    places = np.full(OUTSIDE + 1, NONE, np.int16)
    places[[y * width + x for y, x in place_of]] = list(place_of.values())
    return Roads(layouts, places, np.array([y * width + x for y, x in order], np.int16))


def _lay(tour: Tour, place_of: dict[Cell, int]) -> Array:
    lanes = np.zeros(len(place_of), LANE)
    lanes["exits"] = [(place_of[tour.onward[cell]], NONE) for cell in place_of]
    lanes["beside"] = [[place_of.get(other, NONE) for other in beside(cell)] for cell in place_of]
    lanes["entries"], lanes["partner"] = NONE, NONE
    for pair, way in _crossings(tour):
        for cell, partner in itertools.permutations(pair):
            lane = lanes[place_of[cell]]
            lane["exits"][[way, 1 - way]] = place_of[tour.onward[cell]], place_of[tour.onward[partner]]
            lane["partner"], lane["zigzag"] = place_of[partner], way
    exits = lanes["exits"]
    for way in (ROUND, OUT):
        (places,) = (exits[:, way] != NONE).nonzero()
        lanes["entries"][exits[places, way], way] = places
    junctions = _number_loops(np.where(exits[:, OUT] == NONE, exits[:, ROUND], exits[:, OUT]))
    lanes["regions"] = np.column_stack([junctions, _number_loops(exits[:, ROUND]) + junctions.max() + 1])
    return lanes


def _crossings(tour: Tour) -> list[tuple[tuple[Cell, Cell], int]]:
    """Pairs of partners, each with the exit that the tour takes: OUT if their square is inside it.

    No two of the squares share a side.
    """
    found: dict[Cell, tuple[tuple[Cell, Cell], int]] = {}
    runs_clockwise = sum(x * next_y - y * next_x for (y, x), (next_y, next_x) in tour.onward.items()) > 0
    for y, x in sorted(tour.onward, key=lambda corner: (sum(corner) % 2 != tour.doors, corner)):
        square = square_at((y, x))
        is_crowded = any(corner in found for corner in beside((y, x)))
        leaving = [cell for cell in square if tour.onward.get(cell) in square]
        if is_crowded or len(leaving) != 2:
            continue
        one, other = leaving
        ends = {one, other, tour.onward[one], tour.onward[other]}
        if len(ends) == 4 and ends.isdisjoint(tour.spares.values()):
            is_clockwise = tour.onward[one] == square[(square.index(one) + 1) % 4]
            found[y, x] = (one, other), OUT if is_clockwise == runs_clockwise else ROUND
    return list(found.values())


def _number_loops(onward: Array) -> Array:
    """For each place, the number of the loop that it is on."""
    loops, count = [NONE] * len(onward), 0
    for start in range(len(onward)):
        place, is_new = start, loops[start] == NONE
        while loops[place] == NONE:
            loops[place], place = count, onward[place]
        count += is_new
    return np.array(loops)
