"""Pac-Man as a Game."""

import numpy as np

from ..contest import Contest
from ..game import Game, Json, Observation, State
from ..jit import Array, new_record
from ..timing import Beat
from . import arcade
from .board import BEHAVIOURS, CAUGHT, CELL, LONGEST_SIDE, MOST_CELLS, PACMAN, STATE, STOP
from .maze import BUILT_IN, RANDOM, grid_tables, lay_maze, maze_rows, one_line
from .options import PacmanOptions
from .picture import draw_board
from .reading import read_position
from .text import ACTIONS, write_position
from .view import describe_board, describe_events

LEVELS_TO_WIN = 3
"""Under arcade rules this counts as a win, and play goes on."""

_RACE = Contest(
    name="race",
    title="Race",
    summary="A maze each, with its own ghosts. Lives never run out, but being caught costs 3 s.",
    end="After 90 seconds",
    winner="Most points",
    tie_break="None: it is a draw",
    game="pacman:lives=0,seconds=90",
    layout="abreast",
    measures=("score",),
    lead="score",
)
_DUEL = Contest(
    name="duel",
    title="Duel",
    summary="One of you is Pac-Man, and the other steers a ghost among the usual three. Then you swap.",
    end="After two legs, each of 75 seconds or three lives",
    winner="Most points as Pac-Man",
    tie_break="More lives left",
    game="pacman:seconds=75,players=2",
    layout="legs",
    measures=("score", "lives"),
    lead="score",
)


class Pacman(Game):
    name = "pacman"
    title = "Pac-Man"
    blurb = "Eat every dot. Dodge the ghosts, or take a capsule and eat them."
    roles = ("is Pac-Man", "steers a ghost")
    options_type = PacmanOptions
    contests = (_RACE, _DUEL)
    step_limit = 10_000
    options: PacmanOptions

    def __init__(self, options: PacmanOptions) -> None:
        super().__init__(options)
        options.check_combination()
        # Until `set_up` generates a maze, the default one, which is of the same size, stands in for it.
        rows = maze_rows(BUILT_IN[0] if options.maze == RANDOM else options.maze)
        self.width, self.height, self.players = len(rows[0]), len(rows), options.players
        self.is_arcade = options.rules == "arcade"
        self.observation = Observation((self.height, self.width), np.uint8, 0, 255)
        self.tables = tables = grid_tables(self.width, self.height)
        tables["arcade"], tables["players"], tables["sight"] = self.is_arcade, options.players, options.sight
        tables["behaviour"], tables["first_level"] = BEHAVIOURS.index(options.ghosts), options.level
        tables["lives"], tables["levels"] = (options.lives, options.levels) if self.is_arcade else (1, 1)
        tables["tick_ms"], tables["limit_ms"] = round(1000 / options.speed), 1000 * options.seconds
        tables["generated"] = options.maze == RANDOM
        self.blank = new_record(STATE)
        lay_maze(rows, self.blank, tables)

    @classmethod
    def browser_tables(cls) -> Json:
        return {
            "mazes": {
                name: ["".join(mark.text for mark in row) for row in maze_rows(name)] for name in BUILT_IN
            },
            "longest_side": LONGEST_SIDE,
            "most_cells": MOST_CELLS,
            "cell": CELL,
            "return_moves": arcade.RETURN_MOVES,
            "emerging_moves": arcade.EMERGING_MOVES,
        }

    @classmethod
    def maze_option(cls, text: str) -> str:
        return one_line(text)

    def action_count(self, player: int) -> int:
        return len(ACTIONS) if player == PACMAN else STOP

    def label(self, player: int, action: int) -> str:
        return ACTIONS[action]

    def to_text(self, state: State) -> str:
        return write_position(state, self.tables)

    def read_text(self, text: str, state: State) -> None:
        read_position(text, state, self.tables)

    def view(self, state: State) -> Json:
        return describe_board(state, self.tables)

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        return describe_events(before, self.tables, player, action, after)

    def picture(self, state: State) -> Array:
        return draw_board(self.observe(state, PACMAN))

    def stats(self, state: State) -> dict[str, int]:
        known = super().stats(state) | {"dots_left": int(state["left"])}
        if self.is_arcade:
            known |= {"levels_cleared": int(state["cleared"]), "deaths": int(state["deaths"])}
            known |= {"lives": int(state["lives"])} if self.options.lives else {}
        return known

    def won(self, state: State) -> bool:
        return bool(state["cleared"] >= min(LEVELS_TO_WIN, self.tables["levels"]))

    def ending(self, state: State) -> str:
        if state["cleared"] >= self.tables["levels"]:
            return "Cleared every level" if self.tables["levels"] > 1 else "Ate every dot"
        if state["fate"] == CAUGHT and self.tables["lives"] and not state["lives"]:
            return "Caught by a ghost"
        return "Time is up" if self.options.seconds else "The game is over"

    def beat(self, state: State) -> Beat:
        return Beat(int(state["due"]), int(self.tables["tick_ms"]), 1000 * self.options.seconds or None)


GAME = Pacman
