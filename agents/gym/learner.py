"""`pixel-dqn`, learning on a Gymnasium env."""

from typing import cast

import numpy as np

from ...engine.errors import InputError, shorten
from ...engine.jit import Array
from ...engine.specs import split_spec
from ..learn.deep.adapter import squashed
from ..learn.deep.options import DeepTraining
from ..learn.deep.practice import Moved, Practice
from ..learn.learner import Learner
from ..learn.pixels.frames import pushed, stack_of
from ..learn.pixels.learner import PixelDqnLearner
from ..roster import new_learner
from .game import Console, GymGame, Step


class GymPractice(Practice):
    """As in our own batches, an env whose game has ended spends its next step on beginning another."""

    def _begin(self, games: int, first_seed: int) -> tuple[Array, Array]:
        self._consoles = [Console(cast(GymGame, self.adapter.game)) for _ in range(games)]
        self._scores, self._moves = np.zeros(games), np.zeros(games, np.int64)
        frames = [console.begin(first_seed + n) for n, console in enumerate(self._consoles)]
        stacks = np.stack([stack_of([frame]) for frame in frames])
        return stacks, np.ones((games, self.adapter.outputs), np.bool_)

    def _move(self, actions: Array, options: DeepTraining) -> Moved:
        steps = [
            Step(console.begin(None), 0, False, False) if has_ended else console.press(button)
            for console, button, has_ended in zip(self._consoles, actions.tolist(), self._ended, strict=True)
        ]
        frames, points, terminated, truncated = map(np.array, zip(*steps, strict=True))
        self._scores = np.where(self._ended, 0, self._scores + points)
        self._moves = np.where(self._ended, 0, self._moves + 1)
        truncated |= self._moves >= self.adapter.game.move_limit
        stacks = pushed(self.observations, frames, is_new=self._ended)
        return Moved(stacks, self.legal, squashed(points), terminated, truncated, self._scores)


class _GymLearner(PixelDqnLearner):
    practice_type = GymPractice


def make_gym_learner(env_spec: str, learner_spec: str, jobs: int) -> Learner:
    name, settings = split_spec(learner_spec)
    if name != _GymLearner.name:
        raise InputError(f"only {_GymLearner.name} learns a Gymnasium env, not {shorten(name)}")
    return new_learner(_GymLearner, GymGame(env_spec).as_game(), settings, jobs)
