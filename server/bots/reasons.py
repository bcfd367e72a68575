"""What a bot may say about a move. It is the bot's own claim, so it is bounded and never run."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ...engine.errors import InputError
from ...engine.game import Json
from .formats import LARGEST_VALUE, MOST_CANDIDATES


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


_Value = Annotated[float, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]
_Word = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_printable)]


class _Said(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class SaidCandidate(_Said):
    action: int = Field(ge=0, lt=2**31)
    value: _Value
    visits: int | None = Field(None, ge=0, lt=2**53)
    probability: float | None = Field(None, ge=0, le=1)
    terms: dict[_Word, _Value] = Field({}, max_length=12)


class Reasons(_Said):
    action: int = Field(ge=0, lt=2**31)
    candidates: list[SaidCandidate] = Field([], max_length=1000, fail_fast=True)
    unit: _Word = "its own value"
    note: Annotated[str, Field(max_length=200), AfterValidator(_printable)] = ""

    def trimmed(self, legal: Collection[int]) -> "Reasons":
        """With the move played and the best of the other legal candidates."""
        actions = [candidate.action for candidate in self.candidates]
        if len(set(actions)) < len(actions):
            raise InputError("candidates: an action is there twice")
        if actions and self.action not in actions:
            raise InputError("candidates: the move played is not among them")
        ranked = sorted(self.candidates, key=lambda each: (each.action != self.action, -each.value))
        kept = [candidate for candidate in ranked if candidate.action in legal][:MOST_CANDIDATES]
        return self.model_copy(update={"candidates": kept})

    def stored(self) -> Json:
        return self.model_dump(exclude_defaults=True)


class Said(NamedTuple):
    """The stored reasons for one step of one board. Steps count from the match's very start."""

    board: int
    step: int
    reasons: Json
