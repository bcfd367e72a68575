"""What LSPI learns from: placements, and what a policy would do after each."""

import numpy as np

from ...engine import rules
from ...engine.jit import Array, Record, kernel
from ...engine.rng import random_below
from ...engine.tetris.board import WIDTH
from ...engine.tetris.pieces import PIECES
from .afterstates import MOST_GROUPS, start_from
from .judge import LOSS, rate_group

_EXPLORING_STREAM = 1  # the simple rules leave it unused


@kernel
def _describe_best(
    judge: Record, piece: int, ceiling: float, features: Array, after: Array
) -> tuple[int, int, float]:
    """The best drop that is rated under a ceiling and does not lose: its action, lines and rating.

    It writes that drop's features and the board that it leaves. The action is -1 if there is none.
    """
    action, lines, rating = -1, 0, LOSS / 2
    for number in range(MOST_GROUPS):
        group, best = judge.drops[piece, number], -1
        if group.count:
            rate_group(judge, group, np.bool_(True))
        for lane in range(group.count):
            if rating < judge.ratings[lane] < ceiling:
                best, rating = lane, judge.ratings[lane]
        if best >= 0:
            action, lines = group.actions[best], judge.boards.lines[best]
            for slot in range(judge.count):
                features[slot] = judge.measured[slot, best]
            for x in range(WIDTH):
                after[x] = judge.boards.columns[x, best]
    return action, lines, rating


@kernel
def gather(
    judge: Record, state: Record, tables: Record, explore: int, features: Array, lines: Array, afters: Array
) -> None:
    """Play greedily, and at each turn note one of the `explore` best placements, drawn by lot."""
    noted = 0
    while noted < len(lines):
        piece = int(np.int64(state.queue[0]))
        start_from(judge.boards, state.columns)
        greedy, lines[noted], rating = _describe_best(judge, piece, np.inf, features[noted], afters[noted])
        if greedy < 0:  # lost, so begin again
            state.columns[:] = 0
            continue
        for _ in range(random_below(state.rng, _EXPLORING_STREAM, explore)):
            action, cleared, rating = _describe_best(judge, piece, rating, features[noted], afters[noted])
            if action >= 0:
                lines[noted] = cleared
        rules.step(state, tables, 0, greedy)
        noted += 1


@kernel
def expect_next(judge: Record, afters: Array, expected: Array, features: Array, after: Array) -> None:
    """Add to `expected` the features of the greedy placement on each board, averaged over the seven pieces.

    The last feature is the constant 1. A piece that loses adds nothing. `features` and `after` are scratch.
    """
    for sample in range(len(afters)):
        start_from(judge.boards, afters[sample])
        for piece in range(PIECES):
            if _describe_best(judge, piece, np.inf, features, after)[0] >= 0:
                for slot in range(len(features)):
                    expected[sample, slot] += features[slot] / PIECES
