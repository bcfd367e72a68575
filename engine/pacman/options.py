"""Pac-Man's options, and which of them go together."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from ..errors import InputError
from ..specs import CONTEST_ONLY, Options, may_read_files
from .maze import BUILT_IN, RANDOM, resolve_maze

_ARCADE_ONLY = "lives", "level", "levels", "seconds", "players"


class PacmanOptions(Options):
    rules: Literal["arcade", "classroom"] = Field(
        "arcade", description="Lives, levels and fruit, or one life scored as in UC Berkeley's AI projects"
    )
    maze: str = Field(
        BUILT_IN[0],
        description="A built-in maze, a new one for each game, or your own",
        examples=[*BUILT_IN, RANDOM],
    )
    ghosts: Literal["arcade", "random", "directional"] = Field(
        "arcade",
        description="Four personalities, aimless, or mostly at you. In the classroom the default is random",
        json_schema_extra={"default_when": {"rules": {"classroom": "random"}}},
    )
    sight: int = Field(0, ge=0, le=96, description="Hide ghosts more than this many cells away. 0 hides none")
    speed: int = Field(8, ge=2, le=16, description="Cells a second")
    lives: int = Field(3, ge=0, le=9, description="Arcade: lives. 0 is no end to them, in a timed game")
    level: int = Field(1, ge=1, le=20, description="Arcade: the first level")
    levels: int = Field(10, ge=1, le=99, description="Arcade: how many levels there are to clear")
    seconds: int = Field(0, ge=0, le=3600, description="Arcade: the time limit. 0 is none")
    players: int = Field(
        1, ge=1, le=2, description="A second player steers a ghost", json_schema_extra=CONTEST_ONLY
    )

    @field_validator("maze", mode="before")
    @classmethod
    def _resolve_maze(cls, maze: object, info: ValidationInfo) -> str:
        return resolve_maze(maze, files=may_read_files(info), arcade=info.data.get("rules") == "arcade")

    def check_combination(self) -> None:
        for key in _ARCADE_ONLY if self.rules == "classroom" else ():
            if self.is_set(key):
                raise InputError(f"pacman option {key} needs rules=arcade")
        if self.lives == 0 and not self.seconds:
            raise InputError("pacman option lives=0 needs a time limit: set seconds")
        if self.players == 2 and self.sight:
            raise InputError("pacman option sight does not apply to a duel")
