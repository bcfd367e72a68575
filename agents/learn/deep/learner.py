"""What every deep learner does around its loop: resuming, counting, saving, and noticing divergence."""

import math
import time
from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from ....engine.errors import InputError
from ....engine.game import Game
from ...workers import on_cluster
from ..learner import DivergedError, Learner, Slice
from .adapter import Adapter
from .options import DeepTraining
from .practice import Practice
from .tally import Tally, played_in

if TYPE_CHECKING:
    from .trainee import Trainee

_DIVERGED = 100  # times the most that any play could earn


class DeepLearner(Learner):
    """`options` may be replaced between slices. The sizes of network, games and memory stay put."""

    adapter_type: ClassVar[type[Adapter]] = Adapter
    practice_type: ClassVar[type[Practice]] = Practice
    plays_itself: ClassVar[bool] = False
    """Whether it can learn a game for two, by taking both sides."""
    options: DeepTraining

    def __init__(self, game: Game, options: DeepTraining, jobs: int) -> None:
        if on_cluster():
            if options.device == "cuda":
                raise InputError("on a cluster it learns on CPUs; leave out device=cuda, or --ray")
            options = options.model_copy(update={"device": "cpu"})
        super().__init__(game, options, jobs)
        if game.players != 1 and not self.plays_itself:
            raise InputError(f"{self.name} learns games for one player, and {game.spec} has {game.players}")
        self._adapter = self.adapter_type(game)
        self._checkpoint: Path | None = None
        self._earlier_steps = 0
        self._practices: list[Tally] = []
        self._readings: dict[str, float] = {}

    @property
    def steps(self) -> int:
        """Moves played since the run first began."""
        return self._earlier_steps + sum(practice.steps for practice in self._practices)

    def readings(self) -> dict[str, float]:
        return dict(self._readings)

    def restore(self, folder: Path) -> None:
        self._checkpoint = folder

    def learn(self, seconds: float) -> Slice:
        before = played_in(self._practices)
        self._learn_until(time.monotonic() + seconds)
        now = played_in(self._practices)
        return Slice(now.steps - before.steps, now.games - before.games, now.total_score - before.total_score)

    def save(self, folder: Path) -> None:
        self._trainee.save(folder, self.steps)

    @abstractmethod
    def _learn_until(self, deadline: float) -> None:
        """At least one round, whatever the time."""

    def _enrol(self, trainee: "Trainee") -> None:
        """Make this the network that is saved, and bring it up to any checkpoint."""
        self._trainee = trainee
        if self._checkpoint:
            self._earlier_steps = trainee.restore(self._checkpoint)

    def _new_practice(self, first_seed: int) -> Practice:
        """Each has seeds of its own."""
        games = self.options.envs
        first_seed += games * len(self._practices)
        self._practices.append(practice := self.practice_type(self._adapter, games, first_seed))
        return practice

    def _take_readings(self, largest_value: float, **readings: float) -> None:
        """Of an update. It stops the run if they show that the network has diverged."""
        options, self._readings = self.options, readings
        possible = max(practice.largest_reward for practice in self._practices) / (1 - options.discount)
        if not (largest_value < _DIVERGED * possible and all(map(math.isfinite, readings.values()))):
            raise DivergedError(
                f"training diverged after {self.steps:,} steps: the network expects a reward of "
                f"{largest_value:.3g}, but its rewards could add up to {possible:.3g} at most. "
                f"Try a lower rate than {options.rate:g}. Nothing since the last checkpoint was saved"
            )
