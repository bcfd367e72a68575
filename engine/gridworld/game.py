"""Gridworld as a Game."""

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from ..game import Game, Json, Observation, State
from ..grid import DIRECTIONS
from ..jit import Array, new_record
from ..rules import CHANCE
from ..specs import Options, may_read_files
from . import rules
from .grid import BUILT_IN, FORMS, LARGEST_REWARD, WALL, grid_of, is_exit
from .picture import draw_board
from .text import read_position, write_position

_ACTIONS = (*DIRECTIONS, "exit")


class GridworldOptions(Options):
    grid: str = Field("textbook", description="A built-in grid, or your own", examples=list(BUILT_IN))
    noise: float = Field(0.2, ge=0, le=1, description="The chance that a move slips to one side or the other")
    discount: float = Field(
        0.9,
        ge=0,
        le=1,
        description="γ: what planners and learners take a reward to be worth one move earlier",
    )
    living_reward: float = Field(
        0, ge=-LARGEST_REWARD, le=LARGEST_REWARD, description="Paid for every move but an exit"
    )

    @field_validator("grid", mode="before")
    @classmethod
    def _resolve_grid(cls, grid: object, info: ValidationInfo) -> str:
        return FORMS.resolve(grid, files=may_read_files(info))


class Gridworld(Game):
    name = "gridworld"
    title = "Gridworld"
    blurb = "A robot that slips, exits that pay, and the arithmetic of planning ahead."
    roles = ("steers",)
    options_type = GridworldOptions
    contests = ()
    step_limit = 1000
    players = 1
    options: GridworldOptions

    def __init__(self, options: GridworldOptions) -> None:
        super().__init__(options)
        self.grid = grid_of(options.grid)
        self.width, self.height = self.grid.width, len(self.grid.rows)
        self.observation = Observation((2,), np.int64, 0, max(self.width, self.height, 2) - 1)
        self.blank, self.tables = new_record(rules.STATE), new_record(rules.TABLES)
        tables, cells = self.tables, self.grid.cells
        tables["width"], tables["height"], tables["start"] = self.width, self.height, self.grid.start
        tables["noise"], tables["living_reward"] = options.noise, options.living_reward
        tables["kinds"][: len(cells)] = [
            rules.IS_EXIT if is_exit(cell) else rules.IS_WALL if cell == WALL else rules.IS_FLOOR
            for cell in cells
        ]
        tables["pays"][: len(cells)] = [float(cell) if is_exit(cell) else 0 for cell in cells]

    @property
    def move_limit(self) -> int:
        return max(self.step_limit, 4 * self.width * self.height)

    def every_state(self) -> Array:
        """The robot about to move from each cell that is not a wall, in reading order."""
        cells = np.flatnonzero(self.tables["kinds"][: self.width * self.height] != rules.IS_WALL)
        states = np.zeros(len(cells), rules.STATE)
        states["cell"], states["heading"], states["turn"] = cells, rules.NO_HEADING, 1 << rules.ROBOT
        return states

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.width)
        return f"row {row + 1}, column {column + 1}"

    def action_count(self, player: int) -> int:
        return len(DIRECTIONS if player == CHANCE else _ACTIONS)

    def label(self, player: int, action: int) -> str:
        return f"goes {DIRECTIONS[action]}" if player == CHANCE else _ACTIONS[action]

    def to_text(self, state: State) -> str:
        return write_position(self.grid, state)

    def read_text(self, text: str, state: State) -> None:
        read_position(self.grid, text, state)

    def view(self, state: State) -> Json:
        return {"cell": int(state["cell"]), "over": self.is_over(state)}

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        reward = float(after["scores"][0] - before["scores"][0])
        return {"from": int(before["cell"]), "to": int(after["cell"]), "reward": reward}

    def picture(self, state: State) -> Array:
        return draw_board(self.tables, int(state["cell"]), int(state["heading"]))

    def won(self, state: State) -> bool:
        """It left by an exit that pays more than nothing."""
        return self.is_over(state) and bool(self.tables["pays"][state["cell"]] > 0)

    def ending(self, state: State) -> str:
        return "It took an exit"


GAME = Gridworld
