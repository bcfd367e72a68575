"""The `dqn` learner's loop: move in every game, remember the moves, and learn from a batch of old ones."""

import math
import time
from pathlib import Path
from typing import ClassVar

import numpy as np

from ....engine.envs.kernels import LEARNER
from ....engine.envs.vector import GameVectorEnv
from ....engine.errors import InputError
from ....engine.game import Game
from ....engine.jit import Array
from ..exploration import exploration_after
from ..learner import Learner, Slice
from .adapter import Adapter
from .options import DqnTraining
from .replay import Replay

_FIRST_BATCHES = 10  # remembered before a new network's first update
_LARGEST_REPLAY = 4 * 2**30  # bytes
_DIVERGED = 100  # times the most that any play could earn


class DqnLearner(Learner):
    """Between slices, `options` may be replaced to change the rate, the exploration or the rewards."""

    name = "dqn"
    summary = "Trains a neural network to value each move, by replaying its own games (deep Q-learning)"
    options_type = DqnTraining
    adapter_type: ClassVar[type[Adapter]] = Adapter
    options: DqnTraining

    def __init__(self, game: Game, options: DqnTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        _check(game, options)
        self.steps = 0
        self._loss: float | None = None
        self._adapter = self.adapter_type(game)
        self._checkpoint: Path | None = None
        self._largest_reward = 1.0

    @property
    def exploration(self) -> float:
        """The chance of a random move now."""
        options = self.options
        return exploration_after(
            self.steps, options.exploration, options.half_life, options.least_exploration
        )

    def readings(self) -> dict[str, float]:
        """`loss` is the mean squared error of the latest update."""
        return {"exploration": self.exploration} | ({} if self._loss is None else {"loss": self._loss})

    def restore(self, folder: Path) -> None:
        self._checkpoint = folder

    def start(self, first_seed: int) -> None:
        from .student import Student  # torch is slow to import

        game, options = self.game, self.options
        self._student = Student(self._adapter, options, first_seed, self.jobs)
        if self._checkpoint:
            self.steps = self._student.restore(self._checkpoint)
        self._dice = np.random.default_rng(first_seed)
        self._replay = Replay(options.memory, options.envs, game.observation, game.action_count(LEARNER))
        # Replay is not saved, so a resumed run refills it first, rather than learn from openings alone.
        enough = max(self.steps, _FIRST_BATCHES * options.batch, _fewest_remembered(options))
        self._enough = min(enough, self._replay.capacity)

        self._envs = GameVectorEnv(game.name, options.envs, game.move_limit, **game.options.model_dump())
        self._compile(first_seed)
        self._observations, info = self._envs.reset(seed=first_seed)
        self._legal = info["action_mask"].astype(np.bool_)
        self._ended = np.zeros(options.envs, np.bool_)

    def learn(self, seconds: float) -> Slice:
        deadline, steps_before, scores = time.monotonic() + seconds, self.steps, []
        while True:
            scores += self._play().tolist()
            if len(self._replay) >= self._enough:
                self._update()
            if time.monotonic() >= deadline:
                return Slice(self.steps - steps_before, len(scores), sum(scores))

    def save(self, folder: Path) -> None:
        self._student.save(folder, self.steps)

    def _compile(self, seed: int) -> None:
        """Call each kernel once, to keep compiling off the training clock."""
        zeros = np.zeros(self.options.envs, np.int64)
        self._adapter.see(self._envs.reset(seed=seed)[0], zeros)
        self._envs.step(zeros)
        self.game.legal_mask(self._envs.states[0], LEARNER)
        self._replay.sample(self._dice, 0, self.options.steps, self.options.discount)

    def _play(self) -> Array:
        """Move once in every game, and return the scores of those that ended."""
        actions, explored = self._choose()
        observations, points, terminated, truncated, info = self._envs.step(actions)
        legal, states = info["action_mask"].astype(np.bool_), self._envs.states
        # A game that was cut off could have gone on, so its last position is still worth its best move.
        for env in np.flatnonzero(truncated & ~terminated):
            going_on = states[env].copy()
            going_on["turn"] = 1 << LEARNER
            legal[env] = self.game.legal_mask(going_on, LEARNER)

        rewards = self._adapter.rewards(points, states, self.options)
        self._largest_reward = max(self._largest_reward, np.abs(rewards).max())
        step = {"action": actions, "reward": rewards, "explored": explored, "terminal": terminated}
        self._replay.add(self._observations, self._legal, final=self._ended, **step)
        self.steps += int(np.count_nonzero(~self._ended))
        self._observations, self._legal, self._ended = observations, legal, terminated | truncated
        scores: Array = states["scores"][self._ended, LEARNER]
        return scores

    def _choose(self) -> tuple[Array, Array]:
        """ε-greedy actions, and which of them the network would not have played."""
        games = len(self._observations)
        sight = self._adapter.see(self._observations, np.zeros(games, np.int64))
        allowed = sight.allowed(self._legal)
        best = self._student.best(sight.planes, allowed)
        outputs, explorers = best.copy(), allowed[bold := self._dice.random(games) < self.exploration]
        outputs[bold] = (self._dice.random(explorers.shape) + explorers).argmax(1)
        return sight.actions[np.arange(games), outputs], outputs != best

    def _update(self) -> None:
        options = self.options
        batch = self._replay.sample(self._dice, options.batch, options.steps, options.discount)
        symmetries = self._dice.integers(
            self._adapter.symmetries if options.symmetries else 1, size=options.batch
        )
        self._loss, largest_value = self._student.update(batch, symmetries, options)
        possible = self._largest_reward / (1 - options.discount)
        if not (largest_value < _DIVERGED * possible and math.isfinite(self._loss)):
            raise InputError(
                f"training diverged after {self.steps:,} steps: the network values a move at "
                f"{largest_value:.3g}, but its rewards could add up to {possible:.3g} at most. "
                f"Try a lower rate than {options.rate:g}. Nothing since the last checkpoint was saved"
            )


def _fewest_remembered(options: DqnTraining) -> int:
    """Enough rows for a game to have a real move that is followed by `steps` more."""
    return (options.steps + 2) * options.envs


def _check(game: Game, options: DqnTraining) -> None:
    if game.players != 1:
        raise InputError(f"dqn learns games for one player, and {game.spec} has {game.players}")
    if options.memory < (fewest := _fewest_remembered(options)):
        raise InputError(f"dqn needs memory={fewest} or more for envs={options.envs},steps={options.steps}")
    seen = game.observation
    step_bytes = math.prod(seen.shape) * np.dtype(seen.dtype).itemsize + game.action_count(LEARNER)
    if options.memory > (most := _LARGEST_REPLAY // step_bytes):
        raise InputError(f"dqn's replay may take 4 GiB, which in {game.spec} is memory={most} at most")
