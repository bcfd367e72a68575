"""The Gridworld lab's questions. docs/api.md lists them."""

import functools
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from ...agents.gridworld.learning import GridQLearner, GridTraining
from ...agents.gridworld.planning import model_of
from ...agents.learn.run import FIRST_TRAINING_SEED
from ...agents.plan.mdp import legal_choices
from ...agents.plan.methods import PLANNERS
from ...agents.plan.model import Model
from ...agents.plan.value_iteration import ValueIteration
from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.gridworld.game import Gridworld, GridworldOptions
from ...engine.gridworld.grid import Grid, grid_of, one_line, read_grid
from ...engine.gridworld.rules import EXIT
from ...engine.jit import Array
from ..web.messages import Count, Message, PositionText
from . import learning, planning
from .lab import Lab, Question

LONGEST_SIDE = 20

_SMOOTHING = 4  # a point of the reward curve averages the episodes since this many points before
_RULES = {"qlearning": "Q-learning", "sarsa": "SARSA"}


class GridText(Message):
    text: PositionText


class GridName(Message):
    grid: str = Field("textbook", max_length=8000)


class World(GridName):
    """The game's own options check the ranges."""

    noise: float = 0.2
    discount: float = 0.9
    living_reward: float = 0


class Planning(World):
    method: Literal["value", "policy", "sweeping"] = "value"
    backups: Count | Literal["all"] = 0
    cell: Count | None = None


class Learning(World):
    method: Literal["qlearning", "sarsa"] = "qlearning"
    rate: float = 0.3
    exploration: float = 0.2
    seed: Count = 0
    moves: str = Field("", max_length=2000)


class _Solved(NamedTuple):
    game: Gridworld
    model: Model
    cells: Array
    """By state, as are the next two."""
    legal: Array
    exact: Array


def _fitting(grid: Grid) -> Grid:
    if max(grid.width, len(grid.rows)) > LONGEST_SIDE:
        raise InputError(
            f"this page shows up to {LONGEST_SIDE}×{LONGEST_SIDE} cells, not {grid.width}×{len(grid.rows)}; "
            "the command `qcade solve` takes larger grids"
        )
    return grid


def _options(asked: GridName) -> GridworldOptions:
    options = GridworldOptions.parse(
        "gridworld", asked.model_dump(include=set(World.model_fields)), files=False
    )
    _fitting(grid_of(options.grid))
    return options


@functools.lru_cache(maxsize=256)
def _solve(options: GridworldOptions) -> _Solved | str:
    """Or why it cannot be, since finding that out can take the longest of all."""
    game = Gridworld(options)
    try:
        model = model_of(game)
        exact = planning.solved(ValueIteration, model.mdp).values
    except InputError as error:
        return str(error)
    return _Solved(game, model, model.states["cell"], legal_choices(model.mdp).reshape(-1, EXIT + 1), exact)


def _solved(asked: World) -> _Solved:
    if isinstance(world := _solve(_options(asked)), str):
        raise InputError(world)
    return world


def _describe_cells(world: _Solved, values: Array, q: Array, arrows: Array) -> list[Json | None]:
    """Null at a wall. An exit has no Q-values by direction, and a cell where all four tie has no arrows."""
    cells: list[Json | None] = [None] * (world.game.width * world.game.height)
    for cell, value, row, marks in zip(
        *(each.tolist() for each in (world.cells, values, q, arrows)), strict=True
    ):
        best = [] if all(marks[:EXIT]) else [way for way in range(EXIT) if marks[way]]
        cells[cell] = {"value": value, "q": None if row[EXIT] > -np.inf else row[:EXIT], "best": best}
    return cells


def _read(asked: GridText) -> Json:
    return {"grid": one_line(_fitting(read_grid(asked.text)))}


def _rows(asked: GridName) -> Json:
    grid = grid_of(_options(asked).grid)
    return {"rows": grid.rows, "start": grid.start, "longest_side": LONGEST_SIDE}


def _plan(asked: Planning) -> Json:
    world, kind = _solved(asked), PLANNERS[asked.method]
    mdp, planner = world.model.mdp, kind(world.model.mdp)
    if asked.backups == "all" or asked.backups >= planning.most_backups(kind):
        planner.solve(planning.most_backups(kind))
    else:
        planner.advance(asked.backups)
    picked = np.flatnonzero(world.cells == asked.cell).tolist()
    shown = picked[0] if picked else planner.next_state
    if shown is None:
        shown = int(np.searchsorted(world.cells, world.game.grid.start))
    return {
        "cells": _describe_cells(world, planner.values[:-1], *planning.outlook(planner)),
        "states": mdp.end,
        "backups": planner.backups,
        "done": planner.done,
        "next": None if planner.next_state is None else int(world.cells[planner.next_state]),
        "round": planning.describe_round(planner),
        "error": planning.largest_error(planner, world.exact),
        "backup": planning.describe_backup(planner, shown, world.cells),
    }


def _errors(asked: World) -> Json:
    world = _solved(asked)
    return {"lines": [planning.error_curve(kind, world.model.mdp, world.exact) for kind in PLANNERS.values()]}


def _learn(asked: Learning) -> Json:
    """Both rules follow the same script from the same seed, so that their curves can be compared."""
    world, script = _solved(asked), learning.read_script(asked.moves)
    runs = {rule: _run(world, asked, rule, script) for rule in _RULES}
    learner = runs[asked.method][0]
    q, tally = _learned_q(world, learner), learner.tally
    values = q.max(axis=1)
    return {
        "cells": _describe_cells(world, values, q, q == values[:, None]),
        "robot": int(learner.state["cell"]),
        "moves": int(tally["steps"]),
        "most_moves": learning.MOST_MOVES,
        "episodes": int(tally["games"]),
        "update": learning.describe_update(learner, _keys(world), world.cells),
        "curves": [curve for _, curve in runs.values()],
    }


def _keys(world: _Solved) -> Array:
    return world.model.lookup.keys[: world.model.mdp.end]


def _learned_q(world: _Solved, learner: GridQLearner) -> Array:
    return np.where(world.legal, learning.q_table(learner, _keys(world)), -np.inf)


def _run(world: _Solved, asked: Learning, rule: str, script: learning.Script) -> tuple[GridQLearner, Json]:
    steady = {"rule": rule, "rate_decay": 0, "half_life": 0}
    options = GridTraining.parse("learner", asked.model_dump(include={"rate", "exploration"}) | steady)
    learner = GridQLearner(world.game, options, 1)
    learner.start(FIRST_TRAINING_SEED + asked.seed * learning.MOST_MOVES)
    curve: Json = {"name": _RULES[rule], "moves": [], "errors": [], "rewards": []}
    tallies = [learner.tally]
    for made in learning.follow(learner, script, learning.curve_points(learning.moves_in(script))):
        before, now = tallies[-_SMOOTHING:][0], learner.tally
        games, score = int(now["games"] - before["games"]), float(now["score"] - before["score"])
        curve["moves"].append(made)
        curve["errors"].append(
            float(np.abs(_learned_q(world, learner).max(axis=1) - world.exact[:-1]).mean())
        )
        curve["rewards"].append(score / games if games else None)
        tallies.append(now)
    return learner, curve


LAB = Lab(
    Gridworld.title,
    Gridworld.blurb,
    {
        "read": Question(GridText, _read),
        "rows": Question(GridName, _rows),
        "plan": Question(Planning, _plan),
        "errors": Question(World, _errors),
        "learn": Question(Learning, _learn),
    },
    examples=(("errors", {}), ("plan", {"discount": 1, "backups": "all"}), ("learn", {"moves": "9u"})),
)
