"""The reflex agent: it rates the position after each move, before any ghost replies."""

from typing import NamedTuple

import numpy as np

from ...engine.game import State
from ...engine.jit import Array, Record, implements
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision
from ..search.game_tree import prepare
from .bearings import try_move
from .rating import Rater, RatingOptions, new_rater, rate, rating_terms


class _Reflex(NamedTuple):
    rater: Rater
    trial: Array


@implements(weigh, _Reflex)
def _weigh(brain: _Reflex, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    prepare(brain.rater, seen, tables)
    for action in range(len(legal)):
        if legal[action]:
            try_move(brain.trial, seen, tables, player, action)
            values[action] = rate(brain.rater, brain.trial[0], tables, player)


class Reflex(CompiledAgent):
    name = "reflex"
    summary = "Rates each step by four rules of thumb (reflex agent)"
    how = (
        "Keep away from ghosts, head for the nearest dot, take points, and go after ghosts that a capsule "
        "makes edible. Set a weight to 0 to see how it does without that rule. It looks one step ahead, so "
        "two ghosts can close a corridor on it."
    )
    options_type = RatingOptions
    options: RatingOptions

    def new_brain(self) -> _Reflex:
        return _Reflex(new_rater(self.game, self.options), np.zeros(1, self.game.blank.dtype))

    def explain(
        self, brain: _Reflex, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            try_move(brain.trial, seen, self.game.tables, player, candidate.action)
            candidate.terms = rating_terms(brain.rater, brain.trial[0], self.game.tables, player)
        note = "It rated the position that each move leads to, and looked no further."
        return Decision(action, candidates, "rating", note, len(candidates))
