"""How long a game would last, estimated without waiting for it to end (weighted-ensemble splitting).

Many boards are played side by side, each standing for a share of all play. Every few pieces they are drawn
afresh, equally many for each height of stack: a rare high stack is copied, and the copies split its share.
So boards are lost all the time, and their shares add up to the true rate of losing.
"""

import numpy as np

from ...engine import rules
from ...engine.bits import count_ones
from ...engine.game import Game
from ...engine.jit import Array, Record, kernel, widen
from ...engine.rng import random_below
from ...engine.tetris.board import WIDTH
from ...engine.tetris.pieces import PIECES
from ..learn.learner import Slice
from .judge import LOSS, aim, best_drop
from .trials import PIECES_PER_TASK

_STRIDE = 4  # pieces on each board between two draws
_SETTLING = 0.2  # the first part of the play is not counted, since every board starts empty
_PIECE_CELLS = 4


@kernel
def _play_stride(
    judge: Record, state: Record, tables: Record, boards: Array, shares: Array
) -> tuple[float, float]:
    """A lost board is emptied. `state` is scratch, and draws the pieces."""
    lost = wasted = 0.0
    for board in range(len(boards)):
        for x in range(WIDTH):
            state.columns[x] = boards[board, x]
        for _ in range(_STRIDE):
            state.queue[0] = piece = random_below(state.rng, 0, PIECES)
            action, rating = best_drop(judge, state.columns, piece)
            if rating > LOSS / 2:
                rules.apply(state, tables, 0, action)
            else:
                lost += shares[board]
                wasted += shares[board] * _PIECE_CELLS
                for x in range(WIDTH):
                    wasted += shares[board] * count_ones(widen(state.columns[x]))
                state.columns[:] = 0
        for x in range(WIDTH):
            boards[board, x] = state.columns[x]
    return lost, wasted


def redraw(boards: Array, shares: Array, each: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """`each` boards for every whole mean height, drawn by their shares. Each height keeps its total share."""
    stacks = np.frexp(boards)[1].sum(axis=1)  # a column's exponent is its height
    order = np.argsort(stacks, kind="stable")
    heights = stacks[order] // WIDTH
    totals = np.bincount(heights, shares[order])
    ends = np.cumsum(shares[order] / totals[heights])  # the boards of the nth height lie from n to n + 1
    totals = totals[totals > 0]
    picks = np.searchsorted(ends[:-1], (np.arange(len(totals) * each) + rng.random()) / each)
    return boards[order[picks]], np.repeat(totals / each, each)


class Ensemble:
    """Boards of every height that play has reached, and the share of play that each stands for."""

    def __init__(self, game: Game, seed: int, each: int) -> None:
        self._game, self._each = game, each
        self._state, self._rng = game.new_state(seed), np.random.default_rng(seed)
        self.boards, self.shares = np.zeros((each, WIDTH), np.uint32), np.full(each, 1 / each)
        self.placed = 0

    def stride(self, judge: Record) -> tuple[float, float]:
        """Play a few pieces on every board, and draw the boards afresh.

        Returns the share that was lost, and the cells that went with it and so made no line.
        """
        losses = _play_stride(judge, self._state, self._game.tables, self.boards, self.shares)
        self.placed += _STRIDE * len(self.boards)
        self.boards, self.shares = redraw(self.boards, self.shares, self._each, self._rng)
        return losses


class SplitGame:
    """Stands in for a `TrialGame`, and places about `limit` pieces however well the weights play."""

    def __init__(self, game: Game, weights: Array, seed: int, limit: int, each: int) -> None:
        self._game, self._weights, self._limit = game, weights, limit
        self._ensemble = Ensemble(game, seed, each)
        self._turns, self._lost, self._wasted = 0, 0.0, 0.0

    @property
    def pieces(self) -> float:
        """A game's mean length. Until a board is lost, it is as if the rarest had been."""
        return self._turns / (self._lost or float(self._ensemble.shares.min()))

    @property
    def lines(self) -> float:
        return self.pieces * max(_PIECE_CELLS - self._wasted / self._turns, 0) / WIDTH

    def __call__(self, judge: Record) -> tuple[Slice, bool]:
        aim(judge, self._weights, self._game.blank)
        ensemble, before = self._ensemble, self._ensemble.placed
        while ensemble.placed < min(before + PIECES_PER_TASK, self._limit):
            lost, wasted = ensemble.stride(judge)
            if ensemble.placed > _SETTLING * self._limit:
                self._lost, self._turns = self._lost + lost, self._turns + _STRIDE
                self._wasted += wasted
        ended = ensemble.placed >= self._limit
        return Slice(ensemble.placed - before, int(ended), self.lines if ended else 0), ended
