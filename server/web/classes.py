"""The routes of class links."""

from typing import Literal, Self

from flask import Blueprint, Response, request
from pydantic import Field, model_validator

from ...engine.game import Json
from ..arcade import arcade, visitor
from ..challenges.classes import class_setup
from ..challenges.formats import FORMATS
from ..challenges.sheet import results_rows, to_csv
from ..errors import NotFoundError
from ..matches.setup import Spec, player_id
from ..players.names import checked_line
from ..store import challenges
from .catalogue import catalogue
from .challenges import offered_games, polled, render_with_time, require_offered, terms_shown
from .links import full_url, qr_picture
from .messages import Message, parse
from .previews import invitation_preview

classes = Blueprint("classes", __name__)

_LISTED = 100
_MONTH_MINUTES = 30 * 24 * 60
_LONGEST_TITLE, _LONGEST_NAME = 60, 40


class NewClass(Message):
    title: str = Field(max_length=1000)
    game: Spec
    kind: Literal["solo", "race", "duel"] = "solo"
    rung: int | None = Field(None, ge=1, le=5)
    tries: int = Field(1, ge=1, le=10)
    minutes: int = Field(60, ge=1, le=_MONTH_MINUTES)

    @model_validator(mode="after")
    def _has_an_opponent_or_none(self) -> Self:
        if (self.kind == "solo") != (self.rung is None):
            raise ValueError("a race or a duel needs a rung, and a solo run takes none")
        return self


class Newcomer(Message):
    name: str = Field(max_length=1000)


class Removal(Message):
    entry: str = Field(pattern="^[0-9a-z]{10}$")
    removed: bool = True


def _choices(game: str) -> Json:
    contests = [
        {key: contest[key] for key in ("name", "title", "summary")}
        | {"ladder": [rung["name"] for rung in contest["ladder"]]}
        for contest in catalogue(game)["contests"]
    ]
    return {"solo": FORMATS[game].summary, "contests": contests}


@classes.get("/class")
def maker_page() -> str:
    taught = [
        terms_shown(each) | {"open": arcade().steward.is_open(each), "students": students}
        for each, students in arcade().clerk.read(challenges.taught_by, visitor(), _LISTED)
    ]
    if not (choices := {game: _choices(game) for game in offered_games()}):
        raise NotFoundError("this server has no game that a class could play")
    return render_with_time("classes", "Class link", choices=choices, taught=taught)


@classes.get("/class/<class_id>")
def class_page(class_id: str) -> str:
    found = arcade().classes.find(class_id)
    require_offered(found.game)
    arcade().classes.forget(class_id)  # they may be back from a try that has just ended
    url = full_url(f"/class/{found.id}")
    invitation = {"url": url, "qr": qr_picture(url)} if found.teacher == visitor() else None
    preview = invitation_preview(found.title, "A challenge for your class. There is no sign-up.", found.game)
    shown = {"challenge": terms_shown(found), "teacher": invitation, "preview": preview}
    return render_with_time("class", found.title, found.game, **shown)


@classes.get("/class/<class_id>/results.csv")
def results_file(class_id: str) -> Response:
    found = arcade().classes.taught(class_id, visitor())
    arcade().hall.save()
    file = to_csv(results_rows(arcade().classes.fresh_roll(found), full_url("/")))
    disposition = f'attachment; filename="qcade-class-{found.id}.csv"'
    return Response(file, mimetype="text/csv", headers={"Content-Disposition": disposition})


@classes.post("/api/classes")
def create() -> Json:
    wanted = parse(NewClass, request.get_json())
    title = checked_line(wanted.title, "title", _LONGEST_TITLE)
    require_offered(wanted.game)
    arcade().readiness.require(wanted.game)
    setup = arcade().hall.analysts.run(class_setup, wanted.game, wanted.kind, wanted.rung)
    made = arcade().classes.create(visitor(), title, wanted.game, setup, wanted.tries, wanted.minutes)
    return {"id": made}


@classes.get("/api/classes/<class_id>")
def table(class_id: str) -> Response:
    roll = arcade().classes.roll(class_id)
    return polled(roll.shown_to(player_id(visitor()), roll.challenge.teacher == visitor()))


@classes.post("/api/classes/<class_id>/entries")
def join(class_id: str) -> Json:
    name = checked_line(parse(Newcomer, request.get_json()).name, "name", _LONGEST_NAME)
    arcade().classes.join(class_id, visitor(), name)
    return {}


@classes.post("/api/classes/<class_id>/tries")
def start_try(class_id: str) -> Json:
    parse(Message, request.get_json())
    arcade().readiness.require(arcade().classes.find(class_id).game)
    return {"match": arcade().classes.start_try(class_id, visitor())}


@classes.post("/api/classes/<class_id>/removals")
def remove(class_id: str) -> Json:
    wanted = parse(Removal, request.get_json())
    arcade().classes.set_removed(class_id, visitor(), wanted.entry, wanted.removed)
    return {}


@classes.post("/api/classes/<class_id>/close")
def close(class_id: str) -> Json:
    parse(Message, request.get_json())
    arcade().classes.close(class_id, visitor())
    return {}
