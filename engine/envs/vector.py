"""Any game as a batch of envs that one kernel call steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from ..errors import InputError, shorten, unknown
from ..jit import Array
from ..rules import LEARNER
from . import common
from .kernels import PROGRESS, WAIT, episode_seed, first_stranger, look, step_all

_NO_LIMIT = -1  # as in gymnasium.make
_UNSEEDED = -1


class GameVectorEnv(VectorEnv[Array, ArrayLike, Array]):
    """Plays exactly as Gymnasium's SyncVectorEnv would over single envs, in each autoreset mode."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        opponent: str | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if opponent is not None:
            raise InputError('the compiled batch has no opponents; add vectorization_mode="sync" or "async"')
        self.game = common.game_for(game, options, opposed=False)
        self.num_envs = _positive("num_envs", num_envs)
        limit = self.game.step_limit if max_episode_steps is None else max_episode_steps
        self._step_limit = _NO_LIMIT if limit == _NO_LIMIT else _positive("max_episode_steps", limit)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = common.METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = common.checked_render_mode(render_mode)

        self._actions = self.game.action_count(LEARNER)
        self.single_action_space = Discrete(self._actions)
        self.single_observation_space = common.observation_space(self.game)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

        self.states = np.zeros(self.num_envs, self.game.blank.dtype)
        self._masks = np.zeros((self.num_envs, self._actions), np.bool_)
        self._progress = np.zeros(self.num_envs, PROGRESS)
        self._progress["seed"] = _UNSEEDED
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._started = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        seeds, position = self._checked_seeds(seed), common.position_in(options, "reset_mask")
        chosen = self._checked_reset_mask((options or {}).get("reset_mask"))
        if position is not None:
            self.game.from_text(position)  # refuse a bad one before anything changes
        super().reset(seed=None if seeds[0] == _UNSEEDED else int(seeds[0]))
        self._adopt_seeds(np.where(chosen, seeds, _UNSEEDED), chosen)
        observations = self._new_observations()
        self._restart(chosen, observations)
        self._started = True
        for env in (~chosen if position is None else self._everyone).nonzero()[0].tolist():
            if chosen[env]:
                own_seed = episode_seed(self._progress["seed"][env], self._progress["episode"][env])
                self.states[env] = self.game.new_state(own_seed, position)
            look(self.states[env], self.game.tables, observations[env], self._masks[env])
        return observations, self._info_of(chosen)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        checked = self._checked_actions(actions)
        if not self._started:
            raise ResetNeeded("call reset() before step()")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._progress["ended"].any():
            raise ResetNeeded('an episode has ended; call reset(options={"reset_mask": ended}) first')

        observations = self._new_observations()
        rewards, terminated, truncated = self._advance(checked, observations)
        final: dict[str, Any] = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            final = self._restart_now(terminated | truncated, observations)
        info = {"action_mask": self.action_masks(), "_action_mask": self._everyone.copy(), **final}
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Array:
        """A row for each env: 1 for each legal action and 0 for the rest."""
        return self._masks.astype(np.int8)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(common.RENDERERS[self.render_mode](self.game, state) for state in self.states)

    def _advance(self, actions: Array, observations: Array) -> tuple[Array, Array, Array]:
        count, blank, tables = self.num_envs, self.game.blank, self.game.tables
        outcomes = np.empty(count), np.empty(count, np.bool_), np.empty(count, np.bool_)
        results = observations, self._masks, *outcomes
        step_all(self.states, self._progress, blank, tables, self._step_limit, actions, *results)
        return outcomes

    def _adopt_seeds(self, seeds: Array, chosen: Array) -> None:
        """An env that is given none keeps its seed, or draws its first."""
        for env in (chosen & (seeds == _UNSEEDED) & (self._progress["seed"] == _UNSEEDED)).nonzero()[0]:
            seeds[env] = common.fresh_seed(self.np_random)
        given = seeds != _UNSEEDED
        self._progress["seed"][given], self._progress["episode"][given] = seeds[given], -1

    def _restart(self, chosen: Array, observations: Array) -> None:
        self._progress["ended"] |= chosen
        self._advance(np.where(chosen, 0, WAIT), observations)

    def _restart_now(self, ended: Array, observations: Array) -> dict[str, Any]:
        """Move the last sight of each ended episode into the info, and show the next one's first instead."""
        if not ended.any():
            return {}
        final_observations, final_info = np.full(self.num_envs, None), self._info_of(ended)
        for env in ended.nonzero()[0].tolist():
            final_observations[env] = observations[env].copy()
        self._restart(ended, observations)
        final = {"final_obs": final_observations, "final_info": final_info}
        return final | {f"_{key}": ended.copy() for key in final}

    def _info_of(self, chosen: Array) -> dict[str, Any]:
        """By Gymnasium's convention, `_key` says which envs have a `key`, and the others' rows are zero."""
        return {"action_mask": self.action_masks() * chosen[:, None], "_action_mask": chosen.copy()}

    def _new_observations(self) -> Array:
        return np.empty((self.num_envs, *self.game.observation.shape), self.game.observation.dtype)

    def _checked_actions(self, actions: ArrayLike) -> Array:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(
                f"actions are integers of shape {(self.num_envs,)}, not {given.dtype} of shape {given.shape}"
            )
        checked = given.astype(np.int64)
        if (env := first_stranger(checked, self._actions)) >= 0:
            raise InputError(f"an action is 0 to {self._actions - 1}, but env {env} was given {given[env]}")
        return checked

    def _checked_seeds(self, seed: int | Sequence[int | None] | None) -> Array:
        if seed is None:
            return np.full(self.num_envs, _UNSEEDED)
        if not isinstance(seed, Sequence | np.ndarray):
            first = common.checked_seed(seed)
            return np.arange(first, common.checked_seed(first + self.num_envs - 1) + 1)
        if len(seed) != self.num_envs:
            raise InputError(f"give one seed, or one for each of the {self.num_envs} envs, not {len(seed)}")
        return np.array([_UNSEEDED if each is None else common.checked_seed(each) for each in seed])

    def _checked_reset_mask(self, reset_mask: ArrayLike | None) -> Array:
        if reset_mask is None:
            return self._everyone
        chosen = np.array(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InputError(f"reset_mask is one bool for each of the {self.num_envs} envs")
        if not (self._started or chosen.all()):
            raise ResetNeeded("reset every env before resetting some")
        return chosen


def _positive(name: str, value: object) -> int:
    if not isinstance(value, int | np.integer) or int(value) < 1:
        raise InputError(f"{name} is a whole number from 1 up, not {shorten(value)}")
    return int(value)


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise unknown("autoreset mode", mode, (choice.value for choice in AutoresetMode)) from None
