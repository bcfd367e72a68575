"""The level designer: its page, and the ratings that the page keeps asking for until they are done."""

from flask import Blueprint, request
from pydantic import Field

from ...engine.game import Json
from ..arcade import arcade
from ..designer import GAME, rate_for_a_moment
from ..errors import NotFoundError
from .messages import Message, PositionText, parse
from .pages import render_page

designer = Blueprint("designer", __name__)


class AskRating(Message):
    level: PositionText
    against: PositionText | None = None
    target: float = Field(0.6, gt=0, lt=1)


@designer.get("/designer")
def page() -> str:
    if GAME not in arcade().readiness.games:
        raise NotFoundError("the level designer needs Match-3, which this server does not offer")
    return render_page("designer", "Level designer · Qcade", GAME)


@designer.post("/api/ratings")
def rating() -> Json:
    asked = parse(AskRating, request.get_json())
    arcade().readiness.require(GAME)
    return arcade().hall.analysts.run(rate_for_a_moment, asked.level, asked.against, asked.target)
