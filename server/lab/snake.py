"""The Snake lab's questions: a tiny board solved exactly, beside two Q-learners."""

import functools
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from ...agents.learn.run import FIRST_TRAINING_SEED
from ...agents.learn.tabular_senses import column_action_from_python, state_key_from_python
from ...agents.learn.tabular_updates import OWN_CHOICE
from ...agents.learn.trial_and_error import PLAYER
from ...agents.plan.mdp import Mdp, outcome_choices, q_values
from ...agents.plan.model import Model
from ...agents.plan.value_iteration import ValueIteration
from ...agents.snake.exact import BoardQLearner, model_of
from ...agents.snake.qlearning import SnakeQLearner, SnakeQTraining
from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.grid import DIRECTIONS
from ...engine.jit import Array
from ...engine.snake.board import WALL
from ...engine.snake.game import Snake
from ...engine.snake.options import SnakeOptions
from ..web.messages import Count, Message
from . import learning, planning
from .lab import Lab, Question

BOARDS: dict[str, Json] = {
    "wall": {"maze": "5/1##2/5/5", "grow": False},
    "open": {"width": 4, "height": 4, "grow": False},
    "growing": {"width": 3, "height": 3},
}
_LEARNERS = {"board": BoardQLearner, "nearby": SnakeQLearner}
_USUAL = SnakeQTraining()
_GAME_MOVES = 50
_TABLE_ROWS = 4096  # more than any of the boards has states


class Lesson(Message):
    board: Literal["wall", "open", "growing"] = "wall"
    sees: Literal["board", "nearby"] = "board"
    discount: float = Field(_USUAL.discount, ge=0, le=0.99)
    exploration: float = Field(_USUAL.exploration, ge=0, le=1)
    seed: Count = 0
    moves: int = Field(0, ge=0, le=learning.MOST_MOVES)


class Comparison(Lesson):
    fruit: Count | None = None
    facing: Literal["best", "up", "right", "down", "left"] = "best"


class _Solved(NamedTuple):
    game: Snake
    model: Model
    starts: int
    """How many of the first states a game can start in. They are equally likely."""
    q: Array
    best: Array
    """States × columns: which moves are best."""
    keys: dict[str, tuple[Array, Array]]
    """For each way of seeing: the keys that there are, and each state's place among them."""


@functools.lru_cache(maxsize=len(BOARDS))
def _survey(board: str) -> tuple[Snake, Model, int, dict[str, tuple[Array, Array]]]:
    game = Snake(SnakeOptions.parse("snake", {"length": 1, **BOARDS[board]}))
    model, starts = model_of(game, _USUAL)
    glimpses = [
        state_key_from_python(model.senses.nearby, state, game.tables, PLAYER) for state in model.states
    ]
    keys = {"board": model.lookup.keys[: model.mdp.end], "nearby": np.array(glimpses)}
    return game, model, starts, {sees: np.unique(each, return_inverse=True) for sees, each in keys.items()}


@functools.lru_cache(maxsize=64)
def _solve(board: str, discount: float) -> _Solved:
    game, model, starts, keys = _survey(board)
    model = model._replace(mdp=model.mdp._replace(discount=discount))
    planner = planning.solved(ValueIteration, model.mdp)
    return _Solved(game, model, starts, q_values(model.mdp, planner.values), planner.best_columns(), keys)


def _favoured(q: Array) -> Array:
    """States × columns: the moves among which a learner would draw lots."""
    favoured: Array = q == q.max(axis=1, keepdims=True)
    return favoured


def _strays(world: _Solved, q: Array) -> Array:
    """By state: whether the learner might make a move that is not among the best."""
    return np.asarray((_favoured(q) & ~world.best).any(axis=1))


@functools.lru_cache(maxsize=64)
def _train(
    board: str, sees: str, discount: float, exploration: float, seed: int, moves: int
) -> tuple[Array, Json]:
    """Its Q-values for each of the planner's states, and its curves."""
    world = _solve(board, discount)
    options = SnakeQTraining(discount=discount, exploration=exploration, half_life=0, rows=_TABLE_ROWS)
    learner, (keys, places) = _LEARNERS[sees](world.game, options, 1), world.keys[sees]
    learner.start(FIRST_TRAINING_SEED + seed * learning.MOST_MOVES)
    curve: Json = {"sees": sees, "states": len(keys), "moves": [], "errors": [], "agreement": []}
    exact = world.q.max(axis=1)

    def record(made: int) -> Array:
        q: Array = learning.q_table(learner, keys)[places]
        curve["moves"].append(made)
        curve["errors"].append(float(np.abs(q.max(axis=1) - exact).mean()))
        curve["agreement"].append(float(1 - _strays(world, q).mean()))
        return q

    q = record(0)
    for made in learning.follow(learner, [(moves, OWN_CHOICE)], learning.curve_points(moves)):
        q = record(made)
    return q, curve


def _trained(asked: Lesson, sees: str) -> tuple[Array, Json]:
    return _train(asked.board, sees, asked.discount, asked.exploration, asked.seed, asked.moves)


def _worth(world: _Solved, favoured: Array) -> float:
    """The discounted reward that a game is expected to earn by drawing lots among these moves, exactly."""
    mdp = world.model.mdp
    shares = (favoured / favoured.sum(axis=1, keepdims=True)).reshape(-1)[outcome_choices(mdp)]
    first = mdp.first[:: mdp.columns].copy()  # with the choosing left to chance, each state has one choice
    chain = Mdp(mdp.end, 1, mdp.discount, first, mdp.chances * shares, mdp.rewards, mdp.targets)
    return float(planning.solved(ValueIteration, chain).values[: world.starts].mean())


def _direction(world: _Solved, state: int, column: int) -> int:
    model = world.model
    return column_action_from_python(model.senses, model.states[state], world.game.tables, PLAYER, column)


def _shown_states(world: _Solved, fruit: int, facing: str) -> dict[int, tuple[int, int]]:
    """For each cell, a state in which a snake of one cell is there, and its heading."""
    states, shown = world.model.states, {}
    fitting = np.flatnonzero((states["fruit"] == fruit) & (states["length"][:, PLAYER] == 1))
    for state in fitting[np.argsort(world.q[fitting].max(axis=1), kind="stable")].tolist():
        head = int(states["head"][state, PLAYER])
        heading = int(states["cells"][state, head]) % len(DIRECTIONS)
        if facing in ("best", DIRECTIONS[heading]):
            shown[head] = state, heading
    return shown


def _compare(asked: Comparison) -> Json:
    world, (q, _) = _solve(asked.board, asked.discount), _trained(asked, asked.sees)
    game, favoured, strays = world.game, _favoured(q), _strays(world, q)
    walls = np.flatnonzero(world.model.states[0]["cells"][: game.size] == WALL).tolist()
    fruit = 1 if asked.fruit is None else asked.fruit
    if fruit >= game.size or fruit in walls:
        raise InputError(
            f"the fruit goes on a cell from 0 to {game.size - 1} that is not a wall, not {fruit}"
        )
    cells: list[Json | None] = [None] * game.size
    for head, (state, heading) in _shown_states(world, fruit, asked.facing).items():
        ways = np.array([_direction(world, state, column) for column in range(q.shape[1])])
        cells[head] = {
            "heading": heading,
            "planner": {"value": float(world.q[state].max()), "best": ways[world.best[state]].tolist()},
            "learner": {"value": float(q[state].max()), "best": ways[favoured[state]].tolist()}
            if q[state].any()
            else None,
            "strays": bool(strays[state]),
        }
    return {
        "width": game.width,
        "walls": walls,
        "fruit": fruit,
        "cells": cells,
        "moves": asked.moves,
        "most_moves": learning.MOST_MOVES,
        "rewards": _USUAL.model_dump(include={"fruit", "death", "step"}),
        "worth": {"planner": _worth(world, world.best), "learner": _worth(world, favoured)},
        "curves": [_trained(asked, sees)[1] for sees in _LEARNERS],
    }


def _game(world: _Solved, favoured: Array, seed: int) -> list[Json]:
    """Its scenes, as the arcade draws them."""
    game, dice = world.game, np.random.default_rng(seed)
    state = game.new_state(seed)
    scenes: list[Json] = [{"view": game.view(state), "step": 0, "last": None, "eaten": 0}]
    while not game.is_over(state) and len(scenes) <= _GAME_MOVES:
        before, place = state.copy(), world.model.find(state)
        action = _direction(world, place, int(dice.choice(np.flatnonzero(favoured[place]))))
        game.step(state, PLAYER, action)
        last = {"events": game.events(before, PLAYER, action, state)}
        scenes.append(
            {"view": game.view(state), "step": len(scenes), "last": last, "eaten": int(state["eaten"])}
        )
    return scenes


def _play(asked: Lesson) -> Json:
    """A game each from one seed, with no exploring."""
    world, (q, _) = _solve(asked.board, asked.discount), _trained(asked, asked.sees)
    return {
        "moves": asked.moves,
        "planner": _game(world, world.best, asked.seed),
        "learner": _game(world, _favoured(q), asked.seed),
    }


LAB = Lab(
    "Snake, solved",
    "A board so small that the best play can be worked out, and Q-learning marked against it.",
    {"compare": Question(Comparison, _compare), "play": Question(Lesson, _play)},
    examples=(("compare", {"moves": 9}), ("play", {})),
)
