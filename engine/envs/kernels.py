"""One step of one env, or of a whole batch, for any game.

A mask is both input and output: it says whether this action is legal, and then which ones are next.
"""

import numpy as np

from .. import rules
from ..jit import Array, Record, inline, kernel, layout
from ..rng import scramble
from ..rules import LEARNER, OVER

WAIT = -1
"""In place of an action: leave this env, and its rows of the results, as they are."""

PROGRESS = layout(
    seed=np.int64,  # the last that `reset` was given
    episode=np.int64,  # how many have begun since, less one
    steps=np.int64,  # in this episode, illegal actions included
    ended=np.bool_,
)


@kernel
def episode_seed(seed: int, episode: int) -> int:
    """The seed itself and then unrelated ones, so that envs seeded n and n + 1 never trade episodes."""
    if episode == 0:
        return seed
    return int(np.int64(scramble(scramble(seed) + np.uint64(episode)) >> np.uint64(11)))  # 53 bits


@kernel
def look(state: Record, tables: Record, observation: Array, mask: Array) -> None:
    rules.observe(state, tables, LEARNER, observation)
    rules.mark_legal(state, tables, LEARNER, mask)


@inline
def _act(state: Record, tables: Record, action: int, mask: Array) -> float:
    """Play the action if it is legal, and return its reward."""
    score_before = state.scores[LEARNER]
    if mask[action]:
        rules.step(state, tables, LEARNER, action)
    return float(state.scores[LEARNER] - score_before)


@kernel
def step_one(
    state: Record, tables: Record, action: int, observation: Array, mask: Array
) -> tuple[float, bool, bool]:
    """Returns the reward, whether the game is over, and whether that is because it was cut off."""
    reward = _act(state, tables, action, mask)
    look(state, tables, observation, mask)
    return reward, state.turn == OVER, state.cut_off


@kernel
def first_stranger(actions: Array, count: int) -> int:
    """The first env whose action is not one of so many, or -1."""
    for env in range(len(actions)):
        if not 0 <= actions[env] < count:
            return env
    return -1


@kernel
def step_all(
    states: Array,
    progress: Array,
    blank: Record,
    tables: Record,
    step_limit: int,
    actions: Array,
    observations: Array,
    masks: Array,
    rewards: Array,
    terminated: Array,
    truncated: Array,
) -> None:
    """Step each env. One whose episode has ended begins the next instead, whatever its action but WAIT."""
    for env in range(len(states)):
        state, record = states[env], progress[env]
        if actions[env] == WAIT:
            continue
        if record.ended:
            record.episode += 1
            record.steps = 0
            states[env] = blank
            rules.begin(state, tables, episode_seed(record.seed, record.episode))
            rewards[env] = 0
        else:
            record.steps += 1
            rewards[env] = _act(state, tables, actions[env], masks[env])
        over = state.turn == OVER and not state.cut_off
        cut_off = state.cut_off | (record.steps == step_limit)
        terminated[env], truncated[env], record.ended = over, cut_off, over | cut_off
        look(state, tables, observations[env], masks[env])
