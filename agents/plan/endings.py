"""How a game can end, or fail to. Without a discount, that decides whether its values are finite at all."""

from typing import NamedTuple

import numpy as np

from ...engine.errors import InputError
from ...engine.jit import Array, kernel
from .mdp import Arrivals, Mdp, arrivals, legal_choices, outcome_choices

NO_CHOICE = -1


class UnboundedError(InputError):
    """Some state's value is not finite."""

    def __init__(self, state: int, gains: bool) -> None:
        trouble = "can earn for ever" if gains else "can only lose for ever"
        super().__init__(f"there is no finite answer: play {trouble}; set a discount below 1")
        self.state, self.gains = state, gains


class Opening(NamedTuple):
    """Where a planner starts."""

    values: Array
    policy: Array
    """A choice for each state."""


@kernel
def _work_back(mdp: Mdp, into: Arrivals, allowed: Array, policy: Array, reached: Array, queue: Array) -> None:
    found = 0
    for state in range(len(reached)):
        if reached[state]:
            queue[found], found = state, found + 1
    done = 0
    while done < found:
        for arrival in range(into.first[queue[done]], into.first[queue[done] + 1]):
            state = into.choices[arrival] // mdp.columns
            if reached[state] or not allowed[into.choices[arrival]]:
                continue
            surest = 0.0
            for choice in range(state * mdp.columns, (state + 1) * mdp.columns):
                progress = 0.0
                for outcome in range(mdp.first[choice], mdp.first[choice + 1]):
                    progress += mdp.chances[outcome] * reached[mdp.targets[outcome]]
                if allowed[choice] and progress > surest:
                    policy[state], surest = choice, progress
            reached[state] = True
            queue[found], found = state, found + 1
        done += 1


def way_out(mdp: Mdp, allowed: Array, policy: Array | None = None) -> Array:
    """For each state, an allowed choice that leads nearer the end, or NO_CHOICE.

    A state that has a choice in `policy` keeps it, and is as good as the end.
    """
    policy = np.full(mdp.end, NO_CHOICE) if policy is None else policy.copy()
    reached = np.append(policy != NO_CHOICE, True)
    _work_back(mdp, arrivals(mdp), allowed, policy, reached, np.empty(mdp.end + 1, np.int64))
    return policy


@kernel
def _strike_out(mdp: Mdp, into: Arrivals, allowed: Array, counts: Array, queue: Array) -> None:
    found = 0
    for state in range(len(counts)):
        if counts[state] == 0:
            queue[found], found = state, found + 1
    done = 0
    while done < found:
        for arrival in range(into.first[queue[done]], into.first[queue[done] + 1]):
            choice = into.choices[arrival]
            if allowed[choice]:
                allowed[choice] = False
                counts[choice // mdp.columns] -= 1
                if counts[choice // mdp.columns] == 0:
                    queue[found], found = choice // mdp.columns, found + 1
        done += 1


def _endless(mdp: Mdp, allowed: Array) -> Array:
    """Those of the allowed choices by which play can be sure never to end, as states × columns."""
    kept = allowed.reshape(mdp.end, mdp.columns).copy()
    counts = np.append(kept.sum(axis=1), 0)
    _strike_out(mdp, arrivals(mdp), kept.reshape(-1), counts, np.empty(mdp.end + 1, np.int64))
    return kept


def opening(mdp: Mdp) -> Opening:
    """Values of zero and each state's first choice or, without a discount, a start that is sure to converge.

    That raises UnboundedError if endless play can go on earning, or cannot stop losing.
    """
    legal, zeros = legal_choices(mdp), np.zeros(mdp.end + 1)
    if mdp.discount < 1:
        return Opening(zeros, first_marked(legal.reshape(mdp.end, mdp.columns)))
    pay = np.bincount(outcome_choices(mdp), mdp.chances * mdp.rewards, len(legal))
    for choice in np.flatnonzero(_endless(mdp, legal).reshape(-1) & (pay > 0)):
        raise UnboundedError(int(choice) // mdp.columns, gains=True)
    idle = first_marked(_endless(mdp, legal & (pay == 0)))
    policy = way_out(mdp, legal, idle)
    for state in np.flatnonzero(policy == NO_CHOICE):
        raise UnboundedError(int(state), gains=False)
    # Where waiting is free, a value that is too high backs itself up for ever. So those start from below.
    too_high = (idle != NO_CHOICE).any() and (pay[policy] < 0).any()
    return Opening(_losses(mdp, policy, np.minimum(pay[policy], 0), idle) if too_high else zeros, policy)


def first_marked(marked: Array) -> Array:
    """From states × columns, each state's first marked choice, or NO_CHOICE."""
    states, columns = marked.shape
    return np.where(marked.any(axis=1), np.arange(states) * columns + marked.argmax(axis=1), NO_CHOICE)


def _losses(mdp: Mdp, policy: Array, loss: Array, idle: Array) -> Array:
    """What a policy expects to lose before it ends or can idle, with its gains left out."""
    from scipy.sparse import csc_array, eye_array  # slow to import, and seldom needed
    from scipy.sparse.linalg import spsolve

    choices = outcome_choices(mdp)
    states = choices // mdp.columns
    taken = (policy[states] == choices) & (idle[states] == NO_CHOICE)
    moves = csc_array((mdp.chances[taken], (states[taken], mdp.targets[taken])), (mdp.end + 1, mdp.end + 1))
    values: Array = spsolve(eye_array(mdp.end + 1, format="csc") - moves, np.append(loss, 0))
    return values
