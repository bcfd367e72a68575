"""A match as a file. Reading one replays its log, so no score is taken on trust."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from ...engine.errors import InputError
from ..bots.reasons import Reasons, Said
from ..errors import first_problem
from ..guard.strict_json import read_json
from .match import MAX_ENTRIES, Entry, Event, Match
from .setup import Setup

MAX_FILE_BYTES = 16_000_000

_NOT_EXPORTED: dict[str, Any] = {
    "imported": True,
    "rated": True,
    "challenge": True,
    "seats": {"__all__": {"holder"}},
}

_Tick = Annotated[int, Field(ge=0, lt=2**53, strict=True)]


class _MatchFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal["qcade-match"]
    version: Literal[1]
    setup: Setup
    scores: list[int] = Field(max_length=2, fail_fast=True)
    winner: int | None
    log: list[tuple[_Tick, StrictInt, StrictInt, StrictInt | Event]] = Field(
        max_length=MAX_ENTRIES, fail_fast=True
    )
    reasons: list[tuple[Literal[0, 1], _Tick, Reasons]] = Field([], max_length=MAX_ENTRIES, fail_fast=True)
    """What bots said, by board and step."""


def _outcome(match: Match) -> tuple[list[int], int | None]:
    scores = [match.game.stats(board.state)["score"] for board in match.boards]
    return scores, match.result.winner if match.result else None


def export_match(match: Match, said: Sequence[Said] = ()) -> str:
    scores, winner = _outcome(match)
    setup = match.setup.model_dump(exclude=_NOT_EXPORTED)
    document = {"format": "qcade-match", "version": 1, "setup": setup, "scores": scores, "winner": winner}
    reasons = {"reasons": said} if said else {}
    return json.dumps(document | {"log": match.log} | reasons, separators=(",", ":")) + "\n"


def import_match(data: bytes) -> Match:
    return import_with_reasons(data, lambda game: None)[0]


def import_with_reasons(data: bytes, require_ready: Callable[[str], None]) -> tuple[Match, list[Said]]:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"a match file has at most {MAX_FILE_BYTES // 1_000_000} MB")
    try:
        file = _MatchFile.model_validate(read_json(data))
    except ValidationError as error:
        raise InputError(f"not a Qcade match file: {first_problem(error)}") from None
    except InputError as error:
        raise InputError(f"not a Qcade match file: {error}") from None
    require_ready(file.setup.game)
    seats = tuple(seat.model_copy(update={"holder": None}) for seat in file.setup.seats)
    unranked = {"imported": True, "rated": False, "challenge": None, "seats": seats}
    match = Match(file.setup.model_copy(update=unranked), map(Entry._make, file.log))
    scores, winner = _outcome(match)
    if scores != file.scores:
        raise InputError(f"the file claims scores of {file.scores}, but its moves give {scores}")
    if winner != file.winner:
        raise InputError(
            f"the file claims that the winning seat is {file.winner}, but its moves give {winner}"
        )
    said = {(board, step): reasons.stored() for board, step, reasons in file.reasons}
    return match, [Said(*place, reasons) for place, reasons in said.items()]
