"""How every linear agent chooses: rate the placements, and perhaps look past the best few."""

from typing import NamedTuple

import numpy as np

from ...engine.game import State
from ...engine.jit import Array, Record, implements, inline, kernel
from ...engine.rules import CHANCE, apply
from ...engine.tetris import rules
from ...engine.tetris.pieces import PIECES
from ..compiled import weigh
from .judge import LOSS, best_drop, list_placement, rate_drops, rate_listed
from .lanes import LANES


class Sight(NamedTuple):
    """How an agent looks ahead, which it can do only under the simple rules. See the champion's options."""

    width: int = 0
    margin: float = 0.0
    depth: int = 0


class Brain(NamedTuple):
    linear_judge: Record
    sight: Sight
    trials: Array
    """Two states: after a placement, and after the one that follows."""
    searched: Array
    """By action."""
    replies: Array
    """By action and next piece: see `_reply`."""
    outlooks: Array
    """By action: what was added to its own rating."""


def new_brain(judge: Record, blank: State) -> Brain:
    searched, replies = np.zeros(rules.DROPS, np.bool_), np.zeros((rules.DROPS, PIECES))
    return Brain(judge, Sight(), np.zeros(2, blank.dtype), searched, replies, np.zeros(rules.DROPS))


@kernel
def rate_legal(judge: Record, state: Record, tables: Record, legal: Array, ratings: Array) -> None:
    """Rate each legal action, under either rules."""
    if not state.modern:
        rate_drops(judge, state.columns, state.queue[0], ratings)
        return
    waiting = 0
    for action in range(len(legal)):
        if legal[action]:
            piece, rotation, column, row, _ = rules.placement(state, tables, action)
            list_placement(judge, tables, waiting, piece, rotation, column, row)
            judge.listed.actions[waiting] = action
            waiting += 1
        if waiting == LANES or action == len(legal) - 1:
            rate_listed(judge, state.columns)
            for lane in range(waiting):
                ratings[judge.listed.actions[lane]] = judge.ratings[lane]
            waiting = 0


@inline
def _best_unsearched(brain: Brain, legal: Array, ratings: Array) -> int:
    best = -1
    for action in range(rules.DROPS):
        if legal[action] and not brain.searched[action] and (best < 0 or ratings[action] > ratings[best]):
            best = action
    return best


@inline
def _reply(brain: Brain, tables: Record, piece: int) -> float:
    """The rating of a piece's best placement on the trial board, and at depth 2 the mean of the next's."""
    judge = brain.linear_judge
    action, rating = best_drop(judge, brain.trials[0].columns, piece)
    if brain.sight.depth > 1 and rating > LOSS / 2:
        brain.trials[1] = brain.trials[0]
        apply(brain.trials[1], tables, CHANCE, piece)
        apply(brain.trials[1], tables, 0, action)
        for later_piece in range(PIECES):
            rating += best_drop(judge, brain.trials[1].columns, later_piece)[1] / PIECES
    return rating


@inline
def _look_past(brain: Brain, seen: Record, tables: Record, action: int) -> None:
    brain.trials[0] = seen
    apply(brain.trials[0], tables, 0, action)
    brain.outlooks[action] = 0.0
    for piece in range(PIECES):
        brain.replies[action, piece] = _reply(brain, tables, piece)
        brain.outlooks[action] += brain.replies[action, piece] / PIECES


@implements(weigh, Brain)
def _weigh(brain: Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    """A value is the placement's rating, plus its outlook if the agent looks ahead."""
    rate_legal(brain.linear_judge, seen, tables, legal, values)
    if brain.sight.width == 0:
        return
    brain.searched[:] = False
    chosen, action = 0, _best_unsearched(brain, legal, values)
    least = max(values[action] - brain.sight.margin, LOSS / 2)
    while action >= 0 and values[action] >= least:
        brain.searched[action] = True
        chosen += 1
        if chosen == brain.sight.width:
            least = values[action]  # from here on, only its equals
        action = _best_unsearched(brain, legal, values)
    if chosen < 2:  # there is nothing to decide
        brain.searched[:] = False
        return
    worst = np.inf
    for action in range(rules.DROPS):
        if brain.searched[action]:
            _look_past(brain, seen, tables, action)
            worst = min(worst, brain.outlooks[action])
    for action in range(rules.DROPS):
        if not brain.searched[action]:
            brain.outlooks[action] = worst  # so that it cannot overtake one that was searched
        if legal[action]:
            values[action] += brain.outlooks[action]
