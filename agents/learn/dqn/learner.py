"""The `dqn` learner's loop: move in every game, remember the moves, and learn from a batch of old ones."""

import math
import time

import numpy as np

from ....engine.errors import InputError
from ....engine.game import Game
from ....engine.jit import Array
from ....engine.rules import LEARNER
from ..deep.learner import DeepLearner
from ..exploration import exploration_after
from .options import DqnTraining
from .replay import Replay

_FIRST_BATCHES = 10  # remembered before a new network's first update
_GRAIN = 32  # torch keeps a compiled convolution for each size of batch, so few sizes are used


class DqnLearner(DeepLearner):
    name = "dqn"
    summary = "Trains a neural network to value each move, by replaying its own games (deep Q-learning)"
    options_type = DqnTraining
    options: DqnTraining
    not_for_clusters = (
        "its time goes on one chain of small updates from one replay memory, which a network would only "
        "slow down (a3c and ppo can)"
    )

    def __init__(self, game: Game, options: DqnTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self._check_memory()

    @property
    def exploration(self) -> float:
        """The chance of a random move now."""
        options = self.options
        return exploration_after(
            self.steps, options.exploration, options.half_life, options.least_exploration
        )

    def readings(self) -> dict[str, float]:
        """`loss` is the mean squared error of the latest update."""
        return {"exploration": self.exploration} | super().readings()

    def start(self, first_seed: int) -> None:
        from .student import Student  # torch is slow to import

        adapter, options, actions = self._adapter, self.options, self.game.action_count(LEARNER)
        self._student = Student(adapter, options, first_seed, self.jobs, self.name)
        self._enrol(self._student)
        self._practice, self._dice = self._new_practice(first_seed), np.random.default_rng(first_seed)
        self._replay = Replay(options.memory, options.envs, adapter.observation, actions, adapter.frames)
        self._replay.sample(self._dice, 0, options.steps, options.discount)  # compiles off the clock
        # Replay is not saved, so a resumed run refills it first, rather than learn from openings alone.
        enough = max(self.steps, _FIRST_BATCHES * options.batch, self._fewest_remembered)
        self._enough = min(enough, self._replay.capacity)

    def _learn_until(self, deadline: float) -> None:
        while True:
            self._play()
            if len(self._replay) >= self._enough:
                self._update()
            if time.monotonic() >= deadline:
                return

    def _play(self) -> None:
        """Move once in every game, and remember it."""
        observations, legal = self._practice.observations, self._practice.legal
        actions, explored = self._choose(observations, legal)
        outcome = self._practice.step(actions, self.options)
        self._replay.add(observations, legal, action=actions, explored=explored, **outcome._asdict())

    def _choose(self, observations: Array, legal: Array) -> tuple[Array, Array]:
        """ε-greedy actions, and which of them may not be the network's."""
        sight, games = self._adapter.see_plainly(observations), len(observations)
        allowed, bold = sight.allowed(legal), self._dice.random(games) < self.exploration
        # An explorer asks the network only to see if a return of several steps may run on through its move.
        needed = games if self.options.steps > 1 else np.count_nonzero(~bold)
        asking = bold.argsort(kind="stable")[: math.ceil(needed / _GRAIN) * _GRAIN]
        best = np.full(games, -1)
        if needed:
            best[asking] = self._student.best(sight.planes[asking], allowed[asking])
        outputs, explorers = best.copy(), allowed[bold]
        outputs[bold] = (self._dice.random(explorers.shape) + explorers).argmax(1)
        return sight.actions[np.arange(games), outputs], outputs != best

    def _update(self) -> None:
        options = self.options
        batch = self._replay.sample(self._dice, options.batch, options.steps, options.discount)
        symmetries = self._dice.integers(
            self._adapter.symmetries if options.symmetries else 1, size=options.batch
        )
        loss, largest_value = self._student.update(batch, symmetries, options)
        self._take_readings(largest_value, loss=loss)

    @property
    def _fewest_remembered(self) -> int:
        """Enough rows for a game to have a real move, with its frames before it and `steps` more after."""
        return (self._adapter.frames + self.options.steps + 1) * self.options.envs

    def _check_memory(self) -> None:
        name, game, options, seen = self.name, self.game, self.options, self._adapter.observation
        if options.memory < (fewest := self._fewest_remembered):
            raise InputError(
                f"{name} needs memory={fewest} or more for envs={options.envs},steps={options.steps}"
            )
        step_bytes = math.prod(seen.shape) * np.dtype(seen.dtype).itemsize + game.action_count(LEARNER)
        options.check_size("memory", step_bytes, f"{name}'s replay", game.spec)
