"""Prioritised sweeping: back up the state with the largest Bellman error, then queue its predecessors."""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, Record, inline, kernel
from .mdp import Mdp, outcome_choices, q_values
from .planner import Planner

_ONE = np.uint64(1)  # unsigned places index faster
_STATE_BITS = np.uint64(2**24 - 1)  # room for any model's states


class _Queue(NamedTuple):
    tickets: Array
    """A tournament. Its second half holds each state's ticket, and place n the larger of 2n and 2n + 1."""
    q: Array
    """States × columns, kept one move ahead of the values."""
    first: Array
    """By state: it and its predecessors lie from here up to the next state's."""
    predecessors: Array
    shares: Array
    """By predecessor and column: how much of a change in the state's value reaches that Q-value."""


@inline
def _best(q: Array, state: int | np.uint64) -> float:
    best = -np.inf
    for column in range(q.shape[1]):
        best = max(best, q[state, column])
    return best


@inline
def _requeue(tickets: Array, state: int, error: float) -> None:
    """A ticket is an error whose last bits name its state, so the winner need not be searched for.

    Errors that agree to eight digits go to the first state.
    """
    ticket = (np.float64(error).view(np.uint64) | _STATE_BITS) - np.uint64(state)
    place = np.uint64(len(tickets) // 2 + state)
    while place:
        tickets[place] = ticket
        ticket = max(ticket, tickets[place ^ _ONE])
        place >>= _ONE


@kernel
def _queue_all(values: Array, queue: _Queue) -> None:
    for state in range(len(queue.q)):
        _requeue(queue.tickets, state, abs(_best(queue.q, state) - values[state]))


@kernel
def _advance(values: Array, queue: _Queue, progress: Record, backups: int) -> None:
    tickets, q = queue.tickets, queue.q
    for left in range(backups, -1, -1):
        state = ~tickets[1] & _STATE_BITS
        backed_up = _best(q, state)
        change = backed_up - values[state]
        progress.next, progress.done = state, abs(change) <= progress.tolerance
        if progress.done or not left:
            break
        values[state] = backed_up
        progress.backups += 1
        for place in range(queue.first[state], queue.first[state + _ONE]):
            earlier, best = queue.predecessors[place], -np.inf
            for column in range(q.shape[1]):
                q[earlier, column] += queue.shares[place, column] * change
                best = max(best, q[earlier, column])
            _requeue(tickets, earlier, abs(best - values[earlier]))


class PrioritisedSweeping(Planner):
    title = "Prioritised sweeping"
    most_backups = 40_000_000

    def __init__(self, mdp: Mdp) -> None:
        super().__init__(mdp)
        tickets = np.zeros(2 << mdp.end.bit_length(), np.uint64)
        self._queue = _Queue(tickets, q_values(mdp, self.values), *_predecessors(mdp))
        _queue_all(self.values, self._queue)
        self.advance(0)

    def advance(self, backups: int) -> None:
        _advance(self.values, self._queue, self.progress, backups)


def _predecessors(mdp: Mdp) -> tuple[Array, Array, Array]:
    """Each once, however many choices lead to the state. A backup changes the state's own error too."""
    sources, columns = np.divmod(outcome_choices(mdp), mdp.columns)
    states = np.arange(mdp.end)
    links = np.append(mdp.targets, states) * mdp.end + np.append(sources, states)
    links, places = np.unique(links, return_inverse=True)
    targets, sources = np.divmod(links, mdp.end)
    shares = np.zeros((len(links), mdp.columns))
    np.add.at(shares, (places[: len(columns)], columns), mdp.discount * mdp.chances)
    first = np.searchsorted(targets, np.arange(mdp.end + 1))
    return first.astype(np.uint32), sources.astype(np.uint32), shares
