"""One seat's grades, worked out by playing the match's log again a little at a time."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from ..matches import timeline
from ..matches.match import Entry, Match, Place
from ..matches.setup import Setup
from .examiner import Judgement, examiner_for


class Grade(NamedTuple):
    board: int
    step: int
    """The board's steps before this one."""
    player: int
    action: int
    judgement: Judgement
    standing: tuple[float, ...]
    """After the move: the seat's own measure, then any rival's."""


class Grading:
    """It replays a match of its own, so a thread may work on it while the real one goes on."""

    def __init__(self, setup: Setup, seat: int) -> None:
        self.setup, self.seat = setup, seat
        self.grades: list[Grade] = []
        self.read = 0
        """How many entries of the log it has been through."""
        self._replay: Match | None = None

    def follow(self, log: Sequence[Entry], seconds: float, *, is_whole: bool) -> None:
        """Go on through the log for about this long. Once a whole one is read, only the grades are kept."""
        deadline = time.monotonic() + seconds
        if self.read == len(log):
            return
        # It is put back only after a whole entry, so an error cannot leave it out of step with the log.
        replay, self._replay = self._replay, None
        if replay is None or self.read > len(log):  # it is new, or an undo has reopened a finished game
            replay, self.grades, self.read = Match(self.setup), [], 0
        while self.read < len(log):
            self._take(replay, log[self.read])
            self.read += 1
            if time.monotonic() > deadline:
                break
        self._replay = None if is_whole and self.read == len(log) else replay

    def _take(self, match: Match, entry: Entry) -> None:
        place, board = Place(entry.board, entry.player), match.boards[entry.board]
        before, step = board.state, len(board.steps)
        match.record(entry)
        # Taken out, since after an undo the person may make this step for themselves.
        is_own = not match.stand_ins.pop((entry.board, step), None) and place in match.places(self.seat)
        if entry.event == "undo" and self.grades and self.grades[-1].step == len(board.steps):
            self.grades.pop()
        elif isinstance(entry.event, int) and is_own:
            examiner = examiner_for(match.game, entry.player)
            judgement = examiner.judge(match.game, before, entry.player, entry.event)
            standing = self._standing(match)
            self.grades.append(Grade(entry.board, step, entry.player, entry.event, judgement, standing))

    def _standing(self, match: Match) -> tuple[float, ...]:
        lead = timeline.lead(match, [len(board.steps) for board in match.boards])
        if lead is None:
            return (match.game.stats(match.boards[0].state)["score"],)
        return lead["values"][self.seat], lead["values"][1 - self.seat]
