"""Temporal-difference learning on a cluster, where no memory is shared.

In each round every job learns on a copy of the network, and each weight then moves by the mean change of the
jobs that changed it. A rare weight so learns from whichever job met it, and a common one from them all.
"""

import functools
from typing import NamedTuple

import numpy as np

from ...engine.game import Game
from ...engine.jit import Array
from ..workers import Bulk, rehearse, workers
from .crews import learn_for, new_players
from .td import Lesson, Shared


class _Changes(NamedTuple):
    player: Array
    tally: Array
    indices: Array
    weights: Array
    errors: Array


class ClusterCrew:
    def __init__(self, shared: Shared, lesson: Lesson, game: Game, seed: int, jobs: int) -> None:
        self._shared, self.lesson, self._game = shared, lesson, game
        self._players = np.split(new_players(jobs, seed), jobs)

    def warm_up(self) -> None:
        shared = Bulk(self._shared)
        rehearse(len(self._players), _learn_apart, shared, self.lesson, self._game, 0, self._players[0])

    def learn(self, seconds: float) -> Array:
        learn = functools.partial(_learn_apart, Bulk(self._shared), self.lesson, self._game, seconds)
        with workers(len(self._players), processes=False) as executor:
            changes = list(executor.map(learn, self._players))
        self._players = [each.player for each in changes]
        weights, errors = self._shared.weights, _in_pairs(self._shared.errors)
        changers = np.zeros(len(weights), np.float32)
        for each in changes:
            changers[each.indices] += 1
        for each in changes:
            shares = 1 / changers[each.indices]
            weights[each.indices] += shares * each.weights
            errors[each.indices] += shares * each.errors
        return np.concatenate([each.tally for each in changes])

    def hand_back(self) -> None:
        """Each round does."""


def _learn_apart(bulk: Bulk[Shared], lesson: Lesson, game: Game, seconds: float, player: Array) -> _Changes:
    before = bulk.contents
    after = Shared(*(array.copy() for array in before))
    tally = learn_for(seconds, after, lesson, game.tables, player[0])
    old_errors, errors = _in_pairs(before.errors), _in_pairs(after.errors)
    changed = np.flatnonzero(errors != old_errors).astype(np.uint32)
    weights = after.weights[changed] - before.weights[changed]
    return _Changes(player, tally, changed, weights, errors[changed] - old_errors[changed])


def _in_pairs(errors: Array) -> Array:
    """A weight's two sums as one complex number, which NumPy indexes far quicker than a row."""
    return errors.view(np.complex64)
