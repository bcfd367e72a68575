"""Reading a finished search: its tree, and the boards that a candidate's value rests on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...engine.g2048.rules import PLACER, SLIDER
from ...engine.jit import Array, Record
from ...engine.rules import CHANCE
from ..decision import Branch
from .search import NONE, Graph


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
        points = lost = 0.0
        leaves: dict[int, float] = defaultdict(float)
        if self.player == SLIDER:
            slides = [(self.graph.positions[0], action, 1.0)]
        else:
            position = self._placements(self.graph.afterstates[0])[action]
            slides = [(position, int(position["best"]), 1.0)]
        while slides:
            reached: dict[int, float] = defaultdict(float)
            for position, direction, probability in slides:
                if direction == NONE:
                    lost += probability
                else:
                    points += probability * int(position["points"][direction])
                    reached[int(position["afterstates"][direction])] += probability
            slides = []
            for index, probability in reached.items():
                afterstate = self.graph.afterstates[index]
                positions = list(self._placements(afterstate).values())
                if not positions:
                    leaves[int(afterstate["board"])] += probability
                elif self.opposed:
                    positions = [self._expected(positions)]
                slides += [(p, int(p["best"]), probability * float(p["probability"])) for p in positions]
        return Prospects(points, lost, np.array(list(leaves), np.int64), np.array(list(leaves.values())))

    def _slides(self, position: Record) -> dict[int, Record]:
        indices = enumerate(position["afterstates"].tolist())
        return {direction: self.graph.afterstates[index] for direction, index in indices if index != NONE}

    def _placements(self, afterstate: Record) -> dict[int, Record]:
        first, board = int(afterstate["first_position"]), int(afterstate["board"])
        count = 0 if first == NONE else 2 * sum(board >> 4 * cell & 0xF == 0 for cell in range(16))
        return {
            int(position["placement"]): position for position in self.graph.positions[first : first + count]
        }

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
        return sorted(branches, key=lambda branch: -self.sign * branch.value)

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
