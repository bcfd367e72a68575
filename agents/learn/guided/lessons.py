"""What the network is to learn from the latest moves: where the search leaned, and what came of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....engine.game import Game
from ....engine.jit import Array
from ...compiled import most_actions
from ..deep.agent import softmax
from .options import GuidedTraining
from .self_play import Round

_STRETCH = 24  # rounds that wait for what follows them before they become lessons
_HABIT, _SECOND_CHANCE = 0.9, 0.001  # without these a prior would harden until no finding could move it


class Batch(NamedTuple):
    seen: Array
    players: Array
    legal: Array
    policies: Array
    values: Array


class Lessons:
    def __init__(self, game: Game, options: GuidedTraining) -> None:
        self.capacity = size = options.memory // options.envs * options.envs
        by_action = size, most_actions(game)
        self._kept = Batch(
            np.zeros(size, game.blank.dtype),
            np.zeros(size, np.int64),
            np.zeros(by_action, np.bool_),
            np.zeros(by_action, np.float32),
            np.zeros(size, np.float32),
        )
        self._added = 0
        self._waiting: list[Round] = []

    def __len__(self) -> int:
        return min(self._added, self.capacity)

    def add(self, played: Round, options: GuidedTraining) -> None:
        self._waiting.append(played)
        if len(self._waiting) <= _STRETCH:
            return
        for each, values in zip(self._waiting[:-1], returns(self._waiting, options.trace), strict=True):
            lesson = Batch(each.seen, each.players, each.priors > 0, leaning(each, options.caution), values)
            start = self._added % self.capacity
            for kept, new in zip(self._kept, lesson, strict=True):
                kept[start : start + len(new)] = new
            self._added += len(values)
        del self._waiting[:-1]

    def sample(self, dice: np.random.Generator, size: int) -> Batch:
        rows = dice.integers(len(self), size=size)
        return Batch(*(kept.take(rows, 0) for kept in self._kept))


def leaning(played: Round, caution: float) -> Array:
    """The priors, moved towards what the search found. A few visits say much less than their values do."""
    preferences = _HABIT * np.log(played.priors + _SECOND_CHANCE) + played.values / caution
    return softmax(np.where(played.priors > 0, preferences, -np.inf))


def returns(rounds: Sequence[Round], trace: float) -> list[Array]:
    """TD(λ) for all rounds but the last: the reward, then a blend of the next search and the next return."""
    later = rounds[-1]
    found = [_searched_value(later)]
    for played in reversed(rounds[:-1]):
        rest = trace * found[-1] + (1 - trace) * _searched_value(later)
        value = played.rewards + played.weights * np.where(played.players == later.players, rest, -rest)
        found.append(np.where(played.is_stopped, _searched_value(played), value))
        later = played
    return found[:0:-1]


def _searched_value(played: Round) -> Array:
    return np.take_along_axis(played.values, played.actions[:, None], axis=1)[:, 0]
