"""Many games at once, as a deep learner meets them."""

from typing import NamedTuple

import numpy as np

from ....engine.jit import Array
from ....engine.rules import LEARNER
from .adapter import Adapter
from .options import DeepTraining
from .tally import Tally


class Outcome(NamedTuple):
    """Of one step of each game."""

    reward: Array
    terminal: Array
    """The move ended the game, and nothing more could have been earned."""
    final: Array
    """No move was played: the game had ended or been cut off, and this step began the next."""


class Moved(NamedTuple):
    """Each game, after a step."""

    observations: Array
    legal: Array
    rewards: Array
    terminated: Array
    truncated: Array
    scores: Array


class Practice(Tally):
    """`observations` and `legal` are of the positions now. Override `_begin` and `_move` for other games."""

    def __init__(self, adapter: Adapter, games: int, first_seed: int) -> None:
        self.adapter = adapter
        self.observations, self.legal = self._begin(games, first_seed)
        self._ended = np.zeros(games, np.bool_)

    def step(self, actions: Array, options: DeepTraining) -> Outcome:
        moved = self._move(actions, options)
        self.observations, self.legal = moved.observations, moved.legal
        rewards = moved.rewards.astype(np.float32)
        final, self._ended = self._ended, moved.terminated | moved.truncated
        self.count(int(np.count_nonzero(~final)), rewards, moved.scores[self._ended])
        return Outcome(rewards, moved.terminated, final)

    def _begin(self, games: int, first_seed: int) -> tuple[Array, Array]:
        """The first observations, and what is legal in them."""
        from ....engine.envs.vector import GameVectorEnv  # which loads Gymnasium and every game

        game = self.adapter.game
        self._envs = GameVectorEnv(game.name, games, game.move_limit, **game.options.model_dump())
        self._compile(first_seed)
        observations, info = self._envs.reset(seed=first_seed)
        return observations, info["action_mask"].astype(np.bool_)

    def _move(self, actions: Array, options: DeepTraining) -> Moved:
        observations, points, terminated, truncated, info = self._envs.step(actions)
        legal, states = info["action_mask"].astype(np.bool_), self._envs.states
        # A game that was cut off could have gone on, so its last position is still worth its best move.
        for env in np.flatnonzero(truncated & ~terminated):
            going_on = states[env].copy()
            going_on["turn"] = 1 << LEARNER
            legal[env] = self.adapter.game.legal_mask(going_on, LEARNER)
        rewards = self.adapter.rewards(points, states, options)
        return Moved(observations, legal, rewards, terminated, truncated, states["scores"][:, LEARNER])

    def _compile(self, seed: int) -> None:
        """Call each kernel once, to keep compiling off the training clock."""
        self.adapter.see_plainly(self._envs.reset(seed=seed)[0])
        self._envs.step(np.zeros(self._envs.num_envs, np.int64))
        self.adapter.game.legal_mask(self._envs.states[0], LEARNER)
