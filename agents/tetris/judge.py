"""A judge rates placements by a weighted sum of features. It is one record: weights, limits and scratch."""

from collections.abc import Mapping

import numpy as np

from ...engine.game import State
from ...engine.jit import Array, Record, inline, kernel, layout
from ...engine.tetris.board import CEILING, WIDTH
from ...engine.tetris.pieces import PIECES, VISIBLE_ROWS
from .afterstates import (
    BOARDS,
    GROUP,
    MOST_GROUPS,
    aligned_zeros,
    landing_rows,
    place,
    put_in_lane,
    start_from,
    straight_drops,
)
from .features import FEATURES, measure
from .lanes import LANES, Lanes, every_lane, load, store

LOSS = -1e9
"""Added to the rating of a placement that loses: more than any weights can make up."""

_MOST_FEATURES = len(FEATURES)
_SPAWN_COLUMNS = slice(3, 7)

JUDGE = layout(
    boards=BOARDS,
    drops=(GROUP, (PIECES, MOST_GROUPS)),
    listed=GROUP,  # placements other than straight drops are gathered here
    listed_rows=(np.int32, (LANES,)),
    # What it found in the latest group.
    lost=(np.int32, (LANES,)),
    ratings=(np.float64, (LANES,)),
    measured=(np.float64, (_MOST_FEATURES, LANES)),
    # The features in use, by number.
    weights=(np.float64, (_MOST_FEATURES,)),
    features=(np.int32, (_MOST_FEATURES,)),
    count=np.int32,
    # A placement loses if it leaves a forbidden cell filled, or its top or bottom lands above these rows.
    forbidden=(np.int32, (WIDTH,)),
    highest_top=np.int32,
    highest_bottom=np.int32,
)


def new_judge(weights: Mapping[str, float], state: State) -> Record:
    """A judge for one thread, with weights by feature name, for the rules that a state is played under."""
    judge = aligned_zeros(1, JUDGE)[0]
    judge["drops"] = straight_drops()
    judge["count"] = count = len(weights)
    judge["features"][:count] = [list(FEATURES).index(name) for name in weights]
    aim(judge, np.array(list(weights.values())), state)
    return judge


def aim(judge: Record, weights: Array, state: State) -> None:
    """Give a judge other weights for its features, and the rules of another state."""
    judge["weights"][: len(weights)] = weights
    height = int(state["height"])
    judge["boards"]["height"] = VISIBLE_ROWS if state["modern"] else height
    judge["forbidden"] = -1 << height
    judge["highest_top"] = height if state["lose_first"] else 2 * CEILING
    judge["highest_bottom"] = VISIBLE_ROWS - 1 if state["modern"] else CEILING
    if state["modern"]:
        judge["forbidden"][_SPAWN_COLUMNS] = -1 << VISIBLE_ROWS


@inline
def _loses(judge: Record) -> Lanes:
    boards, overflow = judge.boards, every_lane(0)
    for x in range(WIDTH):
        overflow |= load(boards.columns, x) & judge.forbidden[x]
    row = load(boards.row, 0)
    locked_out = (row > judge.highest_bottom) & (load(boards.lines, 0) == 0)
    return (overflow != 0) | locked_out | (row + load(boards.piece_height, 0) > judge.highest_top)


@kernel
def rate_group(judge: Record, group: Record, dropped: bool | np.bool_) -> None:
    """Fill in `lost`, `measured` and `ratings`, for pieces that are dropped or else lie in `listed_rows`.

    Pass `np.bool_`: for a plain True or False, Numba would compile it once more.
    """
    boards = judge.boards
    place(boards, group, landing_rows(boards, group) if dropped else load(judge.listed_rows, 0))
    lost = _loses(judge)
    ratings = every_lane(0.0)
    for slot in range(judge.count):
        measured = measure(judge.features[slot], boards)
        store(judge.measured, slot, measured)
        ratings += measured * judge.weights[slot]
    store(judge.lost, 0, lost)
    store(judge.ratings, 0, ratings + lost * LOSS)


@inline
def rate_drops(judge: Record, columns: Array, piece: int, ratings: Array) -> None:
    """Rate each of the simple rules' actions for a piece, by its number."""
    start_from(judge.boards, columns)
    for number in range(MOST_GROUPS):
        group = judge.drops[piece, number]
        if group.count:
            rate_group(judge, group, np.bool_(True))
        for lane in range(group.count):
            ratings[group.actions[lane]] = judge.ratings[lane]


@inline
def list_placement(
    judge: Record, tables: Record, lane: int, piece: int, rotation: int, column: int, row: int
) -> None:
    put_in_lane(judge.listed, lane, tables, piece, rotation, column)
    judge.listed_rows[lane] = row


@inline
def rate_listed(judge: Record, columns: Array) -> None:
    """Rate the placements that `list_placement` put in lanes. One costs as much as sixteen."""
    start_from(judge.boards, columns)
    rate_group(judge, judge.listed, np.bool_(False))


@kernel
def best_drop(judge: Record, columns: Array, piece: int) -> tuple[int, float]:
    """The first of a piece's best straight drops, and its rating."""
    start_from(judge.boards, columns)
    best, best_rating = 0, -np.inf
    for number in range(MOST_GROUPS):
        group = judge.drops[piece, number]
        if group.count:
            rate_group(judge, group, np.bool_(True))
        for lane in range(group.count):
            if judge.ratings[lane] > best_rating:
                best, best_rating = group.actions[lane], judge.ratings[lane]
    return best, best_rating
