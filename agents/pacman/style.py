"""How the planner weighs things: its options, and the settings behind them."""

from typing import ClassVar

import numpy as np
from pydantic import Field

from ...engine.game import Game
from ...engine.jit import Array, Record, layout
from ...engine.specs import Options

DEEPEST = 64
MOST_PHANTOMS = 256

STYLE = layout(
    depth=np.int64,
    width=np.int64,
    foresight=np.int64,
    hunts=np.bool_,
    hesitation=np.int64,
    move=np.float64,  # the points that a move is worth,
    life=np.float64,  # a life,
    capture=np.float64,  # and a capture on a route, which with aimless ghosts is only a guess
    greed=np.float64,  # how many ghosts a capsule is kept for
    luck=np.float64,  # the discount, for each move ahead, on what hangs on the ghosts
    is_pursued=np.bool_,  # whether every way of a ghost that is not scared counts as certain
    phantoms=np.int64,  # the most ways of the ghosts that he follows at once
    fading=np.float64,  # the discount, for each move ahead, on a meeting that he may yet see coming
    stretch=np.float64,  # the moves that it costs to come back for a separate stretch of dots
    # Set for each decision.
    patience=np.float64,  # from 1 down to 0
    capsule=np.float64,  # the points that one is kept for
    goal_count=np.int64,
    rounds=np.int64,  # played in the search
)

_USUAL = {"fading": 0.88, "phantoms": 96}
_CLASSROOM = _USUAL | {"move": 1, "life": 1500, "capture": 150, "greed": 1.5, "luck": 0.9}
_ARCADE = _USUAL | {"move": 20, "life": 4000, "capture": 4000, "greed": 2.3, "luck": 0.97}

# Changes to the classroom's.
_PURSUED = {"is_pursued": True, "life": 6000, "greed": 3, "fading": 0.8, "phantoms": MOST_PHANTOMS}
"""Directional ghosts turn towards him wherever he goes, and a capsule is his only way out of their traps."""
_IN_THE_DARK = {"move": 3, "greed": 0.7}
"""Any move may meet a ghost unseen, so he hurries, and does not wait for two ghosts to come to a capsule."""


class PlannerOptions(Options):
    expects_pursuit: ClassVar[bool] = False

    depth: int = Field(30, ge=1, le=DEEPEST, description="How many moves long its routes are")
    width: int = Field(
        4,
        ge=1,
        le=256,
        description="How many routes it keeps for each first move",
        json_schema_extra={"visitor_maximum": 16},
    )
    foresight: int = Field(12, ge=0, le=30, description="Moves for which it checks that it has an escape")
    hunts: bool = Field(True, description="Whether it goes after scared ghosts and fruit, and saves capsules")
    hesitation: int = Field(0, ge=0, le=50, description="The most moves that it dawdles at a junction")


def _settings(tables: Record, options: PlannerOptions) -> dict[str, float]:
    if tables["arcade"]:
        return _ARCADE
    if tables["sight"]:
        return _CLASSROOM | _IN_THE_DARK
    return _CLASSROOM | _PURSUED if options.expects_pursuit else _CLASSROOM


def new_style(game: Game, options: PlannerOptions) -> Array:
    style = np.zeros(1, STYLE)
    for name, value in _settings(game.tables, options).items():
        style[name] = value
    for name in PlannerOptions.model_fields:
        style[name] = getattr(options, name)
    # A short route sees the cost of splitting a stretch but not the gain, and would never bite into one.
    style["stretch"] = min(options.depth / 15, 2)
    return style
