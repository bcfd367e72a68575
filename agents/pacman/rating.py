"""Four rules of thumb that rate a position for Pac-Man. The reflex agent and the tree searches share them."""

from typing import NamedTuple

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements, inline, kernel, widen
from ...engine.pacman.board import MOST_GHOSTS, NONE, PACMAN
from ...engine.pacman.rules import fright_moves
from ...engine.specs import Options
from ..decision import Term
from ..search import game_tree
from .atlas import Atlas, chart, new_atlas
from .bearings import (
    ghost_cells,
    is_prey,
    is_threat,
    moves_to_touch,
    nearest_capsule,
    nearest_food,
)

_NAMES = {  # by the option that weighs each
    "ghosts": "danger from ghosts",
    "food": "dots left, and the way to the next",
    "score": "score",
    "capsules": "ghosts that he could eat",
}
_GHOSTS, _FOOD, _SCORE, _CAPSULES = range(len(_NAMES))
_CAUGHT = MOST_GHOSTS + 1  # more danger than every ghost at his heels
_HALF_A_DOT_AWAY = 10  # however far the next dot is, the way to it counts for less than a dot


class RatingOptions(Options):
    ghosts: float = Field(-200, ge=-1e4, le=1e4, description="The weight of a ghost one move away. 0 is off")
    food: float = Field(-10, ge=-1e4, le=1e4, description="The weight of each dot left. 0 is off")
    score: float = Field(1, ge=-100, le=100, description="The weight of each point. 0 is off")
    capsules: float = Field(
        150, ge=-1e4, le=1e4, description="The weight of a scared ghost within reach. 0 is off"
    )

    @field_validator(*_NAMES, mode="before")
    @classmethod
    def _allow_switches(cls, given: object, info: ValidationInfo) -> object:
        usual = cls.model_fields[str(info.field_name)].default
        return {"on": usual, "true": usual, "off": 0, "false": 0}.get(str(given).lower(), given)


class Rater(NamedTuple):
    atlas: Atlas
    weights: Array
    features: Array
    """Of the position last rated."""
    root: Array
    """The one state that deaths and levels are counted from."""


def new_rater(game: Game, options: RatingOptions) -> Rater:
    weights = np.array([getattr(options, option) for option in _NAMES], np.float64)
    return Rater(new_atlas(game), weights, np.zeros(len(weights)), np.zeros(1, game.blank.dtype))


@inline
def _danger(rater: Rater, state: Record, tables: Record) -> float:
    """1 for a ghost that is a move away, 1/16 at two moves, and so on."""
    danger = float(_CAUGHT * (state.deaths - rater.root[0].deaths))
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if is_threat(ghost):
            danger += 1 / float(moves_to_touch(rater.atlas, state, tables, ghost, state.pacman)) ** 4
    return danger


@inline
def _food_to_go(rater: Rater, state: Record, tables: Record) -> float:
    if state.cleared > rater.root[0].cleared:
        return float(state.left - state.in_all)  # the next level's dots are no loss
    food = nearest_food(rater.atlas, state, tables, widen(state.pacman))
    way = 0 if food == NONE else rater.atlas.distance[state.pacman, food]
    return float(state.left + way / (way + _HALF_A_DOT_AWAY))


@inline
def _prey(rater: Rater, state: Record, tables: Record) -> float:
    """Each ghost counts by the share of its fright left when he gets there; by half if he needs a capsule."""
    distance, capsule, prey = rater.atlas.distance, nearest_capsule(rater.atlas, state, tables), 0.0
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if is_prey(ghost):
            prey += max(0.0, 1 - distance[state.pacman, ghost.cell] / ghost.scared)
        elif capsule != NONE and ghost.cell != NONE and not ghost.away:
            way = distance[state.pacman, capsule] + distance[capsule, ghost.cell]
            prey += max(0.0, 1 - way / fright_moves(state, tables)) / 2
    return prey


@kernel
def rate(rater: Rater, state: Record, tables: Record, player: int) -> float:
    """A steered ghost wants the opposite of what Pac-Man does."""
    features, side = rater.features, 1 if player == PACMAN else -1
    features[_GHOSTS] = side * _danger(rater, state, tables)
    features[_FOOD] = side * _food_to_go(rater, state, tables)
    features[_SCORE] = side * state.scores[PACMAN]
    features[_CAPSULES] = side * _prey(rater, state, tables)
    rating = 0.0
    for term in range(len(features)):
        rating += features[term] * rater.weights[term]
    return rating


@implements(game_tree.prepare, Rater)
def _prepare(rater: Rater, seen: Record, tables: Record) -> None:
    chart(rater.atlas, seen, tables)
    rater.root[0] = seen


@implements(game_tree.evaluate, Rater)
def _evaluate(rater: Rater, state: Record, tables: Record, player: int) -> float:
    return rate(rater, state, tables, player)


def rating_terms(rater: Rater, state: State, tables: Record, player: int) -> list[Term]:
    rate(rater, state, tables, player)
    food = nearest_food(rater.atlas, state, tables, int(state["pacman"]))
    capsule = nearest_capsule(rater.atlas, state, tables)
    cells = {
        "ghosts": ghost_cells(state, scared=False),
        "food": (food,),
        "score": (),
        "capsules": ghost_cells(state, scared=True) or (capsule,),
    }
    parts = zip(_NAMES, rater.features.tolist(), rater.weights.tolist(), strict=True)
    return [
        Term(_NAMES[key], feature * weight, feature, weight, tuple(c for c in cells[key] if c != NONE), key)
        for key, feature, weight in parts
    ]
