"""Snake as a Game."""

import numpy as np

from ..contest import Contest
from ..game import RIVALS, Game, Json, Observation, State
from ..grid import DIRECTIONS
from ..jit import Array, new_record
from ..records import Fields, fields_of
from ..rules import CHANCE
from ..timing import Beat
from . import board, duel, rules, solo  # noqa: F401 - importing the rules fills in the shared kernels
from .board import FATES, NONE, OUTSIDE
from .maze import BUILT_IN, maze_rows, one_line, read_maze
from .options import SnakeOptions
from .paths import flood, trace_body
from .picture import draw_board
from .tables import make_tables
from .text import read_position, write_position

_ONE_CELL_MOVES = 1000  # a snake that never grows need never die
_FOODS = {board.FRUIT: "fruit", board.BONUS: "bonus"}
_ENDINGS = {
    board.HIT_WALL: "Hit a wall",
    board.HIT_ITSELF: "Ran into itself",
    board.FILLED: "Filled the board",
    board.TOURED: "Cleared every level",
    board.CIRCLED: "Cut off: it circled without eating",
    board.TIME_UP: "Time is up",
}

_RACE = Contest(
    name="race",
    title="Race",
    summary="A board each, at one speed. A bonus fruit is worth five, and a crash costs 3 s and your length.",
    end="After 90 seconds",
    winner="Most points",
    tie_break="The longer snake at the end",
    game="snake:width=18,height=18,bonus=true,seconds=90",
    layout="abreast",
    measures=("score", "length"),
    lead="score",
)
_DUEL = Contest(
    name="duel",
    title="Duel",
    summary="One board. Eat or starve. Head to head, the longer snake lives. Walls close in after 45 s.",
    end="When one of you has won three rounds, or after nine",
    winner="Most rounds won",
    tie_break="None: it is a draw",
    game="snake:width=11,height=11,speed=5,snakes=2",
    layout="shared",
    measures=("rounds_won",),
    lead="rounds_won",
)


class Snake(Game):
    name = "snake"
    title = "Snake"
    blurb = "Eat the fruit and grow. Don't hit a wall, or yourself."
    roles = ("steers a snake", "steers the other snake")
    options_type = SnakeOptions
    contests = (_RACE, _DUEL)
    step_limit = 1_000_000  # enough for a fixed tour to fill the largest board
    options: SnakeOptions

    def __init__(self, options: SnakeOptions) -> None:
        super().__init__(options)
        self.players, self.tables, self.blank = options.snakes, make_tables(options), new_record(board.STATE)
        self.width, self.height, self.size = (int(self.tables[key]) for key in ("width", "height", "size"))
        self.observation = Observation((self.height, self.width), np.uint8, 0, board.LARGEST_CODE)
        self._ticks: list[int] = self.tables["stages"]["tick_ms"].tolist()

    @classmethod
    def browser_tables(cls) -> Json:
        return {"mazes": {name: maze_rows(name) for name in BUILT_IN}, "longest_side": board.LONGEST_SIDE}

    @classmethod
    def maze_option(cls, text: str) -> str:
        return one_line(read_maze(text))

    @property
    def move_limit(self) -> int:
        return self.step_limit if self.options.grow or self.options.seconds else _ONE_CELL_MOVES

    def action_count(self, player: int) -> int:
        return self.size if player == CHANCE else len(DIRECTIONS)

    def label(self, player: int, action: int) -> str:
        if player != CHANCE:
            return DIRECTIONS[action]
        row, column = divmod(action, self.width)
        return f"fruit at row {row + 1}, column {column + 1}"

    def to_text(self, state: State) -> str:
        return write_position(state, self.tables)

    def read_text(self, text: str, state: State) -> None:
        read_position(text, state, self.tables)

    def body(self, state: State, snake: int) -> list[int]:
        """Its cells, head first."""
        cells = np.empty(state["length"][snake], np.int32)
        trace_body(state, self.tables, snake, cells)
        return list(cells.tolist())

    def view(self, state: State) -> Json:
        now = fields_of(state)
        shown = {
            "width": self.width,
            "height": self.height,
            "wraps": self.options.wrap,
            "grows": self.options.grow,
            "solid_tail": self.options.tail == "solid",
            "walls": (now.cells[: self.size] == board.WALL).nonzero()[0].tolist(),
            "snakes": [
                self._snake_view(now, snake, self.body(state, snake)) for snake in range(self.players)
            ],
            "fruit": None if now.fruit == NONE else now.fruit,
            "bonus": None,
            "age": now.age,
            "over": not now.turn,
        }
        if now.bonus != NONE:
            shown["bonus"] = {
                "cell": now.bonus,
                "left": now.bonus_left,
                "of": int(self.tables["bonus_moves"]),
            }
        if self.options.levels:
            eaten = solo.FRUIT_PER_LEVEL if now.fate[0] == board.TOURED else now.eaten % solo.FRUIT_PER_LEVEL
            shown["level"] = {"number": now.level + 1, "eaten": eaten, "of": solo.FRUIT_PER_LEVEL}
        if self.players == 2:
            ring = duel.closed_rings(now.age, self.tables)
            closes_at = int(self.tables["closing_age"]) + ring * int(self.tables["closing_moves"])
            shown["closing"] = {"ring": ring, "in": closes_at - now.age}
            shown["round"] = now.crashes + (not shown["over"])
            shown["wins_needed"] = self.options.wins
        return shown

    def _snake_view(self, now: Fields, snake: int, body: list[int]) -> Json:
        shown = {"body": body, "heading": now.cells.item(body[0]) % 4, "fate": FATES[now.fate.item(snake)]}
        if self.players == 2:
            shown["health"] = max(duel.FULL_HEALTH - now.hunger.item(snake), 0)
            shown["growing"], shown["wins"] = bool(now.growing.item(snake)), now.wins.item(snake)
        return shown

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        old, new = fields_of(before), fields_of(after)
        has_moved = new.moves != old.moves
        moves = [
            self._move(old, snake, action if snake == player else old.chosen.item(snake), new)
            for snake in range(self.players)
            if snake == player or has_moved
        ]
        return {"moved": has_moved, "moves": moves, "restarted": has_moved and new.age == 0}

    def _move(self, old: Fields, snake: int, direction: int, new: Fields) -> Json:
        target = self.tables["neighbours"].item(old.head.item(snake), direction)
        has_moved, has_crashed, met = (
            new.moves != old.moves,
            new.crashes > old.crashes,
            old.cells.item(target),
        )
        fate = new.fate.item(snake) if has_moved else board.UNHARMED
        if fate == board.TIME_UP and has_crashed:
            fate = board.HIT_WALL if met == board.WALL else board.HIT_ITSELF
        return {
            "snake": snake,
            "direction": direction,
            "to": None if target == OUTSIDE else target,
            "ate": _FOODS.get(met) if has_moved and not has_crashed else None,
            "fate": FATES[fate],
        }

    def survey(self, state: State, player: int, action: int) -> Json:
        """The open cells that the head could reach after this move, were both bodies to stay as they are."""
        cells, target = state["cells"].copy(), int(self.tables["neighbours"][state["head"][player], action])
        keeps_tail = self.options.grow and self.players == 1 and target == state["fruit"]
        is_deadly = cells[target] >= board.WALL and self.options.tail == "solid"
        for snake in range(self.players):
            if not (keeps_tail or state["growing"][snake]):
                cells[state["tail"][snake]] = board.EMPTY
        if is_deadly or cells[target] >= board.WALL:
            return {"label": "room", "value": 0, "unit": "cells", "cells": [], "deadly": True}
        distances = np.empty(self.size, np.int32)
        room = flood(cells, self.tables, target, distances)
        reached = (distances > 0).nonzero()[0].tolist()
        return {"label": "room", "value": room, "unit": "cells", "cells": reached, "deadly": False}

    def picture(self, state: State) -> Array:
        return draw_board(self.observe(state, 0))

    def stats(self, state: State) -> dict[str, int]:
        known = super().stats(state) | {"length": int(state["length"][0])}
        if self.players == 2:
            for snake, prefix in enumerate(("", RIVALS)):
                known[f"{prefix}length"] = int(state["length"][snake] + state["growing"][snake])
                known[f"{prefix}rounds_won"] = int(state["wins"][snake])
        if self.options.levels:
            known["level"] = int(state["level"]) + 1
        if self.options.seconds:
            known["crashes"] = int(state["crashes"])
        return known

    def won(self, state: State) -> bool:
        if self.players == 2:
            return self.is_over(state) and bool(state["scores"][0] > 0)
        return state["fate"][0] in (board.FILLED, board.TOURED)

    def ending(self, state: State) -> str:
        if self.players == 2:
            return "The duel is over"
        return _ENDINGS.get(int(state["fate"][0]), "Game over")

    def beat(self, state: State) -> Beat:
        tick = self._ticks[state["level"]]
        return Beat(int(state["due"]), tick, 1000 * self.options.seconds or None)


GAME = Snake
