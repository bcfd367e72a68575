"""Snake as a Game."""

import numpy as np

from ..contest import Contest
from ..game import RIVALS, Game, Json, Observation, State
from ..grid import DIRECTIONS
from ..jit import Array, new_record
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

    @classmethod
    def browser_tables(cls) -> Json:
        return {"mazes": {name: maze_rows(name) for name in BUILT_IN}, "longest_side": board.LONGEST_SIDE}

    @classmethod
    def maze_option(cls, text: str) -> str:
        return one_line(read_maze(text))

    @property
    def move_limit(self) -> int:
        return self.step_limit if self.options.grow or self.options.seconds else _ONE_CELL_MOVES

    @property
    def solo_spec(self) -> str:
        alone = {key: SnakeOptions.model_fields[key].default for key in ("snakes", "wins")}
        return self.options.model_copy(update=alone).spec(self.name)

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
        shown = {
            "width": self.width,
            "height": self.height,
            "wraps": self.options.wrap,
            "grows": self.options.grow,
            "solid_tail": self.options.tail == "solid",
            "walls": (state["cells"][: self.size] == board.WALL).nonzero()[0].tolist(),
            "snakes": [self._snake_view(state, snake) for snake in range(self.players)],
            "fruit": None if state["fruit"] == NONE else int(state["fruit"]),
            "bonus": None,
            "age": int(state["age"]),
            "over": self.is_over(state),
        }
        if state["bonus"] != NONE:
            lasts = int(self.tables["bonus_moves"])
            shown["bonus"] = {"cell": int(state["bonus"]), "left": int(state["bonus_left"]), "of": lasts}
        if self.options.levels:
            is_toured = state["fate"][0] == board.TOURED
            eaten = solo.FRUIT_PER_LEVEL if is_toured else int(state["eaten"]) % solo.FRUIT_PER_LEVEL
            shown["level"] = {"number": int(state["level"]) + 1, "eaten": eaten, "of": solo.FRUIT_PER_LEVEL}
        if self.players == 2:
            ring = duel.closed_rings(int(state["age"]), self.tables)
            closes_at = self.tables["closing_age"] + ring * self.tables["closing_moves"]
            shown["closing"] = {"ring": ring, "in": int(closes_at - state["age"])}
            shown["round"] = int(state["crashes"]) + (not shown["over"])
            shown["wins_needed"] = self.options.wins
        return shown

    def _snake_view(self, state: State, snake: int) -> Json:
        body = self.body(state, snake)
        shown = {
            "body": body,
            "heading": int(state["cells"][body[0]] % 4),
            "fate": FATES[state["fate"][snake]],
        }
        if self.players == 2:
            health = max(duel.FULL_HEALTH - int(state["hunger"][snake]), 0)
            shown |= {
                "health": health,
                "growing": bool(state["growing"][snake]),
                "wins": int(state["wins"][snake]),
            }
        return shown

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        has_moved = bool(after["moves"] != before["moves"])
        directions = [
            action if snake == player else int(before["chosen"][snake]) for snake in range(self.players)
        ]
        moves = [
            self._move(before, snake, direction, after if has_moved else None)
            for snake, direction in enumerate(directions)
            if snake == player or has_moved
        ]
        return {"moved": has_moved, "moves": moves, "restarted": has_moved and bool(after["age"] == 0)}

    def _move(self, before: State, snake: int, direction: int, after: State | None) -> Json:
        target = int(self.tables["neighbours"][before["head"][snake], direction])
        fate = board.UNHARMED if after is None else int(after["fate"][snake])
        if fate == board.TIME_UP and after is not None and after["crashes"] > before["crashes"]:
            fate = board.HIT_WALL if before["cells"][target] == board.WALL else board.HIT_ITSELF
        food = {board.FRUIT: "fruit", board.BONUS: "bonus"}.get(int(before["cells"][target]))
        stopped = after is None or after["crashes"] > before["crashes"]
        return {
            "snake": snake,
            "direction": direction,
            "to": None if target == OUTSIDE else target,
            "ate": None if stopped else food,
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
        tick = int(self.tables["stages"][state["level"]]["tick_ms"])
        return Beat(int(state["due"]), tick, 1000 * self.options.seconds or None)


GAME = Snake
