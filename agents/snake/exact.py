"""Snake on a board so small that every position can have a row of its own.

The moves and the rewards are those of `qlearning.py`. Only what is seen differs: the whole board, which makes
the game a Markov decision process that a planner can solve.
"""

from typing import NamedTuple

import numpy as np

from ...engine.errors import InputError
from ...engine.jit import Record, implements
from ...engine.rules import CHANCE
from ...engine.snake.board import EMPTY, FRUIT, NONE, direction_of, towards_head
from ...engine.snake.game import Snake
from ..learn import tabular_senses
from ..plan.model import Model, build_model
from .qlearning import SnakeQLearner, SnakeQTraining, SnakeSenses

_MOST_CELLS = 25  # two bits for each cell of a body, and the rest of a key, fit in 63


class BoardSenses(NamedTuple):
    nearby: SnakeSenses
    """Lends its moves and its rewards."""
    columns: int
    states: int = 0


@implements(tabular_senses.state_key, BoardSenses)
def _state_key(senses: BoardSenses, seen: Record, tables: Record, player: int) -> int:
    """A 1, then the way that each cell points from tail to head, then where the tail and the fruit are."""
    key, cell = 1, seen.tail[player]
    for _ in range(seen.length[player]):
        key = 4 * key + direction_of(seen.cells[cell])
        cell = towards_head(seen, tables, cell)
    return int((key * tables.size + seen.tail[player]) * tables.size + seen.fruit)


@implements(tabular_senses.column_action, BoardSenses)
def _column_action(senses: BoardSenses, seen: Record, tables: Record, player: int, column: int) -> int:
    return tabular_senses.column_action(senses.nearby, seen, tables, player, column)


@implements(tabular_senses.reward, BoardSenses)
def _reward(senses: BoardSenses, before: Record, after: Record, tables: Record) -> float:
    return tabular_senses.reward(senses.nearby, before, after, tables)


class BoardQLearner(SnakeQLearner):
    """It is kept off the roster, since no board that people play on is small enough."""

    def new_senses(self) -> BoardSenses:  # type: ignore[override]
        nearby = super().new_senses()
        return BoardSenses(nearby, nearby.columns)


def model_of(game: Snake, options: SnakeQTraining) -> tuple[Model, int]:
    """Every position that play can reach, and how many of the first are starts: one for each first fruit."""
    rules = game.options
    if game.size > _MOST_CELLS or rules.bonus or rules.seconds or game.players > 1:
        raise InputError(f"only plain Snake on up to {_MOST_CELLS} cells can be solved exactly")
    bare = game.new_state(0)
    bare["cells"][bare["cells"] == FRUIT] = EMPTY
    bare["fruit"], bare["free"], bare["turn"] = NONE, bare["free"] + 1, CHANCE
    starts = np.array([game.after(bare, CHANCE, cell) for cell in game.outcomes(bare)])
    senses = BoardQLearner(game, options.model_copy(update={"rows": 1}), 1).senses
    return build_model(game, senses, starts, options.discount), len(starts)
