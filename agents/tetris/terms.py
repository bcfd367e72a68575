"""A placement's rating taken apart: each feature, its weight, and the cells that it counted."""

from collections.abc import Sequence

import numpy as np

from ...engine.game import State
from ...engine.jit import Array, Record, kernel
from ...engine.tetris import rules
from ...engine.tetris.board import WIDTH
from ..decision import Term
from .features import FEATURES
from .judge import LOSS, list_placement, rate_listed
from .lanes import LANES


@kernel
def _rate_actions(judge: Record, state: Record, tables: Record, actions: Array) -> None:
    for lane in range(len(actions)):
        piece, rotation, column, row, _ = rules.placement(state, tables, actions[lane])
        list_placement(judge, tables, lane, piece, rotation, column, row)
    rate_listed(judge, state.columns)


def placement_terms(judge: Record, state: State, tables: Record, actions: Sequence[int]) -> list[list[Term]]:
    """For each action, terms that add up to its rating."""
    terms: list[list[Term]] = [[] for _ in actions]
    for first in range(0, len(actions), LANES):
        group = slice(first, first + LANES)
        _add_terms(judge, state, tables, np.array(actions[group]), terms[group])
    return terms


def _add_terms(judge: Record, state: State, tables: Record, actions: Array, terms: list[list[Term]]) -> None:
    names, count, lit = list(FEATURES), int(judge["count"]), judge["boards"]["lit"]
    rows = np.arange(judge["boards"]["height"])[:, None, None]
    for slot in range(count):
        name, weight = names[judge["features"][slot]], float(judge["weights"][slot])
        # With this feature alone in use, the lit cells are its own.
        first_feature, judge["features"][0] = judge["features"][0], judge["features"][slot]
        judge["count"], lit[:] = 1, 0
        _rate_actions(judge, state, tables, actions)
        judge["count"], judge["features"][0] = count, first_feature
        lit_by_lane = (lit >> rows & 1).reshape(len(rows) * WIDTH, LANES).T
        for own, amount, cells in zip(terms, judge["measured"][0].tolist(), lit_by_lane, strict=False):
            counted = tuple(cells.nonzero()[0].tolist())
            own.append(Term(name.replace("_", " "), amount * weight, amount, weight, counted, name))
    for own, lost in zip(terms, judge["lost"], strict=False):
        if lost:
            own.append(Term("tops out", LOSS))
