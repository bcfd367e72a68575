"""A finite Markov decision process, and the Bellman equation over it.

States are numbered from 0. One more number, `end`, stands for the end of the game and is worth nothing. A
state and one of its columns make a choice, numbered `state × columns + column`.
"""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, inline, kernel


class Mdp(NamedTuple):
    end: int
    """Also how many states there are."""
    columns: int
    discount: float
    first: Array
    """By choice: its outcomes are numbered from here up to the next choice's. An illegal one has none."""
    chances: Array
    """By outcome, as are the next two."""
    rewards: Array
    targets: Array


@inline
def q_value(mdp: Mdp, values: Array, choice: int) -> float:
    """Q(s, a) = Σ chance × (reward + discount × V(s')), or −∞ for an illegal choice."""
    first, last = mdp.first[choice], mdp.first[choice + np.uint32(1)]
    total = 0.0 if first < last else -np.inf
    for outcome in range(first, last):
        total += mdp.chances[outcome] * (mdp.rewards[outcome] + mdp.discount * values[mdp.targets[outcome]])
    return total


@inline
def best_value(mdp: Mdp, values: Array, state: int) -> float:
    """V(s) = max Q(s, ·)"""
    best = -np.inf
    for choice in range(np.uint32(state * mdp.columns), np.uint32((state + 1) * mdp.columns)):
        best = max(best, q_value(mdp, values, choice))
    return best


@kernel
def _fill_q_values(mdp: Mdp, values: Array, q: Array) -> None:
    for choice in range(len(q)):
        q[choice] = q_value(mdp, values, choice)


def q_values(mdp: Mdp, values: Array) -> Array:
    """States × columns, one move ahead of these values."""
    q = np.empty(mdp.end * mdp.columns)
    _fill_q_values(mdp, values, q)
    return q.reshape(mdp.end, mdp.columns)


def legal_choices(mdp: Mdp) -> Array:
    """Whether each choice is legal."""
    legal: Array = mdp.first[1:] > mdp.first[:-1]
    return legal


def outcome_choices(mdp: Mdp) -> Array:
    """The choice that each outcome belongs to."""
    return np.repeat(np.arange(mdp.end * mdp.columns), np.diff(mdp.first).astype(np.int64))


class Arrivals(NamedTuple):
    """The MDP backwards."""

    first: Array
    """By state, `end` included: the choices that can lead to it lie from here up to the next state's."""
    choices: Array


def arrivals(mdp: Mdp) -> Arrivals:
    order = np.argsort(mdp.targets, kind="stable")
    return Arrivals(np.searchsorted(mdp.targets[order], np.arange(mdp.end + 2)), outcome_choices(mdp)[order])
