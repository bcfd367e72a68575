"""The options that the champion and the three bots share. Each gives them its own defaults."""

from typing import Annotated, Literal

from pydantic import Field

from .foresight import DEEPEST

Notice = Annotated[
    float, Field(ge=0.05, le=1, description="The chance that it sees a match of three. Bigger ones stand out")
]
Fade = Annotated[
    float, Field(ge=0.5, le=1, description="The attention that each row gets beside the one above it")
]
Cascades = Annotated[
    Literal["none", "visible", "sampled"],
    Field(description="The cascades that it foresees: none, those of tiles on the board, or refills' too"),
]
Samples = Annotated[
    int,
    Field(
        ge=1,
        le=20_000,
        description="Refills imagined for each of the best swaps; the worst get an eighth or fewer",
        json_schema_extra={"visitor_maximum": 256},
    ),
]
Lookahead = Annotated[
    int,
    Field(
        ge=0,
        le=DEEPEST,
        description="Moves that it plans after each imagined refill; only one where swaps are many",
        json_schema_extra={"visitor_maximum": 2},
    ),
]
Carry = Annotated[float, Field(ge=0, le=1, description="What a move counts for beside the one before it")]
Promise = Annotated[
    float, Field(ge=0, le=10, description="How much it prizes a board with many swaps and like neighbours")
]
Goal = Annotated[float, Field(ge=0, le=100, description="The bonus for a tile that the goal most needs")]
Specials = Annotated[float, Field(ge=0, le=10, description="How much it prizes special tiles on the board")]
