"""Games that try out weight vectors."""

import numpy as np

from ...engine import rules
from ...engine.game import Game, State
from ...engine.jit import Array, Record, kernel
from ..learn.learner import Slice
from .judge import aim, best_drop

PIECES_PER_TASK = 20_000


@kernel
def play_on(judge: Record, state: Record, tables: Record, last_move: int) -> None:
    while state.turn != rules.OVER and state.moves < last_move:
        rules.step(state, tables, 0, best_drop(judge, state.columns, int(np.int64(state.queue[0])))[0])


class TrialGame:
    def __init__(self, game: Game, weights: Array, seed: int, limit: int) -> None:
        self._game, self._weights, self._seed, self._limit = game, weights, seed, limit
        self._state: State | None = None
        self.pieces = 0

    def __call__(self, judge: Record) -> tuple[Slice, bool]:
        game, before = self._game, self.pieces
        state = self._state = game.new_state(self._seed) if self._state is None else self._state
        aim(judge, self._weights, state)
        play_on(judge, state, game.tables, min(before + PIECES_PER_TASK, self._limit))
        self.pieces = int(state["moves"])
        ended = game.is_over(state) or self.pieces == self._limit
        return Slice(self.pieces - before, int(ended), ended * int(state["lines"])), ended
