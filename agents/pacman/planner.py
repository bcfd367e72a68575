"""Pac-Man's planner: the value of each move is its best route, less the risk that it leaves no escape."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import count_ones
from ...engine.game import Game, State
from ...engine.jit import Array, Record, kernel, widen
from ...engine.pacman.board import NONE, STOP, exits
from ..decision import Candidate, Overlay, Term
from .atlas import Atlas, chart, new_atlas
from .beam import Beam, find_route, new_beam
from .escape import Escape, new_escape, risk_at
from .prospects import capsule_worth, list_goals
from .routes import HESITATION, RISK, ROUTE, TERMS
from .style import PlannerOptions, new_style

_LEAST_CAUTION = 0.05


class Planner(NamedTuple):
    atlas: Atlas
    beam: Beam
    escape: Escape
    style: Array
    routes: Array
    """The best for each first move."""


def new_planner(game: Game, options: PlannerOptions) -> Planner:
    cells, routes = int(game.tables["size"]), np.zeros(STOP + 1, ROUTE)
    return Planner(
        new_atlas(game), new_beam(options.width, cells), new_escape(cells), new_style(game, options), routes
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
        route.terms[RISK] = -risk * style.life * max(style.patience, _LEAST_CAUTION)
        route.terms[HESITATION] = -style.life / 4 * (is_dawdling and action != STOP)
        values[action] = route.value + route.terms[RISK] + route.terms[HESITATION]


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
