"""The shapes of what visitors send. Nothing reaches a match or a kernel without passing one of these."""

from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Strict, ValidationError, model_validator

from ...agents.learn.run import MAX_RUN_SEED
from ...engine.errors import InputError
from ..errors import first_problem
from ..matches.setup import Kind, Seed, Spec

_SLOWEST_PACE = 0.25

Count = Annotated[int, Field(ge=0, lt=2**31)]
MatchId = Annotated[str, Field(max_length=40)]
PositionText = Annotated[str, Field(max_length=20_000)]


def _held_or_moving(pace: float) -> float:
    if 0 < pace < _SLOWEST_PACE:
        raise ValueError(f"the slowest pace is {_SLOWEST_PACE}, or 0 to hold")
    return pace


Pace = Annotated[float, Field(ge=0, le=1000), AfterValidator(_held_or_moving)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


_Shape = TypeVar("_Shape", bound=BaseModel)


def parse(shape: type[_Shape], data: object) -> _Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise InputError(first_problem(error)) from None


class Join(Message):
    match: MatchId


class NewRun(Message):
    learner: Spec
    game: Spec
    seconds: float | None = Field(None, ge=0.01)
    seed: int = Field(0, ge=0, le=MAX_RUN_SEED)
    own: bool = False
    replaces: MatchId | None = None


class Follow(Message):
    runs: list[MatchId] = Field(max_length=6)


class Move(Message):
    board: Count
    version: Count
    action: Count


class Keys(Message):
    board: Count
    moves: Count
    received: Count = 0
    keys: list[Annotated[tuple[Count, str], Strict(False)]] = Field(max_length=2000)  # JSON has no tuples


class Step(Message):
    board: Count
    due: int = Field(ge=0, lt=2**53)
    action: Count


class Away(Message):
    away: bool


class SetPace(Message):
    pace: Pace | None


class NewMatch(Message):
    kind: Kind
    game: Spec
    seed: Seed | None = None
    position: PositionText | None = None
    agents: list[Spec] = Field([], max_length=2)
    pace: Pace | None = 1
    rung: int | None = Field(None, ge=1, le=5)
    agent: Spec | None = None
    practice: bool | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        needed = {"solo": None, "watch": "agents"}.get(self.kind, "agent" if self.agent else "rung")
        optional = {"solo": {"seed", "position"}, "watch": {"seed", "position", "pace"}}.get(
            self.kind, {"pace", "rung", "practice"}
        )
        if needed and not getattr(self, needed):
            raise ValueError(f"a {self.kind} match needs {needed}")
        for name in self.model_fields_set - {"kind", "game", needed} - optional:
            if getattr(self, name) is not None:
                raise ValueError(f"a {self.kind} match takes no {name}")
        return self


class MoveRange(BaseModel):
    start: Count
    count: int = Field(1, ge=1, le=64)


class Place(Message):
    match: MatchId | None = None
    board: Count = 0
    step: Count = 0
    game: Spec | None = None
    position: PositionText | None = None
    seed: Seed = 0

    @model_validator(mode="after")
    def _names_one_place(self) -> Self:
        if (self.match is None) == (self.game is None) or not (self.match is None or self.position is None):
            raise ValueError("give either match, board and step, or game and position")
        return self


class MazeFile(Message):
    game: Spec
    text: PositionText


class Ask(Place):
    agent: Spec | None = None


class AskBranches(Ask):
    path: list[Count] = Field(max_length=64)
