"""A person at a real-time board: turns arrive as timed keys, which must keep up with the match's clock."""

from collections import deque
from collections.abc import Sequence

from ...engine.timing import Key, Timing
from ..errors import ConflictError
from ..matches.match import Entry, Match

AHEAD_MS, BEHIND_MS = 2000, 5000
"""How far the turns' lengths, added up, may stray from the clock. A network's hiccup stays within it."""
GARBAGE_GRACE_MS = 1500


class Keyboard:
    def __init__(self, match: Match, timing: Timing, seat: int, *, is_strict: bool) -> None:
        self._match, self._timing, self._seat, self._is_strict = match, timing, seat, is_strict
        self._announced: deque[tuple[int, int]] = (
            deque()
        )  # when the total of garbage sent here rose, and to what
        self.resume(match.tick)

    def resume(self, clock: int) -> None:
        """After a pause or a reconnect, nobody knows how much of the present turn is already spent."""
        self._turn_began = max(clock, self._match.opens_at)
        self._is_mid_turn = True

    def pass_time(self, clock: int) -> None:
        match, received = self._match, self._received()
        announced = received + match.garbage_due(self._seat, clock)
        if announced > (self._announced[-1][1] if self._announced else received):
            self._announced.append((clock, announced))
        while self._announced and clock - self._announced[0][0] >= GARBAGE_GRACE_MS:
            match.deliver_garbage(self._seat, clock, self._announced.popleft()[1] - self._received())
        if clock > self._turn_began + self._timing.longest_move_ms + BEHIND_MS:
            match.time_out(self._seat, clock)
            self.resume(clock)

    def play(self, clock: int, moves: int, received: int, keys: Sequence[Key]) -> None:
        match, board = self._match, self._match.boards[self._seat]
        if moves != board.moves:
            raise ConflictError("the board has changed since that turn began")
        action, length = self._timing.play_keys(board.state, keys)
        ends = self._turn_began + length
        if ends > clock + AHEAD_MS and not self._is_mid_turn:
            raise ConflictError("those keys claim more time than has passed")
        if ends < clock - BEHIND_MS:
            self.resume(clock)
            if self._is_strict:  # a second go at it would reward a browser that runs slow
                match.time_out(self._seat, clock)
                raise ConflictError("that turn came too late, so it was played for you")
            raise ConflictError("that turn came too late, so it starts again")
        match.deliver_garbage(self._seat, clock, received - self._received())
        if not match.result:
            match.record(Entry(clock, self._seat, 0, action))
        self._turn_began = min(ends, clock) if self._is_mid_turn else ends
        self._is_mid_turn = False

    def _received(self) -> int:
        return int(self._match.boards[self._seat].stats.get("received", 0))
