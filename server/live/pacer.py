"""The pace of a watch match: how many moves each of its agents is due."""

from ...engine.timing import Beat
from ..errors import ConflictError
from ..matches.match import Match
from .thinking import MOST_MOVES

_LONGEST_LEAD = 50  # moves that one agent may run ahead of the other
_FASTEST_FOLLOWED = 10  # moves a second
_LONGEST_REST_MS = 1400  # enough to see a crash or a new level


class Pacer:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.set_pace(0)  # held until its owner sets one

    @property
    def can_be_followed(self) -> bool:
        return self.pace is not None and self.pace <= _FASTEST_FOLLOWED

    def set_pace(self, pace: float | None) -> None:
        """In moves a second; none for no limit."""
        self.pace, self._rests_until = pace, 0
        self._owed = [0.0] * len(self._match.setup.seats)

    def advance(self) -> None:
        if self.pace != 0:
            raise ConflictError("hold the match before stepping it")
        self._owed = [min(owed + 1, MOST_MOVES) for owed in self._owed]

    def pass_time(self, clock: int, elapsed: int) -> None:
        if self.pace and clock > self._rests_until:
            most = 1 + self.pace / 10  # a slow agent builds up no more than a moment's debt
            self._owed = [min(owed + self.pace * elapsed / 1000, most) for owed in self._owed]

    def quiet_ms(self, clock: int, most: int) -> int:
        """Until a move is next owed. Moves too quick to follow are shown by the scheduler, in every round."""
        if not self.pace or not self.can_be_followed or clock <= self._rests_until:
            return 0
        return min([most, *(int(1000 * (1 - owed) / self.pace) for owed in self._owed if owed < 1)])

    def moves_due(self, seat: int, *, is_watched: bool) -> int:
        due = int(self._owed[seat]) if self.pace is not None else MOST_MOVES * is_watched
        own = self._match.boards[seat]
        leads = [own.moves - other.moves for other in self._match.boards if other.turn and other is not own]
        for lead in leads:  # one that is behind catches up, even while the match is held
            due = min(max(due, -lead), _LONGEST_LEAD - lead)
        return due

    def note_move(self, clock: int, seat: int, before: Beat | None, after: Beat | None) -> None:
        """A rest between the board's two beats is waited out."""
        self._owed[seat] = max(self._owed[seat] - 1, 0)
        skipped = (after.due - before.due) // max(before.tick, after.tick) - 1 if before and after else 0
        if self.pace and skipped > 0:
            self._rests_until = clock + min(round(1000 * skipped / self.pace), _LONGEST_REST_MS)
