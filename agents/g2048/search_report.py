"""Reading a finished search: its tree, and the boards that a candidate's value rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...engine.g2048.rules import PLACER, SLIDER
from ...engine.jit import Array, Record, inline, kernel
from ...engine.rules import CHANCE
from ..decision import Branch
from .search import NONE, Graph, positions_below


@dataclass(frozen=True)
class Prospects:
    """Where a candidate leads if both sides go on as the search expects."""

    points: float
    """Expected on the way."""
    lost: float
    """The probability of getting stuck on the way."""
    boards: Array
    """The afterstates at which the search stopped."""
    probabilities: Array


@inline
def _take_slide(
    position: Record, direction: int, probability: float, probabilities: Array
) -> tuple[float, float]:
    """Pass a position's probability on to an afterstate. Returns the expected points, and the chance lost."""
    if direction == NONE:
        return 0.0, probability
    probabilities[position.afterstates[direction]] += probability
    return probability * position.points[direction], 0.0


@kernel
def _follow_best_play(
    afterstates: Array, positions: Array, first: Record, direction: int, opposed: bool, probabilities: Array
) -> tuple[float, float]:
    """Write the probability of each afterstate, given this first slide. Parents lie before their children."""
    points, lost = _take_slide(first, direction, 1.0, probabilities)
    for index in range(len(afterstates)):
        for below in positions_below(afterstates[index]):
            position = positions[below]
            if opposed and position.value != afterstates[index].value:
                continue
            probability = probabilities[index] * position.probability
            gained, stuck = _take_slide(position, position.best, probability, probabilities)
            points, lost = points + gained, lost + stuck
            if opposed:
                break
    return points, lost


@kernel
def _span_below(afterstate: Record) -> tuple[int, int]:
    below = positions_below(afterstate)
    return below.start, below.stop


@dataclass(frozen=True)
class SearchReport:
    graph: Graph
    player: int
    chosen: int
    opposed: bool

    @property
    def sign(self) -> int:
        """The graph's values are the slider's."""
        return 1 if self.player == SLIDER else -1

    def branches(self, path: Sequence[int]) -> list[Branch]:
        sliding = self.player == SLIDER
        node, banked = (self.graph.positions if sliding else self.graph.afterstates)[0], 0.0
        for action in path:
            options = self._slides(node) if sliding else self._placements(node)
            if action not in options:
                return []
            banked += self.graph.points_weight * int(node["points"][action]) if sliding else 0
            node, sliding = options[action], not sliding
        below = self._slide_branches(node, banked) if sliding else self._placement_branches(node, banked)
        # A tie at the root was settled by lot.
        return below if path else [replace(branch, best=branch.action == self.chosen) for branch in below]

    def prospects(self, action: int) -> Prospects:
        afterstates = self.graph.afterstates[: self.graph.extent[0]["afterstates"]]
        probabilities = np.zeros(len(afterstates))
        if self.player == SLIDER:
            position, direction = self.graph.positions[0], action
        else:
            position = self._placements(afterstates[0])[action]
            direction = int(position["best"])
        points, lost = _follow_best_play(
            afterstates, self.graph.positions, position, direction, self.opposed, probabilities
        )
        leaves = (probabilities > 0) & (afterstates["first_position"] == NONE)
        return Prospects(points, lost, afterstates["board"][leaves], probabilities[leaves])

    def _slides(self, position: Record) -> dict[int, Record]:
        indices = enumerate(position["afterstates"].tolist())
        return {direction: self.graph.afterstates[index] for direction, index in indices if index != NONE}

    def _placements(self, afterstate: Record) -> dict[int, Record]:
        positions = self.graph.positions[slice(*_span_below(afterstate))]
        return {int(position["placement"]): position for position in positions}

    def _expected(self, positions: list[Record]) -> Record:
        """The placer's best, or among chance's likeliest placements the one of most typical value."""
        if self.opposed:
            return min(positions, key=lambda position: position["value"])
        mean = sum(position["probability"] * position["value"] for position in positions)
        return min(positions, key=lambda position: (-position["probability"], abs(position["value"] - mean)))

    def _slide_branches(self, position: Record, banked: float) -> list[Branch]:
        branches = [
            Branch(
                SLIDER,
                direction,
                self.sign
                * float(banked + self.graph.points_weight * position["points"][direction] + below["value"]),
                best=bool(direction == position["best"]),
                expandable=bool(below["first_position"] != NONE),
            )
            for direction, below in self._slides(position).items()
        ]
        return sorted(branches, key=lambda branch: -self.sign * (branch.value or 0))

    def _placement_branches(self, afterstate: Record, banked: float) -> list[Branch]:
        positions = self._placements(afterstate)
        expected = self._expected(list(positions.values()))["placement"] if positions else NONE
        return [
            Branch(
                PLACER if self.opposed else CHANCE,
                placement,
                self.sign * float(banked + position["value"]),
                probability=None if self.opposed else float(position["probability"]),
                best=bool(placement == expected),
                expandable=bool(position["best"] != NONE),
            )
            for placement, position in positions.items()
        ]
