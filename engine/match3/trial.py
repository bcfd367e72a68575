"""What only playing a level can show: whether its presets can be dealt, and whether its cascades end."""

from dataclasses import replace

import numpy as np

from .. import rules
from ..errors import InputError
from ..jit import Array, Record, kernel, new_record, widen
from ..rng import random_below
from .board import STATE, SWAPS
from .dealing import DEAL_STREAM, deal
from .level import Level
from .rules import MOST_WAVES
from .runs import list_swaps
from .tables import tables_of

_MOVES = 200


@kernel
def _longest_cascade(state: Record, tables: Record, actions: Array) -> int:
    longest = 0
    while state.turn != rules.OVER and longest < MOST_WAVES:
        choice = random_below(state.rng, DEAL_STREAM, list_swaps(state, actions))
        rules.step(state, tables, widen(0), actions[choice])
        longest = max(longest, state.waves)
    return longest


def check_playable(level: Level) -> None:
    tables, state = tables_of([replace(level, moves=_MOVES, goal=())]), new_record(STATE)
    state["players_count"] = 1
    rules.begin(state, tables, 0)
    if not deal(state.copy(), tables["presets"][0], state["rng"]):
        raise InputError("the preset tiles leave no way to deal a board with a move and no run; remove some")
    if _longest_cascade(state, tables, np.zeros(SWAPS, np.int64)) >= MOST_WAVES:
        raise InputError(
            f"cascades on this level would not end: one passed {MOST_WAVES} waves in a trial. "
            f"Add a colour or some fixed cells{', or turn specials off' * level.specials}"
        )
