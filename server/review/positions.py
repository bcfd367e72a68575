"""One position of a reviewed match: what was on offer there, and a second try at it."""

import bisect
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.errors import InputError
from ...engine.game import Game, Json, State
from ...engine.timing import Key
from ..matches import timeline
from ..matches.analysis import state_in_match
from ..matches.match import Match
from .examiner import examiner_for
from .report import describe_judgement


class Position(NamedTuple):
    """It needs nothing more of the match, so a thread may work on it."""

    game: Game
    state: State
    player: int

    def choice(self, action: int) -> Json:
        return timeline.choice(self.game, self.state, self.player, action)

    def describe(self) -> Json:
        """A Board with every legal move, and nothing of their values."""
        choices = list(map(self.choice, self.game.legal_actions(self.state, self.player)))
        return timeline.lone_board(self.game, self.state) | {"choices": choices}

    def action_of(self, keys: Sequence[Key]) -> int:
        if self.game.timing is None:
            raise InputError("this game does not take keys, so send an action")
        return self.game.timing.play_keys(self.state, keys)[0]

    def judge(self, action: int) -> Json:
        shown = self.choice(action)  # which refuses an illegal one
        judgement = examiner_for(self.game, self.player).judge(self.game, self.state, self.player, action)
        return shown | describe_judgement(judgement)


def position_in(match: Match, board: int, step: int) -> Position:
    state, steps = state_in_match(match, board, step), match.boards[board].steps
    if step == len(steps) or steps[step].player < 0:
        raise InputError("nobody moved from this position")
    return Position(match.game, state, steps[step].player)


def move_at(match: Match, board: int, step: int) -> int:
    """The last move of the timeline at which this step is still to come."""
    moves = range(timeline.length(match) + 1)
    return bisect.bisect_right(moves, step, key=lambda move: timeline.steps_at(match, move)[board]) - 1
