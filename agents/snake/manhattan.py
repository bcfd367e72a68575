"""The reflex agent: step towards the fruit, unless that step is deadly."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.grid import DIRECTIONS
from ...engine.jit import Array, Record, implements
from ...engine.snake.board import NONE, OUTSIDE, ahead, distance, is_deadly
from ...engine.specs import Options
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Term

_FEATURES = {"distance": "steps to the fruit", "death": "dies at once"}  # by the option that weighs each
_DISTANCE, _DEATH = range(len(_FEATURES))


class _Reflex(NamedTuple):
    weights: Array
    features: Array
    """Directions × features."""


@implements(weigh, _Reflex)
def _weigh(brain: _Reflex, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    for direction in range(len(DIRECTIONS)):
        cell, features = ahead(seen, tables, player, direction), brain.features[direction]
        if seen.fruit == NONE:
            features[_DISTANCE] = 0
        elif cell == OUTSIDE:
            features[_DISTANCE] = distance(tables, seen.head[player], seen.fruit) + 1
        else:
            features[_DISTANCE] = distance(tables, cell, seen.fruit)
        features[_DEATH] = is_deadly(seen, tables, cell)
        values[direction] = 0.0
        for feature in range(len(features)):
            values[direction] += features[feature] * brain.weights[feature]


class ManhattanOptions(Options):
    distance: float = Field(-1, ge=-100, le=100, description="The weight of each step left to the fruit")
    death: float = Field(-100, ge=-1000, le=1000, description="The weight of a move into a wall or a snake")


class Manhattan(CompiledAgent):
    name = "manhattan"
    summary = "Heads straight for the fruit, and swerves at the last moment (reflex agent)"
    how = (
        "For each move it counts the rows and columns left to the fruit, as if nothing were in the way: the "
        "Manhattan distance. It takes the nearest cell that is not deadly, so it walks into any trap."
    )
    options_type = ManhattanOptions

    def new_brain(self) -> _Reflex:
        weights = np.array([getattr(self.options, option) for option in _FEATURES])
        return _Reflex(weights, np.zeros((len(DIRECTIONS), len(_FEATURES))))

    def explain(
        self, brain: _Reflex, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            parts = zip(
                _FEATURES, brain.features[candidate.action].tolist(), brain.weights.tolist(), strict=True
            )
            candidate.terms = [
                Term(_FEATURES[option], feature * weight, feature, weight, option=option)
                for option, feature, weight in parts
            ]
        note = "It rated the cell that each move leads to, and looked no further."
        return Decision(action, candidates, "rating", note, len(candidates))
