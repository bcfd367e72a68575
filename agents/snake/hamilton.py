"""The agent that goes round and round one tour of the board."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.jit import Array, Record, implements, kernel, widen
from ...engine.snake.board import WALL, ahead, is_deadly, towards_head
from ...engine.snake.game import Snake
from ...engine.specs import Options
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .filling.escape import TIER, Pathfinder, new_pathfinder, weigh_safe_paths
from .filling.footprints import new_footprints, retrace, walls_differ, way_round
from .filling.lanes import lay_open_roads
from .safe_path import explain_safe_path

_SMALLEST_GAP = 12
"""A shortcut leaves this many cells before the tail, and a quarter of the length. Each fruit uses up one."""
_FAULTS = ("", "leaves the tour", "would run into its body", "crashes")
_NO_FAULT, _LEAVES_TOUR, _BLOCKED, _CRASHES = range(len(_FAULTS))


class HamiltonOptions(Options):
    shortcuts: bool = Field(
        False, description="Skip ahead along the tour while it is short enough to be safe"
    )


class _Tourist(NamedTuple):
    places: Array  # each cell's place on the tour; empty if there is no tour
    shortcuts: bool
    faults: Array  # by direction
    finder: Pathfinder


@kernel
def _clearance(places: Array, seen: Record, tables: Record, start: int) -> int:
    """How many fruit it could eat, touring from `start`, and not hit its body. Below 0 it hits it anyway."""
    size, cell = len(places), seen.tail[0]
    least = size
    for from_tail in range(seen.length[0]):
        least = min(least, (places[cell] - places[start]) % size - from_tail - tables.solid_tail)
        cell = towards_head(seen, tables, cell)
    return least


@kernel
def _weigh_tour(brain: _Tourist, seen: Record, tables: Record, legal: Array, values: Array) -> bool:
    """Rate each move by the way left to the fruit, and say whether any can keep to the tour."""
    places, size, length = brain.places, len(brain.places), seen.length[0]
    here = places[seen.head[0]]
    to_fruit = (places[seen.fruit] - here) % size
    can_tour = False
    for direction in range(4):
        target = widen(ahead(seen, tables, 0, direction))
        if not legal[direction] or is_deadly(seen, tables, target):
            brain.faults[direction], values[direction] = _CRASHES, -_CRASHES * TIER
            continue
        skip = (places[target] - here) % size
        if skip == 1:
            is_clear = _clearance(places, seen, tables, target) >= (target == seen.fruit and seen.free > 0)
            fault = _NO_FAULT if is_clear else _BLOCKED
        elif brain.shortcuts and skip <= to_fruit and 2 * length < size:
            is_clear = _clearance(places, seen, tables, target) >= _SMALLEST_GAP + length // 4
            fault = _NO_FAULT if is_clear else _LEAVES_TOUR
        else:
            fault = _LEAVES_TOUR
        brain.faults[direction] = fault
        values[direction] = -1 - (to_fruit - skip) % size - fault * TIER
        can_tour |= fault == _NO_FAULT
    return can_tour


@implements(weigh, _Tourist)
def _weigh(brain: _Tourist, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    brain.faults[:] = _CRASHES
    has_tour = len(brain.places) > 0 and tables.snakes == 1 and not walls_differ(brain.places, seen, tables)
    if not (has_tour and _weigh_tour(brain, seen, tables, legal, values)):
        weigh_safe_paths(brain.finder, seen, tables, player, legal, values)


def _tour_from_start(game: Snake) -> Array:
    """A zigzag over every cell that runs along the starting snake, or else leaves it the most clearance."""
    start, roads, tours = game.new_state(0), lay_open_roads(game.width, game.height), []
    for lanes in roads.layouts:
        prints, length = new_footprints(game.size), int(start["length"][0])
        if retrace(lanes, roads.places, prints, start, game.tables) == 0:
            return prints.trail[: way_round(lanes, prints, length)].astype(np.int64)
        tour = [0]
        while len(tour) < game.size:
            tour.append(int(lanes[tour[-1]]["exits"][lanes[tour[-1]]["zigzag"]]))
        tours.append(np.array(tour))

    def clearance(tour: Array) -> int:
        places = tour.argsort()
        return _clearance(places, start, game.tables, tour[(places[start["head"][0]] + 1) % game.size])

    return max(tours, key=clearance, default=np.zeros(0, np.int64))


class Hamilton(CompiledAgent):
    name = "hamilton"
    summary = "Follows one tour of the whole board (Hamiltonian cycle)"
    how = (
        "It goes round a fixed loop that visits every cell, so it finds each fruit and never meets its body. "
        "With shortcuts it skips part of the loop while it is short. Where there is no loop, it searches for "
        "a safe path instead."
    )
    options_type = HamiltonOptions
    game: Snake

    def __init__(self, game: Snake, options: HamiltonOptions) -> None:
        super().__init__(game, options)
        self._tour = _tour_from_start(game)

    def new_brain(self) -> _Tourist:
        faults = np.zeros(4, np.int64)
        return _Tourist(self._tour.argsort(), self.options.shortcuts, faults, new_pathfinder(self.game.size))

    def explain(
        self, brain: _Tourist, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        head = int(seen["head"][player])
        if _NO_FAULT not in brain.faults:
            because = self._why_no_tour(seen)
            return explain_safe_path(brain.finder, head, action, candidates, because)
        for candidate in candidates:
            fault = int(brain.faults[candidate.action])
            if fault != _CRASHES:
                moves = candidate.value + fault * TIER
                path = self._onward(self.game.tables["neighbours"][head, candidate.action])[: -int(moves)]
                candidate.terms = [Term("moves to the fruit along the tour", moves)]
                candidate.overlays = [Overlay("planned path", "path", [head, *path])]
            if fault:
                candidate.terms.append(Term(_FAULTS[fault], -fault * TIER))
        tour = self._onward(head)
        skipped = tour.index(self.game.tables["neighbours"][head, action]) - 1
        note = f"It takes a shortcut past {skipped} cells of its tour." if skipped else "It follows its tour."
        return Decision(
            action, candidates, "moves saved", note, overlays=[Overlay("tour", "path", [*tour, head])]
        )

    def _why_no_tour(self, seen: State) -> str:
        if self.game.players == 2:
            return "another snake shares the board"
        if WALL in seen["cells"][: self.game.size]:
            return "the board has walls"
        return (
            "both sides of the board are odd" if self.game.size % 2 else "its body is in the way of its tour"
        )

    def _onward(self, cell: int) -> list[int]:
        """The tour, starting from a cell."""
        return list(np.roll(self._tour, -int(np.argmax(self._tour == cell))).tolist())
