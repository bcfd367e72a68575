"""The approximate Q-learner, for any game that gives it features: its settings, its schedule and its file."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.specs import Options
from ..compiled import most_actions
from ..weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from .learner import DivergedError
from .linear_q_updates import Lesson, LinearQ, practise
from .trial_and_error import PLAYER, QLearner

_STEPS = "moves learned from"
_DIVERGED = 1e15


class LinearQTraining(Options):
    rate: float = Field(0.02, ge=1e-6, le=1, description="α: how far each error shifts the weights, at first")
    settling: int = Field(
        100_000, ge=0, le=10**12, description="After n times this many moves α is rate / (1 + n); 0 keeps it"
    )
    discount: float = Field(0.95, ge=0, le=1, description="γ: what a reward is worth one move earlier")
    exploration: float = Field(0.1, ge=0, le=1, description="ε: the share of moves drawn by lot, at first")
    half_life: int = Field(
        100_000, ge=0, le=10**12, description="Moves in which exploration halves; 0 keeps it constant"
    )
    least_exploration: float = Field(0.05, ge=0, le=1, description="Where exploration stops falling")


def new_linear_q(game: Game, senses: Any, weights: Sequence[float]) -> LinearQ:
    return LinearQ(senses, np.array(weights, np.float64), np.zeros((most_actions(game), len(weights))))


def _kind(game: Game) -> str:
    return f"{game.name} feature weights"


def read_weights(path: Path, game: Game) -> tuple[dict[str, float], int]:
    """The weights by their features' names, and how many moves they were learned from."""
    tensors = read_tensors(path, _kind(game))
    if _STEPS not in tensors or not all(one.size == 1 and np.isfinite(one).all() for one in tensors.values()):
        raise InputError(f"{path} is damaged: it needs one finite number for each feature, and its moves")
    weights = {name: float(tensor.item()) for name, tensor in tensors.items()}
    return weights, max(0, int(weights.pop(_STEPS)))


class LinearQLearner(QLearner):
    name = "approx-q"
    options: LinearQTraining

    def __init__(self, game: Game, options: LinearQTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self.q = new_linear_q(game, self.new_senses(), [self.first_weight] * len(self.feature_names))

    @property
    @abstractmethod
    def feature_names(self) -> Sequence[str]: ...

    @property
    def first_weight(self) -> float:
        """Where every weight starts. Above 0, it seeks out each feature until it knows better."""
        return 0.0

    @abstractmethod
    def new_senses(self) -> Any:
        """The NamedTuple that `linear_q_updates` describes."""

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.feature_names, self.q.weights.tolist(), strict=True))

    @property
    def rate(self) -> float:
        settling = self.options.settling
        return self.options.rate / (1 + (int(self._tally["steps"]) / settling if settling else 0))

    def readings(self) -> dict[str, float]:
        return {"exploration": self.exploration, "rate": self.rate}

    def named_weights(self) -> dict[str, float]:
        return self.weights

    def practise(self, steps: int) -> None:
        options, game = self.options, self.game
        scratch = np.zeros(game.action_count(PLAYER)), np.zeros_like(self.q.weights)
        lesson = Lesson(self.rate, options.discount, self.exploration, game.move_limit, *scratch)
        practise(self.q, lesson, self._bench, self._tally, game.tables, steps)
        if not (np.abs(self.q.weights) < _DIVERGED).all():
            raise DivergedError(
                "the weights grew without bound, as each update overshot by more than the error that it "
                "corrected; lower the option rate or the option discount"
            )

    def save(self, folder: Path) -> None:
        numbers = self.weights | {_STEPS: float(self._tally["steps"])}
        write_tensors(folder / WEIGHTS_FILE, _kind(self.game), {k: np.array([v]) for k, v in numbers.items()})

    def restore(self, folder: Path) -> None:
        weights, steps = read_weights(folder / WEIGHTS_FILE, self.game)
        if set(weights) != set(self.feature_names):
            raise InputError(f"the weights in {folder} are for other features: {', '.join(weights)}")
        self.q.weights[:], self._tally["steps"] = [weights[name] for name in self.feature_names], steps
