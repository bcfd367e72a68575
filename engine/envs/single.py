"""Any game as a Gymnasium env."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from ..errors import InputError, shorten
from ..jit import Array
from ..rules import LEARNER
from . import common
from .kernels import episode_seed, look, step_one
from .opponent import make_opponent


class GameEnv(gymnasium.Env[Array, SupportsIndex]):
    """`gymnasium.make` adds the step limit. `game` and `state` are public, for search and for statistics."""

    metadata = common.METADATA

    def __init__(
        self, game: str, opponent: str | None = None, render_mode: str | None = None, **options: object
    ) -> None:
        self.game = common.game_for(game, options, opposed=opponent is not None)
        self.state = self.game.blank.copy()
        self.render_mode = common.checked_render_mode(render_mode)
        self.observation_space = common.observation_space(self.game)
        self._mask = np.zeros(self.game.action_count(LEARNER), np.bool_)
        self.action_space = Discrete(len(self._mask))
        self._opponent = None if opponent is None else make_opponent(self.game, opponent)
        self._seed: int | None = None
        self._episode = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if seed is not None:
            first_seed = seed = common.checked_seed(seed)
            episode = 0
        elif self._seed is None:
            first_seed, episode = common.fresh_seed(self.np_random), 0
        else:
            first_seed, episode = self._seed, self._episode + 1
        own_seed = episode_seed(first_seed, episode)
        self.state = self.game.new_state(own_seed, common.position_in(options))
        super().reset(seed=seed)
        self._seed, self._episode = first_seed, episode
        if self._opponent:
            self._opponent.begin(self.state, own_seed)
        observation = self._new_observation()
        look(self.state, self.game.tables, observation, self._mask)
        return observation, {"action_mask": self.action_masks()}

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        observation = self._new_observation()
        number = self._checked(action)
        reward, over, cut_off = step_one(self.state, self.game.tables, number, observation, self._mask)
        if self._opponent:
            reward = self._opponent.reply(self.state, reward)
            look(self.state, self.game.tables, observation, self._mask)
            over = self.game.is_over(self.state)
        return observation, float(reward), over and not cut_off, cut_off, {"action_mask": self.action_masks()}

    def action_masks(self) -> Array:
        """1 for each legal action and 0 for the rest, as the int8 that `Discrete.sample` insists on."""
        return self._mask.astype(np.int8)

    def render(self) -> Any:
        return common.RENDERERS[self.render_mode](self.game, self.state) if self.render_mode else None

    def _checked(self, action: SupportsIndex) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self._mask):
            raise InputError(f"an action is an integer, 0 to {len(self._mask) - 1}, not {shorten(action)}")
        return number

    def _new_observation(self) -> Array:
        return np.empty(self.game.observation.shape, self.game.observation.dtype)
