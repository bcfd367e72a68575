"""The review page, its routes, and the coach's."""

from typing import Annotated, Self

from flask import Blueprint, request
from pydantic import BaseModel, Field, Strict, model_validator

from ...engine.errors import InputError
from ...engine.game import Json
from ..arcade import arcade, visitor
from ..errors import ConflictError, PreparingError
from ..live import frames
from ..live.table import Table
from ..matches.match import Entry
from ..review import coach, report
from ..review.grading import Grading
from ..review.positions import move_at, position_in
from .access import open_table
from .catalogue import listing
from .messages import Count, Message, parse
from .pages import render_page

_MOST_GRADES = 2000

review = Blueprint("review", __name__)


class _Wanted(BaseModel):
    seat: Count = 0
    start: Count = 0


class _Place(BaseModel):
    board: Count = 0
    step: Count


class _Try(Message):
    board: Count = 0
    step: Count
    action: Count | None = None
    keys: list[Annotated[tuple[Count, str], Strict(False)]] | None = Field(None, max_length=2000)

    @model_validator(mode="after")
    def _makes_one_move(self) -> Self:
        if (self.action is None) == (self.keys is None):
            raise ValueError("give either an action or keys")
        return self


@review.get("/review/<match_id>")
def page(match_id: str) -> str:
    try:
        table = open_table(match_id)
    except PreparingError as preparing:
        return render_page("review", "Review · Qcade", preparing.game)
    game, terms = table.match.game.name, table.match.setup.terms
    header, measure = frames.header(table, visitor()), terms.lead if terms else "score"
    title = f"{listing(game)['title']} review · Qcade"
    return render_page("review", title, game, match=match_id, header=header, measure=measure)


@review.get("/api/reviews/<match_id>")
def grades(match_id: str) -> Json:
    wanted, table = parse(_Wanted, request.args.to_dict()), _finished_table(match_id)
    game = table.match.game
    if wanted.seat >= len(table.match.setup.seats):
        raise InputError(f"this match has no seat {wanted.seat}")

    def describe(grading: Grading, log: list[Entry]) -> Json:
        # A grade is sent once, so none goes out while an undo further on might take its move back.
        may_be_undone = any(entry.event == "undo" for entry in log[grading.read :])
        settled = [] if may_be_undone else grading.grades
        sent = settled[wanted.start : wanted.start + _MOST_GRADES]
        return report.summary(game, settled) | {
            "edition": len(log),
            "progress": grading.read / len(log) if log else 1,
            "done": grading.read == len(log) and wanted.start + len(sent) >= len(settled),
            "moments": report.worst_moments(game, settled),
            "grades": list(map(report.describe_grade, sent)),
        }

    return arcade().reviews.advance(table, wanted.seat, describe)


@review.get("/api/reviews/<match_id>/position")
def position(match_id: str) -> Json:
    place, match = parse(_Place, request.args.to_dict()), _finished_table(match_id).match
    found, move = position_in(match, place.board, place.step), move_at(match, place.board, place.step)
    return {"move": move, "board": arcade().hall.analysts.run(found.describe)}


@review.post("/api/reviews/<match_id>/tries")
def retry(match_id: str) -> Json:
    tried, analysts = parse(_Try, request.get_json()), arcade().hall.analysts
    found = position_in(_finished_table(match_id).match, tried.board, tried.step)
    action = analysts.run(found.action_of, tried.keys or []) if tried.action is None else tried.action
    return analysts.run(found.judge, action)


@review.post("/api/matches/<match_id>/coach")
def ask_coach(match_id: str) -> Json:
    parse(Message, request.get_json())
    table = open_table(match_id)
    return coach.advise(arcade().reviews, table, coach.coached_seat(table, visitor()))


def _finished_table(match_id: str) -> Table:
    table = open_table(match_id, to_study=True)
    if table.phase != "over":
        raise ConflictError("this match can be reviewed once it ends")
    return table
