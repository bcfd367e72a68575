"""Who waits, who is called and who plays. It does no I/O, and takes the time in milliseconds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..errors import ConflictError, UnavailableError

LONGEST = 200
READY_MS = 20_000
AWAKE_MS = 6000
"""A phone that has not asked for this long is locked, or elsewhere."""
WAKING_MS = 10_000
"""How long a free seat is kept for a sleeping phone at the front, once."""
FORGOTTEN_MS = 30 * 60_000

Ending = Literal["played", "missed", "left", "skipped", "removed"]
State = Literal["waiting", "called", "playing", Ending]


@dataclass
class Turn:
    id: str
    player: str
    game: str
    kind: str
    rung: int
    state: State = "waiting"
    match_id: str | None = None
    seen_at: int = 0
    was_passed_over: bool = False

    def is_awake(self, now: int) -> bool:
        return now - self.seen_at < AWAKE_MS


class Line:
    def __init__(self, now: int, turns: Iterable[Turn] = ()) -> None:
        """`turns` are those that a restart interrupted, in order."""
        self.waiting: list[Turn] = []
        self.current: Turn | None = None
        """Called, or playing."""
        self.changed: dict[str, Turn] = {}
        """For the owner to save and clear."""
        self.call_ends_at, self._free_since = 0, now
        for turn in turns:
            turn.seen_at = now - AWAKE_MS
            if turn.state == "playing":
                self.current = turn
            else:
                turn.state = "waiting"
                self.waiting.append(turn)

    @property
    def turns(self) -> list[Turn]:
        return [self.current, *self.waiting] if self.current else list(self.waiting)

    def turn_of(self, player: str) -> Turn | None:
        return next((turn for turn in self.turns if turn.player == player), None)

    def join(self, turn: Turn, now: int) -> None:
        if self.turn_of(turn.player):
            raise ConflictError("you are already in the line")
        if len(self.waiting) >= LONGEST:
            raise UnavailableError("the line is full; try again in a few minutes")
        turn.seen_at = now
        self.waiting.append(turn)
        self._move(turn, "waiting")

    def called(self, player: str) -> Turn:
        turn = self.current
        if not (turn and turn.player == player and turn.state == "called"):
            raise ConflictError("it is not your turn")
        return turn

    def start(self, turn: Turn, match_id: str) -> None:
        turn.match_id = match_id
        self._move(turn, "playing")

    def end(self, turn: Turn, how: Ending, now: int) -> None:
        if turn is self.current:
            self.current, self._free_since = None, now
        else:
            self.waiting.remove(turn)
        self._move(turn, how)

    def pass_time(self, now: int) -> None:
        """Call the next phone that is awake. One that sleeps keeps its place, and holds nobody up."""
        if self.current and self.current.state == "called" and now >= self.call_ends_at:
            self.end(self.current, "missed", now)
        for turn in [turn for turn in self.waiting if now - turn.seen_at >= FORGOTTEN_MS]:
            self.end(turn, "missed", now)
        if self.current is None:
            self._call_the_next(now)

    def _call_the_next(self, now: int) -> None:
        for place, turn in enumerate(self.waiting):
            if turn.is_awake(now):
                for sleeper in self.waiting[:place]:
                    sleeper.was_passed_over = True
                self.current, self.call_ends_at = self.waiting.pop(place), now + READY_MS
                self._move(turn, "called")
                return
            if not turn.was_passed_over and now - self._free_since < WAKING_MS:
                return

    def _move(self, turn: Turn, state: State) -> None:
        turn.state = state
        self.changed[turn.id] = turn
