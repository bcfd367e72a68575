"""The daily challenge's routes, and the page on which any try is played."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from ...engine.game import Json
from ..arcade import arcade, visitor
from ..challenges.formats import FORMATS
from ..errors import NotFoundError, PreparingError
from ..matches.setup import player_id
from ..store import challenges as stored
from ..store.challenges import Challenge
from .access import open_table
from .catalogue import listing
from .messages import Message, parse
from .pages import check_game, render_page

challenges = Blueprint("challenges", __name__)


class _Day(BaseModel):
    day: date | None = None


def offered_games() -> list[str]:
    return [game for game in arcade().readiness.arcade_games if game in FORMATS]


def require_offered(game: str) -> None:
    if check_game(game) not in FORMATS:
        raise NotFoundError(f"{game} has no challenges")


def polled(answer: Json) -> Response:
    """A browser that already has this answer is told so, and not sent it again."""
    response = jsonify(answer)
    response.headers["Cache-Control"] = "private, no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response


def render_with_time(page: str, title: str, game: str | None = None, **boot: Any) -> str:
    """Countdowns go by the server's clock, since a visitor's may be wrong."""
    return render_page(page, f"{title} · Qcade", game, now=arcade().steward.now().isoformat(), **boot)


def terms_shown(challenge: Challenge) -> Json:
    """What does not change about a challenge, and is no secret."""
    setup = challenge.setup
    return {
        "id": challenge.id,
        "day": challenge.day and challenge.day.isoformat(),
        "title": challenge.title,
        "game": challenge.game,
        "kind": setup.kind,
        "opponent": setup.seats[1].name if setup.terms else None,
        "measure": setup.terms.measures[0] if setup.terms else "score",
        "summary": None if setup.terms else FORMATS[challenge.game].summary,
        "move_cap": setup.move_cap,
        "tries": challenge.tries,
        "closes_at": challenge.closes_at.isoformat(),
    }


@challenges.get("/daily")
def overview_page() -> str:
    return render_with_time("daily", "Daily challenge")


@challenges.get("/daily/<game>")
def table_page(game: str) -> str:
    require_offered(game)
    return render_with_time("day", f"Daily {listing(game)['title']}", game)


@challenges.get("/try/<match_id>")
def try_page(match_id: str) -> ResponseReturnValue:
    try:
        table = open_table(match_id)
    except PreparingError as preparing:
        return render_with_time("preparing", "Challenge", preparing.game)
    challenge = arcade().clerk.read(stored.find, table.match.setup.challenge or "")
    if challenge is None or table.seat_of(visitor()) is None:
        return redirect(f"/match/{table.id}")
    title = challenge.title or f"Daily {listing(challenge.game)['title']}"
    return render_with_time("try", title, challenge.game, match=table.id, challenge=terms_shown(challenge))


@challenges.get("/api/daily")
def overview() -> Response:
    return polled(arcade().daily.overview(offered_games(), player_id(visitor())))


@challenges.get("/api/daily/<game>")
def table(game: str) -> Response:
    require_offered(game)
    arcade().readiness.require(game)
    day = parse(_Day, request.args.to_dict()).day or arcade().daily.today
    return polled(arcade().daily.table(game, day, player_id(visitor())))


@challenges.post("/api/daily/<game>/tries")
def start_try(game: str) -> Json:
    parse(Message, request.get_json())
    require_offered(game)
    arcade().readiness.require(game)
    daily = arcade().daily
    return {"match": arcade().steward.start_try(daily.challenge(game, daily.today), visitor())}
