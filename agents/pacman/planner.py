"""Pac-Man's planner: the value of each move is its best route, less the risk that it leaves no escape."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.bits import count_ones
from ...engine.game import Game, State
from ...engine.grid import opposite
from ...engine.jit import Array, Record, kernel, widen
from ...engine.pacman.board import NONE, STOP, exits
from ...engine.specs import Options
from ..decision import Candidate, Overlay, Term
from .atlas import Atlas, chart, new_atlas
from .escape import Escape, new_escape, risk_at
from .prospects import capsule_worth, list_goals
from .routes import DEEPEST, HESITATION, RISK, ROUTE, STYLE, TERMS, TURNING_BACK, Beam, find_route, new_beam

_CLASSROOM = {"move": 1, "life": 1500, "greed": 1.7, "guessed": 0.1}
_ARCADE = {"move": 10, "life": 4000, "greed": 2.3, "guessed": 1}
_EITHER = {
    "discount": 0.97,
    "nearing": 0.5,
    "stretch": 3,
    "turning": 1,
    "trust": 0.95,
    "detour": 1,
    "doubt": 0.5,
    "share": 0.85,
    "fading": 0.75,
}


class PlannerOptions(Options):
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


class Planner(NamedTuple):
    atlas: Atlas
    beam: Beam
    escape: Escape
    style: Array
    routes: Array
    """The best for each first move."""


def new_planner(game: Game, options: PlannerOptions) -> Planner:
    cells, style = int(game.tables["size"]), np.zeros(1, STYLE)
    settings = _EITHER | (_ARCADE if game.tables["arcade"] else _CLASSROOM) | {"caution": 1}
    for name, value in (
        settings | {name: getattr(options, name) for name in PlannerOptions.model_fields}
    ).items():
        style[name] = value
    return Planner(
        new_atlas(game), new_beam(options.width, cells), new_escape(cells), style, np.zeros(STOP + 1, ROUTE)
    )


@kernel
def survey(planner: Planner, state: Record, tables: Record) -> None:
    """Work out what all routes from this state have in common."""
    style = planner.style[0]
    chart(planner.atlas, state, tables)
    # A level that drags on wears his patience out, so that he waits for nothing for ever.
    style.patience = min(max(2 - state.age / (100 + 2 * state.in_all), 0), 1)
    style.capsule = capsule_worth(state, tables, style) * style.patience * style.hunts
    style.goal_count = list_goals(state, tables, style.capsule > 0, planner.beam.goals)
    style.rounds = 0


@kernel
def plan(planner: Planner, state: Record, tables: Record, legal: Array, values: Array) -> None:
    """Write the points that each of Pac-Man's legal actions is worth, on any board where he is to move."""
    survey(planner, state, tables)
    style, distance = planner.style[0], planner.atlas.distance
    is_dawdling = count_ones(exits(state, state.pacman)) > 2 and state.moves % (style.hesitation + 1) > 0
    for action in range(STOP + 1):
        if not legal[action]:
            continue
        find_route(
            planner.beam, state, tables, distance, style, 1 << action, widen(NONE), planner.routes[action:]
        )
        route = planner.routes[action]
        risk = risk_at(planner.escape, state, tables, distance, style, widen(route.cells[0]))
        route.terms[RISK] = -risk * style.life * style.caution * max(style.patience, 0.05)
        route.terms[TURNING_BACK] = -style.turning * style.move * (action == opposite(state.heading))
        route.terms[HESITATION] = -style.life / 4 * (is_dawdling and action != STOP)
        values[action] = route.value + route.terms[RISK] + route.terms[TURNING_BACK] + route.terms[HESITATION]


def route_overlay(name: str, seen: State, route: Record) -> Overlay:
    cells = [int(seen["pacman"]), *route["cells"][: route["moves"]].tolist()]
    return Overlay(name, "path", cells[cells[0] == cells[1] :])


def describe_route(planner: Planner, seen: State, candidate: Candidate) -> None:
    """Give a candidate the terms and the route of the last `plan`."""
    route = planner.routes[candidate.action]
    candidate.terms = [
        Term(name, points) for name, points in zip(TERMS, route["terms"].tolist(), strict=True) if points
    ]
    candidate.overlays, candidate.rated_after = [route_overlay("planned route", seen, route)], None
