"""Many games at once, as a deep learner meets them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ....engine.envs.kernels import LEARNER
from ....engine.envs.vector import GameVectorEnv
from ....engine.jit import Array
from ..learner import Slice
from .adapter import Adapter
from .options import DeepTraining


class Outcome(NamedTuple):
    """Of one step of each game."""

    reward: Array
    terminal: Array
    """The move ended the game, and nothing more could have been earned."""
    final: Array
    """No move was played: the game had ended or been cut off, and this step began the next."""


class Practice:
    """`observations` and `legal` are of the positions now."""

    def __init__(self, adapter: Adapter, games: int, first_seed: int) -> None:
        game, self.adapter = adapter.game, adapter
        self._envs = GameVectorEnv(game.name, games, game.move_limit, **game.options.model_dump())
        self._compile(first_seed)
        self.observations, info = self._envs.reset(seed=first_seed)
        self.legal = info["action_mask"].astype(np.bool_)
        self._ended = np.zeros(games, np.bool_)
        self.largest_reward = 1.0
        self.steps, self.games, self.total_score = 0, 0, 0.0

    def step(self, actions: Array, options: DeepTraining) -> Outcome:
        self.observations, points, terminated, truncated, info = self._envs.step(actions)
        self.legal, states = info["action_mask"].astype(np.bool_), self._envs.states
        # A game that was cut off could have gone on, so its last position is still worth its best move.
        for env in np.flatnonzero(truncated & ~terminated):
            going_on = states[env].copy()
            going_on["turn"] = 1 << LEARNER
            self.legal[env] = self.adapter.game.legal_mask(going_on, LEARNER)

        rewards = self.adapter.rewards(points, states, options).astype(np.float32)
        final, self._ended = self._ended, terminated | truncated
        self.largest_reward = max(self.largest_reward, float(np.abs(rewards).max()))
        self.steps += int(np.count_nonzero(~final))
        self.games += int(np.count_nonzero(self._ended))
        self.total_score += float(states["scores"][self._ended, LEARNER].sum())
        return Outcome(rewards, terminated, final)

    def _compile(self, seed: int) -> None:
        """Call each kernel once, to keep compiling off the training clock."""
        self.adapter.see_plainly(self._envs.reset(seed=seed)[0])
        self._envs.step(np.zeros(self._envs.num_envs, np.int64))
        self.adapter.game.legal_mask(self._envs.states[0], LEARNER)


def played_in(practices: Iterable[Practice]) -> Slice:
    """Everything so far."""
    return Slice(
        *map(sum, zip(*((each.steps, each.games, each.total_score) for each in practices), strict=True))
    )
