"""Snake's options, and which of them go together."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from ..errors import InputError
from ..specs import CONTEST_ONLY, Options, may_read_files
from .board import LONGEST_SIDE
from .maze import BUILT_IN, maze_rows, resolve_maze

_SOLO_ONLY = "maze", "tail", "grow", "wrap", "bonus", "levels", "seconds"


class SnakeOptions(Options):
    width: int = Field(20, ge=2, le=LONGEST_SIDE, description="Columns, unless a maze sets them")
    height: int = Field(20, ge=2, le=LONGEST_SIDE, description="Rows, unless a maze sets them")
    maze: str = Field(
        "none",
        description="Walls to steer around: a built-in maze, or your own",
        examples=["none", *BUILT_IN],
    )
    length: int = Field(
        3,
        ge=1,
        le=LONGEST_SIDE,
        description="Cells of snake at the start",
        json_schema_extra={"default_when": {"grow": {"false": 1}}},
    )
    tail: Literal["free", "solid"] = Field(
        "free", description="Whether the head may enter the cell that the tail is leaving"
    )
    grow: bool = Field(True, description="Whether fruit adds a cell. If not, it is one cell long by default")
    wrap: bool = Field(False, description="Leave by one edge and come back by the opposite one")
    bonus: bool = Field(False, description="After every fifth fruit, one worth five shows for a moment")
    levels: bool = Field(False, description="Every ten fruit, a harder maze and a quicker snake")
    speed: int = Field(8, ge=2, le=20, description="Cells a second")
    seconds: int = Field(
        0, ge=0, le=3600, description="Play for this long, and lose 3 s at each crash. 0 is one life, untimed"
    )
    snakes: int = Field(1, ge=1, le=2, description="Two make it a duel", json_schema_extra=CONTEST_ONLY)
    wins: int = Field(3, ge=1, le=9, description="Rounds that win a duel", json_schema_extra=CONTEST_ONLY)

    @field_validator("maze", mode="before")
    @classmethod
    def _resolve_maze(cls, maze: object, info: ValidationInfo) -> str:
        if maze in (None, "", "none"):
            return "none"
        return resolve_maze(maze, files=may_read_files(info))

    def mazes(self) -> list[tuple[str, ...]]:
        """The rows of each level's walls. Raises an InputError if the options do not go together."""
        self._check_combination()
        open_board = ("." * self.width,) * self.height
        if self.levels:
            return [open_board, *map(maze_rows, BUILT_IN)]
        if self.maze == "none":
            return [open_board]
        rows = maze_rows(self.maze)
        for key, size in (("width", len(rows[0])), ("height", len(rows))):
            if self.is_set(key) and getattr(self, key) != size:
                raise InputError(f"this maze is {len(rows[0])}×{len(rows)}, so leave out the option {key}")
        return [rows]

    def _check_combination(self) -> None:
        clashes = [
            (self.snakes == 2, _SOLO_ONLY, "does not apply to a duel"),
            (self.snakes == 1, ("wins",), "needs snakes=2"),
            (self.levels, ("maze", "width", "height"), "does not go with levels, which have their own mazes"),
        ]
        for applies, keys, problem in clashes:
            for key in filter(self.is_set, keys if applies else ()):
                raise InputError(f"snake option {key} {problem}")
        if self.snakes == 2 and (self.length < 2 or self.width < 4):
            raise InputError("a duel needs a length of at least 2 and a width of at least 4")
