"""The agent for the timed race: the shortest path to food that leaves it a way out."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.jit import Array, Record, implements, inline, kernel, layout, widen
from ...engine.snake.board import NONE, ahead, distance, heading, is_deadly
from ...engine.snake.paths import trace_body
from ...engine.specs import Options
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .reach import NEVER, Reach, begin, new_reach, spread, start_from

WEIGHTS = {
    "moves to the food": -1.0,
    "turns": -0.1,
    "no safe path": -200.0,
    "cells short of room": -1.0,
    "rival could strike": -50.0,
    "crashes": -2_000.0,
}
_MOVES, _TURNS, _NO_PATH, _CRAMPED, _EXPOSED, _CRASHES = range(len(WEIGHTS))
_SPARE_MOVES = 2  # for getting round its own neck
_PLAN = layout(goal=np.int64, moves=(np.int64, (4,)), features=(np.float64, (4, len(WEIGHTS))))


class _Brain(NamedTuple):
    reach: Reach
    plan: Array
    paths: Array
    """For each first move, the cells that it would pass."""
    body: Array
    weights: Array
    reaction: int
    sight: int
    takes_bonus: bool
    checks_room: bool
    bonus_first: bool = False


@inline
def _moves_left(state: Record, tables: Record) -> int:
    if not tables.limit_ms:
        return NEVER
    return int(-((state.due - tables.limit_ms) // tables.stages[state.level].tick_ms))


@kernel
def _find_path(brain: _Brain, state: Record, tables: Record, first: int, goal: int, path: Array) -> int:
    """Write a shortest path that begins at the cell `first`, and return its moves, or NEVER."""
    reach = brain.reach
    begin(reach, state, tables)
    start_from(reach, 0, first, 1)
    spread(reach, tables, widen(1), widen(NEVER - 1))
    if reach.source[goal] == NONE:
        return NEVER
    cell = goal
    for place in range(reach.arrival[goal] - 1, -1, -1):
        path[place], cell = cell, reach.previous[cell]
    return int(reach.arrival[goal])


@kernel
def _choose_goal(brain: _Brain, state: Record, tables: Record, player: int, legal: Array) -> int:
    """The bonus if there is time, unless a nearer fruit fits in first. NONE while it has noticed no food."""
    head, fruit, bonus = state.head[player], widen(state.fruit), widen(state.bonus)
    if fruit == NONE:
        return NONE
    if state.hunger[player] < brain.reaction and distance(tables, head, fruit) > brain.sight:
        return NONE
    if bonus == NONE or not brain.takes_bonus:
        return fruit
    to_fruit = to_bonus = NEVER
    for direction in range(4):
        first = widen(ahead(state, tables, player, direction))
        if legal[direction] and not is_deadly(state, tables, first):
            to_fruit = min(to_fruit, _find_path(brain, state, tables, first, fruit, brain.paths[direction]))
            to_bonus = min(to_bonus, _find_path(brain, state, tables, first, bonus, brain.paths[direction]))
    in_hand = min(state.bonus_left, _moves_left(state, tables))
    has_time_for_both = to_fruit + distance(tables, fruit, bonus) + _SPARE_MOVES <= in_hand
    fruit_first = to_fruit < to_bonus and has_time_for_both and not brain.bonus_first
    return fruit if to_bonus > in_hand or fruit_first else bonus


@kernel
def _room_lacking(brain: _Brain, state: Record, tables: Record, player: int, path: Array, moves: int) -> int:
    """How many more cells it would need after this path, to outlast the clock or its own length."""
    reach, length = brain.reach, widen(state.length[player])
    begin(reach, state, tables)
    trace_body(state, tables, player, brain.body)
    grown = 0
    for place in range(moves):
        grown += tables.grows and path[place] == state.fruit
    for place in range(length):
        reach.opens[brain.body[place]] += grown
    for place in range(moves):
        reach.opens[path[place]] = place + 1 + length + grown + tables.solid_tail
    start_from(reach, 0, path[moves - 1], moves)
    room = spread(reach, tables, widen(1), widen(NEVER - 1)) - 1
    return max(min(length + grown, _moves_left(state, tables) - moves) - room, 0)


@inline
def _is_exposed(state: Record, tables: Record, player: int, cell: int) -> bool:
    """Whether a rival could meet it head to head there, and not come off worse."""
    rival = 1 - player
    if tables.snakes == 1 or distance(tables, state.head[rival], cell) > 1:
        return False
    return bool(state.length[rival] + state.growing[rival] >= state.length[player] + state.growing[player])


@kernel
def _plan_move(brain: _Brain, state: Record, tables: Record, player: int, direction: int) -> None:
    plan, path = brain.plan[0], brain.paths[direction]
    features, first = plan.features[direction], widen(ahead(state, tables, player, direction))
    features[:] = 0
    plan.moves[direction] = 0
    if is_deadly(state, tables, first):
        features[_CRASHES] = 1
        return
    features[_EXPOSED] = _is_exposed(state, tables, player, first)
    if plan.goal != NONE:
        moves = _find_path(brain, state, tables, first, plan.goal, path)
        if moves < NEVER and not (
            brain.checks_room and _room_lacking(brain, state, tables, player, path, moves)
        ):
            plan.moves[direction], features[_MOVES] = moves, moves
        else:
            features[_NO_PATH] = 1
    # Without a path, turning is free: ties then fall by lot, which shakes it out of most loops.
    features[_TURNS] = direction != heading(state, player) and not features[_NO_PATH]
    if brain.checks_room and not plan.moves[direction]:
        path[0] = first
        features[_CRAMPED] = _room_lacking(brain, state, tables, player, path, widen(1))


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    plan = brain.plan[0]
    plan.goal = _choose_goal(brain, seen, tables, player, legal)
    for direction in range(4):
        if legal[direction]:
            _plan_move(brain, seen, tables, player, direction)
            values[direction] = 0.0
            for index in range(len(brain.weights)):
                values[direction] += plan.features[direction, index] * brain.weights[index]


class RacerOptions(Options):
    reaction: int = Field(0, ge=0, le=100, description="Moves that it takes to notice a new fruit")
    sight: int = Field(2, ge=0, le=80, description="Fruit this many cells away or fewer is noticed at once")
    bonus: bool = Field(True, description="Whether it goes after bonus fruit")
    room: bool = Field(True, description="Whether it checks that a path leaves it room to get out")


class Racer(CompiledAgent):
    name = "racer"
    summary = "Takes the shortest safe path to food (breadth-first search)"
    how = (
        "For each move it finds the shortest path to the food, counting on its tail to move out of the way. "
        "It drops a path that would leave it less room than its own length, unless time will run out first. "
        "It goes for a bonus only if it can get there before the bonus goes."
    )
    options_type = RacerOptions

    def new_brain(self) -> _Brain:
        reach, options = new_reach(), self.options
        paths, body = np.zeros((4, len(reach.queue)), np.int32), np.zeros_like(reach.queue)
        habits = options.reaction, options.sight, options.bonus, options.room
        return _Brain(reach, np.zeros(1, _PLAN), paths, body, np.array(list(WEIGHTS.values())), *habits)

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        plan = brain.plan[0]
        for candidate in candidates:
            features = plan["features"][candidate.action].tolist()
            candidate.terms = [
                Term(name, feature * weight, feature, weight)
                for (name, weight), feature in zip(WEIGHTS.items(), features, strict=True)
                if feature
            ]
            if path := brain.paths[candidate.action, : plan["moves"][candidate.action]].tolist():
                candidate.overlays = [Overlay("planned path", "path", [int(seen["head"][player]), *path])]
        food = "bonus" if plan["goal"] == seen["bonus"] else "fruit"
        if plan["goal"] == NONE:
            note = "It has noticed no fruit yet, so it carries on."
        elif plan["moves"][action]:
            note = f"It is heading for the {food}, which it would reach on move {plan['moves'][action]}."
        else:
            note = f"It found no safe path to the {food}, so it plays for room."
        return Decision(action, candidates, "moves saved", note)
