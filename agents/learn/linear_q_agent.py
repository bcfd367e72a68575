"""The agent that plays learned feature weights: it takes the move whose weighted features add up highest."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.game import State
from ...engine.jit import Array, Record, implements
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Term
from .linear_q import new_linear_q
from .linear_q_updates import LinearQ, value_moves


@implements(weigh, LinearQ)
def _weigh(q: LinearQ, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    value_moves(q, seen, tables, player, legal, values)


class LinearQAgent(CompiledAgent):
    name = "approx-q"
    weights: Mapping[str, float]
    """By name, in the order of the senses' features."""

    @abstractmethod
    def new_senses(self) -> Any: ...

    @abstractmethod
    def cells(self, senses: Any, seen: State, player: int, action: int) -> Mapping[str, Sequence[int]]:
        """What on the board a move's features are about, by their names."""

    def new_brain(self) -> LinearQ:
        return new_linear_q(self.game, self.new_senses(), list(self.weights.values()))

    def explain(
        self, brain: LinearQ, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            cells = self.cells(brain.senses, seen, player, candidate.action)
            parts = zip(self.weights.items(), brain.features[candidate.action].tolist(), strict=True)
            candidate.terms = [
                Term(name, feature * weight, feature, weight, tuple(cells.get(name, ())) if feature else ())
                for (name, weight), feature in parts
            ]
        note = "It described each move by a few features, and multiplied them by the weights that it learned."
        return Decision(action, candidates, "expected reward (Q-value)", note, len(candidates))
