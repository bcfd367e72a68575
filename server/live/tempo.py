"""Holding a person to the beat. A step that is too late is made for them, so running slow gains nothing."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.timing import Beat


class Patience(NamedTuple):
    """Both count from when a step falls, so they include the round trip."""

    late_ms: int
    """Then the step is made for the person."""
    silent_ms: int
    """Then, if nothing at all has come, the person has gone."""


ALONE = Patience(1500, 1500)
"""Nobody else is kept waiting, so a dead line pauses the board before it can move unseen."""
TOGETHER = Patience(300, 650)
"""Another person steps on the same board, and must not lose the beat."""

_STALE_MS = 1000  # a turn from before a rest means nothing after it


class Tempo:
    """The beat as taken up at `clock`: the first step falls one tick later, and the rest follow from it."""

    def __init__(self, patience: Patience, clock: int, beat: Beat) -> None:
        self._patience = patience
        self._zero = clock + beat.tick - beat.due
        self._heard_at = clock
        self._quiet_since: int | None = None
        self._turns: deque[tuple[int, int]] = deque(maxlen=3)
        self._excused = 0.0
        self.covered = -1
        """The `due` of the last step that was made for the person."""

    def falls_at(self, due: int) -> int:
        return self._zero + due + round(self._excused)

    def excuse(self, ms: int) -> None:
        """For a delay that is not the person's. Their browser catches up, so the excuse wears off."""
        self._excused += ms

    def wear_off(self, elapsed: int) -> None:
        self._excused = max(self._excused - elapsed / 10, 0)

    def hear(self, clock: int) -> None:
        self._heard_at, self._quiet_since = clock, None

    def is_silent(self, clock: int, due: int) -> bool:
        since = self._quiet_since or max(self.falls_at(due), self._heard_at)
        return clock > since + self._patience.silent_ms

    def is_late(self, clock: int, due: int) -> bool:
        return clock > self.falls_at(due) + self._patience.late_ms

    def cover(self, due: int) -> None:
        self._quiet_since = self._quiet_since or max(self.falls_at(due), self._heard_at)
        self.covered = due

    def wish(self, due: int, action: int, last: int | None) -> None:
        """A change of course waits for the next step, so a slow line delays a turn and does not lose it."""
        if action != last and not (self._turns and self._turns[-1][1] == action):
            self._turns.append((due, action))

    def choose(self, due: int, legal: Sequence[int]) -> int | None:
        """The oldest wish that can be met."""
        while self._turns:
            wished_at, action = self._turns.popleft()
            if action in legal and due - wished_at <= _STALE_MS:
                return action
        return None
