"""The two baselines: no thought at all, and no thought for tomorrow."""

from typing import NamedTuple

import numpy as np

from ...engine import rules
from ...engine.game import State
from ...engine.jit import Array, Record, implements
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Term


class _Dice(NamedTuple):
    indifferent: bool


@implements(weigh, _Dice)
def _weigh_alike(
    brain: _Dice, seen: Record, tables: Record, player: int, legal: Array, values: Array
) -> None:
    values[:] = 0.0


class RandomAgent(CompiledAgent):
    name = "random"
    summary = "Plays any legal move"
    how = "It rolls a die. Every other agent is measured against this."

    def new_brain(self) -> _Dice:
        return _Dice(indifferent=True)

    def explain(
        self, brain: _Dice, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            candidate.probability = 1 / len(candidates)
        return Decision(action, candidates, "no preference", "Every legal move was equally likely.")


class _Greed(NamedTuple):
    trials: Array


@implements(weigh, _Greed)
def _weigh_points(
    brain: _Greed, seen: Record, tables: Record, player: int, legal: Array, values: Array
) -> None:
    for action in range(len(legal)):
        if legal[action]:
            brain.trials[0] = seen
            rules.apply(brain.trials[0], tables, player, action)
            values[action] = brain.trials[0].scores[player] - seen.scores[player]


class GreedyAgent(CompiledAgent):
    name = "greedy"
    summary = "Takes the most points on offer now (greedy)"
    how = "It tries each move, counts the points that it scores, and takes the most. Ties go by lot."

    def new_brain(self) -> _Greed:
        return _Greed(np.zeros(1, self.game.blank.dtype))

    def explain(
        self, brain: _Greed, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            candidate.terms = [Term("points from this move", candidate.value)]
        return Decision(
            action, candidates, "points now", "It looked no further than this move.", len(candidates)
        )
