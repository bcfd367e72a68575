"""Many of our games at once, seen only on their screens."""

import numpy as np

from ....engine.jit import Array
from ..deep.options import DeepTraining
from ..deep.practice import Moved, Practice
from .buttons import actions_behind
from .frames import frame_of, pushed, stack_of


class ScreenPractice(Practice):
    """The learner gets stacks of frames, the score, and a mask that allows every button."""

    def _begin(self, games: int, first_seed: int) -> tuple[Array, Array]:
        _, self._playable = super()._begin(games, first_seed)
        return np.stack([stack_of([frame]) for frame in self._frames()]), np.ones_like(self._playable)

    def _move(self, actions: Array, options: DeepTraining) -> Moved:
        played = actions_behind(self._playable, self.adapter.outputs)[np.arange(len(actions)), actions]
        moved = super()._move(played, options)
        self._playable = moved.legal
        stacks = pushed(self.observations, self._frames(), is_new=self._ended)
        return moved._replace(observations=stacks, legal=self.legal)

    def _frames(self) -> Array:
        return np.stack([frame_of(self.adapter.game.picture(state)) for state in self._envs.states])
