"""What a game played against the clock adds: turning a person's timed keys into the action that they make."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from .jit import Record

Key = tuple[int, str]
"""Milliseconds since the turn began, and what was pressed."""


class Timing(ABC):
    time_limit_ms: int | None
    """The game ends after this long."""
    longest_move_ms: int
    """No turn lasts longer, whatever is pressed."""

    @abstractmethod
    def play_keys(self, state: Record, keys: Sequence[Key]) -> tuple[int, int]:
        """The action that these keys make, and how long the turn takes. No keys at all make one too."""
