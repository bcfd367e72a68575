"""Prioritised sweeping: back up the state with the largest Bellman error, then queue its predecessors."""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, Record, inline, kernel
from .mdp import Mdp, arrivals, best_value, q_values
from .planner import Planner

_ONE = np.uint64(1)  # unsigned places index faster


class _Queue(NamedTuple):
    errors: Array
    """A tournament. Its second half holds each state's error, and place n the larger of 2n and 2n + 1."""
    backed_up: Array
    """By state: the value that a backup would give."""
    first: Array
    """By state: its predecessors lie from here up to the next state's."""
    predecessors: Array


@inline
def _requeue(errors: Array, state: int, error: float) -> None:
    place = np.uint64(len(errors) // 2 + state)
    while place and errors[place] != error:
        errors[place] = error
        error = max(error, errors[place ^ _ONE])
        place >>= _ONE


@inline
def _most_wrong(errors: Array) -> int:
    """The first state whose error is the largest."""
    place = _ONE
    while place < len(errors) // 2:
        place <<= _ONE
        place |= np.uint64(errors[place] < errors[1])
    return int(np.int64(place)) - len(errors) // 2


@kernel
def _advance(mdp: Mdp, values: Array, queue: _Queue, progress: Record, backups: int) -> None:
    for _ in range(backups):
        if queue.errors[1] <= progress.tolerance:
            break
        state = _most_wrong(queue.errors)
        values[state] = queue.backed_up[state]
        progress.backups += 1
        for place in range(queue.first[state], queue.first[state + 1]):
            earlier = queue.predecessors[place]
            queue.backed_up[earlier] = best_value(mdp, values, earlier)
            _requeue(queue.errors, earlier, abs(queue.backed_up[earlier] - values[earlier]))
        _requeue(queue.errors, state, abs(queue.backed_up[state] - values[state]))
    progress.next, progress.done = _most_wrong(queue.errors), queue.errors[1] <= progress.tolerance


class PrioritisedSweeping(Planner):
    title = "Prioritised sweeping"
    most_backups = 40_000_000

    def __init__(self, mdp: Mdp) -> None:
        super().__init__(mdp)
        backed_up = q_values(mdp, self.values).max(axis=1)
        errors = _tournament(np.abs(backed_up - self.values[:-1]))
        self._queue = _Queue(errors, backed_up, *_predecessors(mdp))
        self.advance(0)

    def advance(self, backups: int) -> None:
        _advance(self.mdp, self.values, self._queue, self.progress, backups)


def _tournament(errors: Array) -> Array:
    rounds = [np.pad(errors, (0, (1 << len(errors).bit_length()) - len(errors)))]
    while len(rounds[0]) > 1:
        rounds.insert(0, rounds[0].reshape(-1, 2).max(axis=1))
    return np.concatenate([[0.0], *rounds])


def _predecessors(mdp: Mdp) -> tuple[Array, Array]:
    """Each once, however many of its choices lead to the state."""
    into = arrivals(mdp)
    targets, sources = np.repeat(np.arange(mdp.end + 1), np.diff(into.first)), into.choices // mdp.columns
    is_new = (np.diff(targets, prepend=-1) != 0) | (np.diff(sources, prepend=-1) != 0)
    first = np.searchsorted(targets[is_new], np.arange(mdp.end + 1))
    return first.astype(np.uint32), sources[is_new].astype(np.uint32)
