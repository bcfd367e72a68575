"""Experience replay: the latest steps of many games, kept in order so that each observation is stored once.

A row is one step of every game. The step after a game's last holds only its final observation:

    row       0      1      2      3      4
    game    move   move   move   final  move ...
                          ends          a new game

Where a network sees several frames at once, a row holds only the newest. Stacks are made when sampled.
"""

from typing import NamedTuple

import numpy as np

from ....engine.game import Observation
from ....engine.jit import Array, kernel, layout

STEP = layout(
    action=np.int32,
    reward=np.float32,
    explored=np.bool_,  # the action was not the one that the network liked best
    final=np.bool_,  # the game had ended or been cut off, so no action was played
    terminal=np.bool_,  # this action ended the game, and nothing more could have been earned
)


class Batch(NamedTuple):
    """Each action is worth `returns` + `weights` × the value of the later observation."""

    observations: Array
    actions: Array
    returns: Array
    weights: Array
    later_observations: Array
    later_legal: Array


class Replay:
    def __init__(self, capacity: int, games: int, seen: Observation, actions: int, frames: int = 1) -> None:
        """With several `frames`, it takes and gives stacks of that many observations, oldest first."""
        self._games, self._frames, self._added = games, frames, 0
        self.capacity = capacity // games * games
        self._observations = np.zeros((self.capacity, *seen.shape), seen.dtype)
        self._legal = np.zeros((self.capacity, actions), np.bool_)
        self._steps = np.zeros(self.capacity, STEP)

    def __len__(self) -> int:
        return min(self._added, self.capacity)

    def add(self, observations: Array, legal: Array, **step: Array) -> None:
        """One row: what each game showed and allowed, and the fields of the STEP that followed."""
        start = self._added % self.capacity
        row = slice(start, start + self._games)
        self._observations[row] = observations if self._frames == 1 else observations[:, -1]
        self._legal[row] = legal
        for field, values in step.items():
            self._steps[field][row] = values
        self._added += self._games

    def sample(self, dice: np.random.Generator, size: int, steps: int, discount: float) -> Batch:
        """Moves drawn evenly, each with its next `steps` rewards. It must hold more rows than that."""
        oldest = self._added - len(self) + (self._frames - 1) * self._games  # the first with a whole stack
        newest = self._added - steps * self._games
        starts = dice.integers(oldest, newest, size) % self.capacity
        while len(finals := np.flatnonzero(self._steps["final"][starts])):
            starts[finals] = dice.integers(oldest, newest, len(finals)) % self.capacity
        returns, weights, ends = np.empty(size, np.float32), np.empty(size, np.float32), np.empty_like(starts)
        _look_forward(self._steps, self._games, steps, discount, starts, returns, weights, ends)
        actions, later_legal = self._steps["action"][starts], self._legal.take(ends, 0)
        return Batch(self._seen_at(starts), actions, returns, weights, self._seen_at(ends), later_legal)

    def _seen_at(self, places: Array) -> Array:
        """A stack never reaches back into the game before: its game's first frame is repeated instead."""
        if self._frames == 1:
            return self._observations.take(places, 0)
        stacked = [places]
        for _ in range(self._frames - 1):
            earlier = (stacked[0] - self._games) % self.capacity
            stacked.insert(0, np.where(self._steps["final"][earlier], stacked[0], earlier))
        return self._observations.take(np.stack(stacked, axis=1), 0)


@kernel
def _look_forward(
    steps: Array,
    games: int,
    most_steps: int,
    discount: float,
    starts: Array,
    returns: Array,
    weights: Array,
    ends: Array,
) -> None:
    """n-step returns. One stops short of an exploring move, which says nothing of how the network plays."""
    for sample in range(len(starts)):
        at, total, weight = starts[sample], 0.0, 1.0
        for _ in range(most_steps):
            total += weight * steps[at].reward
            weight *= 0.0 if steps[at].terminal else discount
            at = (at + games) % len(steps)
            if steps[at].final or steps[at].explored:
                break
        returns[sample], weights[sample], ends[sample] = total, weight, at
