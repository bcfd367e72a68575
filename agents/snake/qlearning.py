"""Snake for the tabular Q-learner: three cells around the head, and which way the fruit lies.

The state and the moves are both in the snake's own frame, so one lesson serves all four headings:

    ahead, left  |  ahead  |  ahead, right
    left         |    U    |  right
    behind, left |  behind |  behind, right
"""

from typing import Literal, NamedTuple

from pydantic import Field

from ...engine.game import Game, State
from ...engine.grid import UP
from ...engine.jit import Record, implements, inline, kernel
from ...engine.snake.board import NONE, OUTSIDE, ahead, heading, is_deadly
from ..decision import Overlay
from ..learn import tabular_senses
from ..learn.tabular import TabularLearner, TabularTraining
from ..learn.tabular_agent import TabularAgent

_TURNS = ("to its left", "ahead", "to its right")  # the table's columns
_COLUMNS = len(_TURNS)
_BEARINGS = 9
_OWN_WORDS = ("behind", "", "ahead"), ("to the left", "", "to the right")
_BOARD_WORDS = ("down", "", "up"), ("to the left", "", "to the right")


class SnakeSenses(NamedTuple):
    own_frame: bool
    fruit: float = 0.0
    death: float = 0.0
    step: float = 0.0
    columns: int = _COLUMNS
    states: int = 2**_COLUMNS * (_BEARINGS - 1)  # the fruit is never under the head


@inline
def _turned(direction: int, column: int) -> int:
    return (direction + column - 1) & 3


@inline
def _sign_of_gap(start: int, end: int, side: int, wraps: bool) -> int:
    """-1, 0 or 1: which way is the shorter."""
    gap = -(end - start) if wraps and 2 * abs(end - start) > side else end - start
    return (gap > 0) - (gap < 0)


@kernel
def _bearing(senses: SnakeSenses, seen: Record, tables: Record, player: int, cell: int) -> tuple[int, int]:
    """Whether a cell is ahead of the head, and to its right: each is -1, 0 or 1."""
    head = seen.head[player]
    forward = -_sign_of_gap(tables.y[head], tables.y[cell], tables.height, tables.wraps)
    rightward = _sign_of_gap(tables.x[head], tables.x[cell], tables.width, tables.wraps)
    for _ in range(heading(seen, player) if senses.own_frame else UP):  # a quarter turn each
        forward, rightward = rightward, -forward
    return forward, rightward


@kernel
def _neighbour(seen: Record, tables: Record, player: int, column: int) -> tuple[int, bool]:
    """The cell that a column's move leads to, and whether it is deadly."""
    cell = ahead(seen, tables, player, _turned(heading(seen, player), column))
    return cell, is_deadly(seen, tables, cell)


@implements(tabular_senses.state_key, SnakeSenses)
def _state_key(senses: SnakeSenses, seen: Record, tables: Record, player: int) -> int:
    # A crowded duel may have no room for fruit. Then it steers as if there were some dead ahead.
    forward, rightward = (1, 0) if seen.fruit == NONE else _bearing(senses, seen, tables, player, seen.fruit)
    key = 3 * (forward + 1) + rightward + 1
    for column in range(_COLUMNS):
        key = 2 * key + _neighbour(seen, tables, player, column)[1]
    return key


@implements(tabular_senses.column_action, SnakeSenses)
def _column_action(senses: SnakeSenses, seen: Record, tables: Record, player: int, column: int) -> int:
    return _turned(heading(seen, player), column)


@implements(tabular_senses.reward, SnakeSenses)
def _reward(senses: SnakeSenses, before: Record, after: Record, tables: Record) -> float:
    if after.crashes > before.crashes:
        return senses.death
    return senses.fruit if after.eaten > before.eaten else senses.step


class SnakeQTraining(TabularTraining):
    fruit: float = Field(50, ge=-1e6, le=1e6, description="The reward for a move that eats the fruit")
    death: float = Field(-1000, ge=-1e6, le=1e6, description="The reward for a move that crashes")
    step: float = Field(-10, ge=-1e6, le=1e6, description="The reward for any other move")
    axes: Literal["snake", "board"] = Field(
        "snake",
        description="Where the fruit lies, by the snake's own left and right or by the board's. "
        "The board's do badly: its moves are turns, and it does not know which way it faces",
    )


class SnakeQLearner(TabularLearner):
    summary = "Learns what each turn is worth beside walls and towards fruit, by trial and error (Q-learning)"
    options_type = SnakeQTraining
    options: SnakeQTraining

    def __init__(self, game: Game, options: SnakeQTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self.keying = f"axes={options.axes}"

    def new_senses(self) -> SnakeSenses:
        options = self.options
        return SnakeSenses(options.axes == "snake", options.fruit, options.death, options.step)


class SnakeQAgent(TabularAgent):
    summary = "Looks up a table of moves that it learned by trial and error (Q-learning)"
    how = (
        "It knows only which of the three cells around its head are deadly, and which way the fruit lies: 64 "
        "states in all. In training, rewards taught it what each turn is worth in each. It cannot see a trap "
        "coming, or find its way around a long wall."
    )

    def senses_for(self, keying: str) -> SnakeSenses | None:
        return {"axes=snake": SnakeSenses(True), "axes=board": SnakeSenses(False)}.get(keying)

    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        tables, fruit = self.game.tables, int(seen["fruit"])
        read = [_neighbour(seen, tables, player, column) for column in range(_COLUMNS)]
        dangers = [side for side, (_, deadly) in zip(_TURNS, read, strict=True) if deadly]
        danger = "on all three sides" if len(dangers) == _COLUMNS else " and ".join(dangers)
        note = f"It sees danger {danger}" if dangers else "It sees no danger"
        overlays = [
            Overlay("safe cells", "cells", [cell for cell, deadly in read if not deadly]),
            Overlay("deadly cells", "cells", [cell for cell, deadly in read if deadly and cell != OUTSIDE]),
        ]
        if fruit == NONE:
            return f"{note}. With no fruit on the board, it acts as if some lay ahead.", overlays
        bearings = [_bearing(self.senses, seen, tables, player, cell) for cell in range(tables["size"])]
        quadrant = [cell for cell, bearing in enumerate(bearings) if bearing == bearings[fruit]]
        overlays.append(Overlay("where the fruit lies", "area", quadrant))
        return f"{note}, and the fruit {self._in_words(bearings[fruit])}.", overlays

    def _in_words(self, bearing: tuple[int, int]) -> str:
        words = _OWN_WORDS if self.senses.own_frame else _BOARD_WORDS
        ways = [axis[sign + 1] for axis, sign in zip(words, bearing, strict=True) if sign]
        way = " and ".join(ways) if len(ways) == 2 else f"straight {ways[0]}"
        return way if self.senses.own_frame else f"{way} on the board, whichever way it faces"
