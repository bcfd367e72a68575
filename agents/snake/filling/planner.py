"""The champion's choice between the head's two exits: the best route by each, among those that are safe."""

from math import log, sqrt
from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, Record, inline, kernel, layout, widen
from ....engine.snake.board import NONE, ahead, is_deadly
from .beam import Beam, Errand, grow_routes, new_beam
from .distances import mean_moves
from .escape import TIER
from .footprints import (
    Footprints,
    cautious_way,
    cut_against,
    is_free,
    log_risk,
    new_footprints,
    retrace,
    tread,
    walls_differ,
)
from .lanes import OUT, ROUND, Roads

TERMS = (
    "moves to the food",
    "packs its body tightly",
    "mean moves to the next fruit",
    "no good route found",
    "cuts off too many cells",
    "not the cautious exit",
    "leaves the lanes",
    "crashes",
)
TO_FOOD, PACKING, TO_NEXT, NO_ROUTE, RISKY, INCAUTIOUS, OFF_LANE, CRASHES = range(len(TERMS))

RISK_LIMIT = 1e-12
_DETOUR = 4  # routes along the lanes differ by multiples of this

SURVEY = layout(
    layout=np.int64,  # NONE if the lanes are of no use here
    mends_in=np.int64,
    fruit=np.int64,  # its place, or NONE while the body is on the twin of its cell
    bonus=np.int64,
    goal=np.int64,  # NONE if it had no choice to search for
    steps=np.int64,
)


class Planner(NamedTuple):
    layouts: Array
    places: Array
    cells: Array
    log_risk_limit: float
    careful: bool
    prints: Footprints
    trial: Footprints  # the same, and then a route
    beam: Beam
    survey: Array  # one SURVEY
    terms: Array  # [way, term]
    routes: Array  # [way, place], ended by NONE


def new_planner(roads: Roads, careful: bool) -> Planner:
    size = len(roads.cells)
    limit = log(RISK_LIMIT) - log(2) * roads.spares  # a spare cell doubles the chance of fruit at its place
    return Planner(
        **roads._asdict(),
        log_risk_limit=limit,
        careful=careful,
        prints=new_footprints(size),
        trial=new_footprints(size),
        beam=new_beam(size),
        survey=np.zeros(1, SURVEY),
        terms=np.zeros((2, len(TERMS))),
        routes=np.full((2, 2 * size + 1), NONE, np.int32),
    )


@inline
def _place_of_food(planner: Planner, cell: int) -> int:
    place = NONE if cell == NONE else widen(planner.places[cell])
    return place if is_free(planner.prints, place, 0) else NONE


@kernel
def _find_lanes(planner: Planner, seen: Record, tables: Record) -> bool:
    """Lay footprints on the layout that suits the body best, and say whether the head has an exit there."""
    survey, places, prints = planner.survey[0], planner.places, planner.prints
    survey.layout, survey.goal, survey.steps = NONE, NONE, 0
    if walls_differ(places, seen, tables) or seen.fruit == NONE:
        return False
    best = latest = NONE
    for number in range(len(planner.layouts)):
        latest, mends_in = number, retrace(planner.layouts[number], places, prints, seen, tables)
        if mends_in != NONE and (best == NONE or mends_in < survey.mends_in):
            best, survey.mends_in = number, mends_in
        if mends_in == 0:
            break
    if best == NONE:
        return False
    if best != latest:
        retrace(planner.layouts[best], places, prints, seen, tables)
    survey.fruit, survey.bonus = _place_of_food(planner, seen.fruit), _place_of_food(planner, seen.bonus)
    for onward in planner.layouts[best, places[seen.head[0]]].exits:
        if is_free(prints, onward, 0):
            survey.layout = best
    return bool(survey.layout != NONE)


@kernel
def _try_route(planner: Planner, seen: Record, tables: Record, moves: int) -> bool:
    """Tread the route that follows the body on the trial's trail, and say whether it ends safely."""
    survey, prints, trial, length = planner.survey[0], planner.prints, planner.trial, seen.length[0]
    lanes = planner.layouts[survey.layout]
    for index in range(len(lanes)):
        trial.cells[index], trial.regions[index] = prints.cells[index], prints.regions[index]
    for time in range(length):
        trial.trail[time] = prints.trail[time]
    tail_time, last_cut = 0, survey.mends_in - 1
    for time in range(length, length + moves):
        cell, onward = trial.trail[time - 1], trial.trail[time]
        tail_time += onward != survey.fruit
        way = OUT if lanes[cell].exits[OUT] == onward else ROUND
        last_cut = max(last_cut, cut_against(lanes, trial, cell, way, tail_time))
        tread(lanes, trial, onward, time)
    head, mends_in = widen(trial.trail[length + moves - 1]), last_cut + 1 - tail_time
    room = len(lanes) - (length + moves - tail_time) - (tables.bonus_moves > 0)
    return log_risk(lanes, trial, head, tail_time, mends_in, room) <= planner.log_risk_limit


@inline
def _total(terms: Array) -> float:
    total = 0.0
    for term in terms:
        total += term
    return total


@kernel
def _search(planner: Planner, seen: Record, tables: Record, errand: Errand) -> bool:
    """Keep the best safe route by each exit that still lacks one, and say whether there was any."""
    survey, steps, trail = planner.survey[0], planner.beam.steps, planner.trial.trail
    lanes, is_found = planner.layouts[survey.layout], False
    count = grow_routes(planner.beam, lanes, planner.prints, errand)
    survey.goal, survey.steps = errand.goal, survey.steps + count
    for last in steps[:count]:
        terms, moves = planner.terms[last.first_way], widen(last.moves)
        if last.cell != errand.goal or terms[RISKY] or -last.cost <= _total(terms):
            continue
        step, head_time = last, errand.length + moves - 1
        for time in range(head_time, errand.length - 1, -1):
            trail[time], step = step.cell, steps[step.before]
        if not _try_route(planner, seen, tables, moves):
            continue
        to_next = 0.0
        if errand.tidiness:
            to_next = mean_moves(lanes, planner.trial, moves - 1, head_time, widen(NONE))
        if -last.cost - to_next > _total(terms):
            terms[:], is_found = 0.0, True
            terms[TO_FOOD], terms[PACKING], terms[TO_NEXT] = -moves, moves - last.cost, -to_next
            for place in range(moves):
                planner.routes[last.first_way, place] = trail[errand.length + place]
            planner.routes[last.first_way, moves] = NONE
    return is_found


@kernel
def plan_routes(planner: Planner, seen: Record, tables: Record) -> None:
    """Search for the bonus if it is in reach, or else the fruit, allowing more moves until it succeeds."""
    survey, length = planner.survey[0], widen(seen.length[0])
    lanes, fruit, bonus = planner.layouts[survey.layout], survey.fruit, survey.bonus
    size, longest = len(lanes), 2 * len(lanes)
    if fruit == NONE:
        return
    # Tidy routes could put off eating for ever, so a hungry snake goes straight for the fruit.
    is_hungry = seen.hunger[0] >= size
    may_cut, tidiness = not (planner.careful or is_hungry), 0.0 if is_hungry else sqrt(length / size)
    for_bonus = Errand(length, bonus, min(seen.bonus_left, longest), 0.0, may_cut)
    if bonus != NONE and _search(planner, seen, tables, for_bonus):
        return
    shortest = int(mean_moves(lanes, planner.prints, widen(0), length - 1, fruit))
    limit, extra = min(shortest + _DETOUR + length // int(sqrt(size)), longest), 2 * _DETOUR
    while not _search(planner, seen, tables, Errand(length, fruit, limit, tidiness, may_cut)):
        if limit == longest:
            return
        limit, extra, may_cut = min(limit + extra, longest), 2 * extra, False


@kernel
def _screen_exits(planner: Planner, seen: Record, tables: Record) -> bool:
    """Mark each exit as safe but with no route yet, or as risky. Says whether there is a choice to make."""
    prints, head = planner.prints, planner.places[seen.head[0]]
    lanes = planner.layouts[planner.survey[0].layout]
    exits = lanes[head].exits
    planner.terms[:], planner.routes[:, 0] = 0.0, NONE
    if not (is_free(prints, exits[ROUND], 0) and is_free(prints, exits[OUT], 0)):
        return False
    for way in range(2):
        terms, planner.trial.trail[seen.length[0]] = planner.terms[way], exits[way]
        is_forbidden = planner.careful and cut_against(lanes, prints, head, way, 0) >= 0
        if is_forbidden or not _try_route(planner, seen, tables, widen(1)):
            terms[RISKY] = -2 * TIER
        if way != cautious_way(lanes, prints, head):
            terms[INCAUTIOUS] = -1.0
    return not (planner.terms[ROUND, RISKY] or planner.terms[OUT, RISKY])


@inline
def _is_chosen_twin(planner: Planner, seen: Record, target: int) -> bool:
    """It takes a spare cell only for food."""
    place = planner.places[target]
    for food in (seen.fruit, seen.bonus):
        if food != NONE and planner.places[food] == place:
            return bool(target == food)
    return bool(target == planner.cells[place])


@kernel
def weigh_lanes(planner: Planner, seen: Record, tables: Record, terms: Array, values: Array) -> bool:
    """Write `terms` and `values` by direction. Returns False, and writes neither, if it cannot use lanes."""
    if not _find_lanes(planner, seen, tables):
        return False
    if _screen_exits(planner, seen, tables):
        planner.terms[:, NO_ROUTE] = -TIER
        plan_routes(planner, seen, tables)
    exits = planner.layouts[planner.survey[0].layout, planner.places[seen.head[0]]].exits
    terms[:] = 0.0
    for direction in range(4):
        target = ahead(seen, tables, 0, direction)
        place = planner.places[target]
        is_exit = (place == exits[ROUND] or place == exits[OUT]) and is_free(planner.prints, place, 0)
        if is_deadly(seen, tables, target):
            terms[direction, CRASHES] = -4 * TIER
        elif is_exit and _is_chosen_twin(planner, seen, target):
            for term in range(len(TERMS)):
                terms[direction, term] = planner.terms[OUT if place == exits[OUT] else ROUND, term]
        else:
            terms[direction, OFF_LANE] = -3 * TIER
        values[direction] = _total(terms[direction])
    return True
