"""The risk that unseen ghosts add to each move: the planner's, for each place close by, times its chance.

A few imagined worlds would not do for this. They either miss a chance of 1% or make it 50%.
"""

from typing import NamedTuple

import numpy as np

from ...engine.game import Game
from ...engine.jit import Array, Record, inline, kernel
from ...engine.pacman.board import NONE, STATE, STOP, is_in_maze
from .atlas import chart
from .planner import Planner, new_planner, plan
from .routes import CAUGHT_ON_ROUTE, RISK
from .style import PlannerOptions
from .tracker import Tracker, put

_CLOSE, _WHEN_CHASED = 4, 12
"""How many moves from him a ghost's place is weighed."""
_NEGLIGIBLE = 3e-4


class Lookout(NamedTuple):
    planner: Planner
    """Plans a single move, for the sake of its risk."""
    boards: Array
    """The likely one, with each unseen ghost that has a place more likely than not, and a spare."""
    likely_risk: Array
    """Points for each action, on the likely board."""
    added_risk: Array
    """What the rest of the belief adds to that."""


def new_lookout(game: Game, options: PlannerOptions, planner: Planner) -> Lookout:
    glance = new_planner(game, options.model_copy(update={"depth": 1, "width": 1}))
    return Lookout(
        glance._replace(atlas=planner.atlas), np.zeros(2, STATE), np.zeros(STOP + 1), np.zeros(STOP + 1)
    )


@inline
def _reach(board: Record, distance: Array, number: int) -> int:
    """With another ghost at his heels he cannot turn back, so this one matters from much farther."""
    for other in range(board.ghost_count):
        ghost = board.ghosts[other]
        if other != number and is_in_maze(ghost) and not ghost.scared and distance[ghost.cell] <= _CLOSE:
            return _WHEN_CHASED
    return _CLOSE


@inline
def _add_risk(lookout: Lookout, legal: Array, chance: float) -> None:
    """Of the last plan."""
    for action in range(STOP + 1):
        terms = lookout.planner.routes[action].terms
        if legal[action]:
            lookout.added_risk[action] += chance * (terms[RISK] + terms[CAUGHT_ON_ROUTE])


@kernel
def look_out(
    lookout: Lookout, tracker: Tracker, seen: Record, tables: Record, legal: Array, scratch: Array
) -> None:
    """Fill in both risks. It varies one ghost at a time, so it misses a pincer of two unlikely ones."""
    planner, likely, spare = lookout.planner, lookout.boards[0], lookout.boards[1]
    lookout.boards[0], lookout.added_risk[:] = seen, 0
    for number in range(seen.ghost_count):
        for guess in tracker.guesses[number, : tracker.tracks[number].count]:
            if guess.chance > 0.5:
                put(likely, number, guess)

    chart(planner.atlas, seen, tables)
    distance, weighed = planner.atlas.distance[seen.pacman], 0.0
    for number in range(seen.ghost_count):
        lookout.boards[1] = likely
        reach, far_off = _reach(likely, distance, number), 0.0
        for guess in tracker.guesses[number, : tracker.tracks[number].count]:
            if max(distance[guess.ghost.cell], guess.ghost.scared) <= reach and guess.chance > _NEGLIGIBLE:
                put(spare, number, guess)
                plan(planner, spare, tables, legal, scratch)
                _add_risk(lookout, legal, guess.chance)
                weighed += guess.chance
            else:
                far_off += guess.chance
        if 0 < far_off < 1 and likely.ghosts[number].cell != NONE:
            spare.ghosts[number].cell = NONE
            plan(planner, spare, tables, legal, scratch)
            _add_risk(lookout, legal, far_off)
            weighed += far_off

    plan(planner, likely, tables, legal, scratch)
    _add_risk(lookout, legal, -weighed)  # each of those boards took the place of the likely one
    for action in range(STOP + 1):
        lookout.likely_risk[action] = planner.routes[action].terms[RISK]
