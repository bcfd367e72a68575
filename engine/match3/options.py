"""Match-3's options."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator
from pydantic.json_schema import SkipJsonSchema

from ..specs import CONTEST_ONLY, Options, may_read_files
from .level import MOST_MOVES, Level
from .levels import ROTATED, SETS, levels_named, resolve_level, rotations_of
from .tables import DEFAULT_MOVES


class Match3Options(Options):
    level: str = Field(
        "default",
        description="A level, or a set from which each seed draws one",
        examples=[*SETS, ROTATED],
    )
    rotate: bool = Field(False, description="Play the levels' distinct rotations instead")
    moves: Annotated[int, Field(ge=1, le=MOST_MOVES)] | SkipJsonSchema[None] = Field(
        None, description=f"Moves for each player. By default {DEFAULT_MOVES}, unless the level sets its own"
    )
    swaps: Literal["valid", "any"] = Field(
        "valid", description="Only swaps that match, or any of the 144, where a useless one costs a move"
    )
    players: int = Field(
        1, ge=1, le=2, description="Two take turns, with no goal", json_schema_extra=CONTEST_ONLY
    )

    _levels: tuple[Level, ...] = PrivateAttr()
    """Part of what makes two sets of options equal, so that an edited folder makes a new game."""

    @field_validator("level", mode="before")
    @classmethod
    def _resolve_level(cls, level: object, info: ValidationInfo) -> str:
        return resolve_level(level, files=may_read_files(info))

    def model_post_init(self, context: object) -> None:
        self._levels = tuple(levels_named(self.level))

    def levels(self) -> list[Level]:
        """As they are played under these options."""
        levels = rotations_of(list(self._levels)) if self.rotate else self._levels
        return [
            replace(
                level,
                moves=self.moves or level.moves or DEFAULT_MOVES,
                goal=level.goal if self.players == 1 else (),
            )
            for level in levels
        ]
