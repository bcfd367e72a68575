"""What a game played against the clock adds: a steady beat, or turns made of a person's timed keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from .jit import Record

Key = tuple[int, str]
"""Milliseconds since the turn began, and what was pressed."""


class Beat(NamedTuple):
    """A board's own clock, in milliseconds since it began. Only steps move it, so a pause costs nothing."""

    due: int
    """When the next step falls: one tick after the last, or later if there is a rest, as after a crash."""
    tick: int
    limit: int | None
    """No step falls this late."""


class Timing(ABC):
    time_limit_ms: int | None
    """The game ends after this long."""
    longest_move_ms: int
    """No turn lasts longer, whatever is pressed."""

    @abstractmethod
    def play_keys(self, state: Record, keys: Sequence[Key]) -> tuple[int, int]:
        """The action that these keys make, and how long the turn takes. No keys at all make one too."""
