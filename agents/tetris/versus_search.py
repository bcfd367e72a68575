"""Planning an attack under the modern rules.

Each placement is followed by the previews, each played greedily, with hold, by a straight drop. A plan is
worth the garbage that it sends, less the lines that it wastes, plus the rating of the board that it leaves.
"""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, Record, implements, inline, kernel, layout
from ...engine.rules import OVER, apply
from ...engine.tetris import rules
from ...engine.tetris.board import WIDTH, landing_row, shape_of
from ...engine.tetris.movement import BLOCKED, NO_SPIN, placement_at, spawn
from ...engine.tetris.pieces import VISIBLE_ROWS
from ...engine.tetris.rules import NONE
from ...engine.tetris.scoring import garbage_for, is_difficult
from ..compiled import weigh
from .afterstates import MOST_GROUPS, start_from
from .features import FEATURES
from .judge import LOSS, list_placement, rate_group, rate_listed

DEEPEST = rules.PREVIEWS - 1  # an empty hold takes a piece from the previews

PLAN = layout(
    actions=(np.int16, (1 + DEEPEST,)),
    length=np.int16,
    garbage=np.int16,
    wasted=np.int16,
    fate=np.int8,  # 1 if it reaches the goal, -1 if it tops out, else 0
    measured=(np.float32, (len(FEATURES),)),  # of its last placement, in the judge's order
)


class Planner(NamedTuple):
    judge: Record
    depth: int
    garbage_weight: float
    waste_weight: float
    trial: Array
    plans: Array
    """By first action."""


@inline
def _clear(state: Record, lines: int, spin: int, perfect: bool) -> tuple[int, int]:
    """The garbage that a clear makes, and how many of its lines are wasted on an easy one."""
    difficult = is_difficult(lines, spin)
    garbage = garbage_for(lines, spin, difficult and state.back_to_back, np.int64(state.combo), perfect)  # type: ignore[arg-type]
    return garbage, 0 if difficult else lines


@kernel
def _best_drop(planner: Planner, state: Record, tables: Record) -> int:
    judge, best, best_worth = planner.judge, NONE, -np.inf
    start_from(judge.boards, state.columns)
    for swapped in range(2):
        piece = rules.swap_piece(state) if swapped else state.queue[0]
        for number in range(0 if piece == NONE else MOST_GROUPS):
            group = judge.drops[piece, number]
            if group.count:
                rate_group(judge, group, np.bool_(True))
            for lane in range(group.count):
                garbage, wasted = _clear(state, np.int64(judge.boards.lines[lane]), NO_SPIN, False)  # type: ignore[arg-type]
                worth = judge.ratings[lane] + planner.garbage_weight * garbage + planner.waste_weight * wasted
                if worth > best_worth:
                    rotation, column = divmod(group.actions[lane], WIDTH)
                    row = landing_row(state.columns, shape_of(tables, piece, rotation), column)
                    if row < VISIBLE_ROWS:
                        best, best_worth = placement_at(swapped == 1, NO_SPIN, rotation, row, column), worth
    return best


@inline
def _extend(planner: Planner, plan: Record, state: Record, tables: Record, action: int) -> None:
    judge, hole = planner.judge, state.hole
    piece, rotation, column, row, spin = rules.placement(state, tables, action)
    list_placement(judge, tables, 0, piece, rotation, column, row)
    rate_listed(judge, state.columns)
    emptied = True
    for x in range(WIDTH):
        emptied &= judge.boards.columns[x, 0] == 0
    garbage, wasted = _clear(state, np.int64(judge.boards.lines[0]), spin, emptied)  # type: ignore[arg-type]
    plan.garbage += garbage
    plan.wasted += wasted
    plan.actions[plan.length] = action
    plan.length += 1
    for slot in range(judge.count):
        plan.measured[slot] = judge.measured[slot, 0]
    apply(state, tables, 0, action)
    # Chance is to move, so the rules have not yet seen whether the next piece has room over any new garbage.
    blocked = state.queue[0] != NONE and spawn(state.columns, tables, state.queue[0]) == BLOCKED
    plan.fate = 1 if state.lines >= state.goal else -1 if state.turn == OVER or blocked else 0
    state.hole = hole  # the next one is not drawn yet, so assume the same


@implements(weigh, Planner)
def _weigh(planner: Planner, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    judge, state = planner.judge, planner.trial[0]
    for first in range(len(legal)):
        if not legal[first]:
            continue
        plan, action = planner.plans[first], first
        plan.length = plan.garbage = plan.wasted = 0
        planner.trial[0] = seen
        while True:
            _extend(planner, plan, state, tables, action)
            if plan.fate or plan.length > planner.depth:
                break
            action = _best_drop(planner, state, tables)
            if action == NONE:
                plan.fate = -1
                break
        value = planner.garbage_weight * plan.garbage + planner.waste_weight * plan.wasted
        for slot in range(judge.count):
            value += judge.weights[slot] * plan.measured[slot]
        values[first] = value - plan.fate * LOSS / plan.length  # win soon, or lose late
