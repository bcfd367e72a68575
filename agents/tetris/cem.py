"""The `cem` learner: each generation's weight vectors play their games, and the best breed the next."""

import numpy as np
from pydantic import Field

from ...engine.game import Game
from ...engine.jit import Array
from ...engine.specs import Options
from ..learn.cross_entropy import Cloud
from .crew import Plan
from .training import WeightsLearner, features_option, pieces_option, splitting_option, start_option

_LENGTH = 40.0  # of the mean weight vector: about that of the published ones


class CemTraining(Options):
    features: str = features_option("nine")
    start: str = start_option("zero")
    population: int = Field(100, ge=4, le=10_000, description="Weight vectors in a generation")
    games: int = Field(1, ge=1, le=100, description="Games that each of them plays")
    pieces: int = pieces_option()
    splitting: int = splitting_option()
    elite: float = Field(0.2, ge=0.01, le=0.5, description="The share of a generation that breeds")
    spread: float = Field(5.0, ge=0.01, le=100, description="How far apart the first vectors' weights lie")
    noise: float = Field(0.2, ge=0.001, le=100, description="Spread that is added back in each generation")
    rate: float = Field(0.2, ge=0, le=1, description="How fast the spread follows that of the best")
    averaged: int = Field(
        10,
        ge=1,
        le=10_000,
        description="The saved weights are a running mean of this many generations",
    )


class CemLearner(WeightsLearner):
    name = "cem"
    summary = "Breeds weights by how long they survive (noisy cross-entropy method)"
    options_type = CemTraining
    options: CemTraining
    live = "rate", "noise", "elite"
    collapse = "the vectors no longer spread in every direction; raise the option noise"

    def __init__(self, game: Game, options: CemTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        mean = self.first_weights * _LENGTH / (np.linalg.norm(self.first_weights) or 1)
        self._cloud = Cloud(mean, options.spread**2 * np.eye(len(mean)))
        self._average: Array = mean.copy()
        self._generations = np.zeros(1, np.int64)

    @property
    def weights(self) -> Array:
        return self._average

    def readings(self) -> dict[str, float]:
        """`spread` is how far a drawn weight typically lies from the mean: its way of exploring."""
        spread = np.sqrt(np.diag(self._cloud.covariance).mean())
        return {"generation": int(self._generations[0]), "spread": float(spread)}

    def memory(self) -> dict[str, Array]:
        return vars(self._cloud) | {"average": self._average, "generations": self._generations}

    def plan(self) -> Plan[None]:
        cloud = self._cloud
        while True:
            options = self.options
            vectors = cloud.draw(options.population, self.rng)
            scores = yield from self.try_out(self.game, vectors, options.games)
            cloud.refit(vectors, scores, elite=options.elite, rate=options.rate, noise=options.noise)
            if np.linalg.norm(cloud.mean) > _LENGTH:
                cloud.rescale(_LENGTH)
            self._generations += 1
            # Early generations are soon outgrown, so the mean reaches back over a tenth of the run at most.
            reach = np.clip(self._generations / 10, 1, options.averaged)
            self._average += (cloud.mean - self._average) / reach
