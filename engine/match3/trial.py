"""What only a trial can show: whether a board can be dealt around a level's presets."""

import numpy as np

from .. import rules
from ..errors import InputError
from ..jit import new_record
from .board import STATE
from .dealing import deal
from .level import Level
from .tables import fields_of, presets_of


def check_playable(level: Level) -> None:
    state = new_record(STATE)
    for field, value in fields_of(level).items():
        state[field] = value
    rules.reseed(state, 0)
    presets = np.array(presets_of(level), np.int64)
    if any(presets) and not deal(state, presets, state["rng"]):
        raise InputError("the preset tiles leave no way to deal a board with a move and no run; remove some")
