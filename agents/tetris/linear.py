"""The agents that rate each placement by a weighted sum of features, and take the best."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from pydantic import Field, create_model

from ...engine.game import Game, State
from ...engine.specs import Options
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision
from .brain import Brain, new_brain
from .features import FEATURES
from .judge import new_judge
from .published import BCTS, DELLACHERIE
from .terms import placement_terms

WEIGHT_LIMIT = 100.0


def with_feature_weights(base: type[Options]) -> type[Options]:
    """These options, and one for each feature's weight. Left out, it is the agent's own."""
    fields: dict[str, Any] = {
        name: (float | None, Field(None, ge=-WEIGHT_LIMIT, le=WEIGHT_LIMIT, description=function.__doc__))
        for name, function in FEATURES.items()
    }
    return create_model(base.__name__, __base__=base, **fields)


class LinearAgent(CompiledAgent):
    options_type = with_feature_weights(Options)

    def __init__(self, game: Game, options: Any) -> None:
        super().__init__(game, options)
        self.weights = {**self.own_weights(), **options.model_dump(include=set(FEATURES), exclude_none=True)}

    @abstractmethod
    def own_weights(self) -> Mapping[str, float]: ...

    def new_brain(self) -> Brain:
        return new_brain(new_judge(self.weights, self.game.blank), self.game.blank)

    def explain(
        self, brain: Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        actions = [candidate.action for candidate in candidates]
        terms = placement_terms(brain.linear_judge, seen, self.game.tables, actions)
        for candidate, own in zip(candidates, terms, strict=True):
            candidate.terms = own
        note = "It rated the board that each placement leaves, and looked no further."
        return Decision(action, candidates, "board rating", note, len(candidates))


class Dellacherie(LinearAgent):
    name = "dellacherie"
    summary = "Keeps the stack low and smooth, by six hand-set weights (linear evaluation)"
    how = (
        "It tries every placement and measures six things about the board, such as holes and wells. It "
        "multiplies each by a weight that Pierre Dellacherie set by hand, and takes the highest sum."
    )

    def own_weights(self) -> Mapping[str, float]:
        return DELLACHERIE


class Bcts(LinearAgent):
    name = "bcts"
    summary = "Rates each placement by eight published weights (linear evaluation)"
    how = (
        "It adds two measures of buried holes to Dellacherie's six. Thiery and Scherrer found its weights "
        "by the cross-entropy method."
    )

    def own_weights(self) -> Mapping[str, float]:
        return BCTS
