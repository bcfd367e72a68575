"""Approximate Q-learning for Pac-Man: the learner, and the agent that plays its weights."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.specs import Options
from ..learn.linear_q import LinearQLearner, LinearQTraining, read_weights
from ..learn.linear_q_agent import LinearQAgent
from ..weights_file import content_hash, find_weights_file, weights_option
from .features import FEATURES, Senses, feature_cells, new_senses

FeatureSet = Literal["hunter", "course"]


class ApproxQTraining(LinearQTraining):
    features: FeatureSet = Field(
        "hunter",
        description="Twelve that know of traps and scared ghosts, or the four of the Berkeley course",
    )
    death: float = Field(
        -1500, ge=-1e6, le=1e6, description="Added to the points of a move that loses a life"
    )
    waste: float = Field(
        -100, ge=-1e6, le=1e6, description="For the hunter: added to those of a capsule that does not pay"
    )
    optimism: float = Field(
        200,
        ge=0,
        le=1e6,
        description="For the hunter: where its weights start. From 0, it may never learn that hunting pays",
    )


class ApproxQLearner(LinearQLearner):
    summary = "Learns how much each feature of a move matters, by trial and error (approximate Q-learning)"
    options_type = ApproxQTraining
    options: ApproxQTraining

    @property
    def feature_names(self) -> Sequence[str]:
        return FEATURES[self.options.features]

    @property
    def first_weight(self) -> float:
        return self.options.optimism if self.options.features == "hunter" else 0.0

    def new_senses(self) -> Senses:
        return new_senses(self.game, self.options.features, self.options.death, self.options.waste)


class ApproxQOptions(Options):
    weights: str = weights_option("approx-q")
    features: FeatureSet | None = Field(None, description="Which features. Left out, those of its weights")


class ApproxQ(LinearQAgent):
    summary = "Weighs a few features of each move, as trial and error taught it (approximate Q-learning)"
    how = (
        "It describes a move by a dozen numbers, such as how close it leaves a dot, a scared ghost or a "
        "trap. Training found a weight for each, and since they mean the same everywhere, it plays mazes "
        "that it has never seen. With the course's four features, it flees even from scared ghosts."
    )
    options_type = ApproxQOptions

    def __init__(self, game: Game, options: ApproxQOptions) -> None:
        super().__init__(game, options)
        name = "course" if (options.weights, options.features) == ("default", "course") else options.weights
        path = find_weights_file(game.name, self.name, name)
        learned, self._hash = read_weights(path, game)[0], content_hash(path)
        fitting = [key for key, names in FEATURES.items() if set(names) == set(learned)]
        if not fitting or options.features not in (None, *fitting):
            held = f"the {fitting[0]} features" if fitting else "features that Qcade does not have"
            raise InputError(f"weights={name} was learned with {held}")
        self.features = fitting[0]
        self.weights = {feature: learned[feature] for feature in FEATURES[self.features]}

    @property
    def content_hash(self) -> str:
        return self._hash

    def new_senses(self) -> Senses:
        return new_senses(self.game, self.features)

    def cells(self, senses: Senses, seen: State, player: int, action: int) -> Mapping[str, Sequence[int]]:
        return feature_cells(senses, seen, self.game.tables, player, action)
