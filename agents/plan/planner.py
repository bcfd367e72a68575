"""What the planners share. Each improves a table of values one backup at a time, and can stop after any."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from ...engine.errors import InputError
from ...engine.jit import Array, layout, new_record
from .endings import NO_CHOICE, first_marked, opening, way_out
from .mdp import Mdp, q_values

PROGRESS = layout(
    backups=np.int64,
    next=np.int64,  # the state to be backed up next
    change=np.float64,  # the largest in this sweep
    done=np.bool_,
    tolerance=np.float64,  # a Bellman error this small counts as none
)

_ACCURACY = 1e-7  # of the values, as a share of the largest reward
_WORST_ERROR = 1e-6  # so that one huge reward does not blur the values that lie far from it
_LEAST_TOLERANCE = 1e-11  # as a share of the largest reward; floats cannot settle much finer
_SLICE = 1_000_000  # backups between chances to be interrupted


class Planner(ABC):
    title: ClassVar[str]
    most_backups: ClassVar[int]
    """Where `solve` gives up: some seconds' worth."""

    def __init__(self, mdp: Mdp) -> None:
        self.mdp, self.opening = mdp, opening(mdp)
        self.values = self.opening.values.copy()
        """By state, and then the end's."""
        self.progress = new_record(PROGRESS)
        largest = np.abs(mdp.rewards).max()
        # With no Bellman error above e, no value is off by more than e / (1 − discount).
        tolerance = min(_ACCURACY * largest, _WORST_ERROR) * (1 - mdp.discount)
        self.progress["tolerance"] = max(tolerance, _LEAST_TOLERANCE * largest)

    @abstractmethod
    def advance(self, backups: int) -> None:
        """Make this many backups, or as many as it takes to be done."""

    @property
    def backups(self) -> int:
        return int(self.progress["backups"])

    @property
    def done(self) -> bool:
        return bool(self.progress["done"])

    @property
    def next_state(self) -> int | None:
        return None if self.done else int(self.progress["next"])

    @property
    def sources(self) -> Array:
        """The values that the next backup reads."""
        return self.values

    @property
    def followed(self) -> Array | None:
        """The choice that a backup of each state would follow, or None if it would take the best."""
        return None

    def solve(self, most_backups: int | None = None) -> None:
        limit = self.most_backups if most_backups is None else most_backups
        while not self.done and self.backups < limit:
            self.advance(min(_SLICE, limit - self.backups))
        if not self.done:
            raise InputError(
                f"the values are still changing after {limit:,} backups of {self.title.lower()}; "
                "a lower discount settles sooner"
            )

    def best_columns(self) -> Array:
        """States × columns: whether each looks best by the values so far, or ties with the best."""
        q = q_values(self.mdp, self.values)
        best: Array = q >= q.max(axis=1, keepdims=True) - self.progress["tolerance"]
        return best

    def leanings(self) -> Array:
        """States × columns: what it would play if it stopped now. Until it is done, that includes ties."""
        return self._marked(self.policy()) if self.done else self.best_columns()

    def _marked(self, choices: Array) -> Array:
        marked: Array = np.arange(self.mdp.columns) == choices[:, None] % self.mdp.columns
        return marked

    def policy(self) -> Array:
        """A best column for each state. Of those that tie, it is one that leads to the end, if any does."""
        best = self.best_columns()
        leaving = way_out(self.mdp, best.reshape(-1))
        columns: Array = np.where(leaving == NO_CHOICE, first_marked(best), leaving) % self.mdp.columns
        return columns
