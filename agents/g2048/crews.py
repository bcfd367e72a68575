"""The threads that run temporal-difference learning: a few on the CPU, or thousands on a GPU."""

import functools
import time
from typing import Protocol

import numpy as np

from ...engine.jit import Array, Record
from ..workers import workers
from .td import PLAYER, SCRATCH, TALLY, Lesson, Shared, learn_stretches

_STRETCHES_PER_CALL = 200
_STRETCHES_PER_SECOND = 10_000  # fewer than any core learns from, so that a short slice stays short


class Crew(Protocol):
    lesson: Lesson

    def warm_up(self) -> None:
        """Compile, off the training clock."""

    def learn(self, seconds: float) -> Array:
        """Returns each thread's TALLY."""

    def hand_back(self) -> None:
        """Bring the arrays that it was given up to date."""


def new_players(count: int, seed: int) -> Array:
    players = np.zeros(count, PLAYER)
    players["rng"][:, 0] = np.random.SeedSequence(seed).generate_state(count, np.uint64)
    return players


class CpuCrew:
    def __init__(self, shared: Shared, lesson: Lesson, tables: Record, seed: int, threads: int) -> None:
        self._shared, self.lesson, self._tables = shared, lesson, tables
        self._players = new_players(threads, seed)

    def warm_up(self) -> None:
        player, indices = self._players[0], np.zeros(SCRATCH, np.uint32)
        learn_stretches(player, np.zeros(1, TALLY)[0], self._shared, self.lesson, self._tables, indices, 0)

    def learn(self, seconds: float) -> Array:
        learn = functools.partial(learn_for, seconds, self._shared, self.lesson, self._tables)
        with workers(len(self._players), processes=False) as threads:
            return np.concatenate(list(threads.map(learn, self._players)))

    def hand_back(self) -> None:
        """It learns in place."""


def learn_for(seconds: float, shared: Shared, lesson: Lesson, tables: Record, player: Record) -> Array:
    """One job's work. Returns its TALLY."""
    deadline = time.monotonic() + seconds
    count = min(1 + int(seconds * _STRETCHES_PER_SECOND), _STRETCHES_PER_CALL)
    tally, indices = np.zeros(1, TALLY), np.zeros(SCRATCH, np.uint32)
    while not tally["steps"] or time.monotonic() < deadline:
        learn_stretches(player, tally[0], shared, lesson, tables, indices, count)
    return tally
