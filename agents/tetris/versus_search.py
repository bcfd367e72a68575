"""Planning an attack under the modern rules.

Each placement is followed by the previews, each played with hold, by a straight drop. After each piece only
the best few plans go on (a beam search), and a beam of one plays greedily. A plan is worth the garbage that
it sends, less the lines that it wastes, plus the rating of the board that it leaves.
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
    nodes=np.int16,  # placements played in the search for it
    garbage=np.int16,
    wasted=np.int16,
    fate=np.int8,  # 1 if it reaches the goal, -1 if it tops out, else 0
    measured=(np.float32, (len(FEATURES),)),  # of its last placement, in the judge's order
)
DROP = layout(parent=np.int64, action=np.int64, worth=np.float64)


class Planner(NamedTuple):
    judge: Record
    depth: int
    garbage_weight: float
    waste_weight: float
    plans_perfect_clears: bool
    boards: Array
    beam: Array
    """Plans under way, beside the boards that they leave. One row is filled from the other, in turn."""
    drops: Array
    """The best ways to go on from the beam, best first."""
    plans: Array
    """By first action."""


@inline
def _clear(state: Record, lines: int, spin: int, perfect: bool) -> tuple[int, int]:
    """The garbage that a clear makes, and how many of its lines are wasted on an easy one."""
    difficult = is_difficult(lines, spin)
    garbage = garbage_for(lines, spin, difficult and state.back_to_back, np.int64(state.combo), perfect)  # type: ignore[arg-type]
    return garbage, 0 if difficult else lines


@inline
def _attack(planner: Planner, garbage: int, wasted: int) -> float:
    return planner.garbage_weight * garbage + planner.waste_weight * wasted


@inline
def _shortlist(drops: Array, parent: int, action: int, worth: float) -> None:
    """Put a drop in its place, pushing the last one out."""
    place = len(drops) - 1
    while place and worth > drops[place - 1].worth:
        drops[place] = drops[place - 1]
        place -= 1
    drops[place].parent, drops[place].action, drops[place].worth = parent, action, worth


@kernel
def _list_drops(planner: Planner, state: Record, tables: Record, parent: int, so_far: float) -> None:
    judge, drops = planner.judge, planner.drops
    start_from(judge.boards, state.columns)
    for swapped in range(2):
        piece = rules.swap_piece(state) if swapped else state.queue[0]
        for number in range(0 if piece == NONE else MOST_GROUPS):
            group = judge.drops[piece, number]
            if group.count:
                rate_group(judge, group, np.bool_(True))
            for lane in range(group.count):
                garbage, wasted = _clear(state, np.int64(judge.boards.lines[lane]), NO_SPIN, False)  # type: ignore[arg-type]
                worth = judge.ratings[lane] + _attack(planner, garbage, wasted) + so_far
                if worth > drops[-1].worth:
                    rotation, column = divmod(group.actions[lane], WIDTH)
                    row = landing_row(state.columns, shape_of(tables, piece, rotation), column)
                    if row < VISIBLE_ROWS:
                        action = placement_at(swapped == 1, NO_SPIN, rotation, row, column)
                        _shortlist(drops, parent, action, worth)


@inline
def _extend(planner: Planner, plan: Record, state: Record, tables: Record, action: int) -> None:
    judge, hole = planner.judge, state.hole
    piece, rotation, column, row, spin = rules.placement(state, tables, action)
    list_placement(judge, tables, 0, piece, rotation, column, row)
    rate_listed(judge, state.columns)
    emptied = planner.plans_perfect_clears or plan.length == 0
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


@inline
def _value(planner: Planner, plan: Record) -> float:
    value = _attack(planner, plan.garbage, plan.wasted)
    for slot in range(planner.judge.count):
        value += planner.judge.weights[slot] * plan.measured[slot]
    return float(value - plan.fate * LOSS / plan.length)  # win soon, or lose late


@kernel
def _search(planner: Planner, seen: Record, tables: Record, first: int) -> float:
    """Write the best plan that begins with this action, and return its value."""
    boards, beam, drops, best = planner.boards, planner.beam, planner.drops, -np.inf
    boards[0, 0] = seen
    beam[0, 0].length = beam[0, 0].garbage = beam[0, 0].wasted = 0
    drops[0].parent, drops[0].action, count, nodes = 0, first, 1, 0
    for piece in range(planner.depth + 1):
        old, new = piece % 2, 1 - piece % 2
        nodes += count
        for at in range(count):
            boards[new, at], beam[new, at] = boards[old, drops[at].parent], beam[old, drops[at].parent]
            _extend(planner, beam[new, at], boards[new, at], tables, drops[at].action)
        for drop in drops:
            drop.worth = -np.inf
        for at in range(count):
            plan, is_last = beam[new, at], piece == planner.depth
            if not (plan.fate or is_last):
                _list_drops(planner, boards[new, at], tables, at, _attack(planner, plan.garbage, plan.wasted))
                if drops[0].worth == -np.inf:
                    plan.fate = -1
            if (plan.fate or is_last) and _value(planner, plan) > best:
                planner.plans[first], best = plan, _value(planner, plan)
        count = 0
        for drop in drops:
            count += drop.worth > -np.inf
    planner.plans[first].nodes = nodes
    return best


@implements(weigh, Planner)
def _weigh(planner: Planner, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    for first in range(len(legal)):
        if legal[first]:
            values[first] = _search(planner, seen, tables, first)
