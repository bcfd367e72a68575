"""The booth's pages and requests: the big screen, its host, and the phones."""

import hmac

from flask import Blueprint, redirect, request, session
from flask.typing import ResponseReturnValue
from pydantic import Field

from ...engine.game import Json
from ..arcade import arcade, visitor
from ..booth.address import why_unreachable
from ..booth.booth import Booth
from ..booth.views import phone_view, screen_view
from ..errors import ForbiddenError, NotFoundError
from ..matches.setup import Spec, player_id
from .catalogue import catalogue
from .links import qr_picture
from .messages import MatchId, Message, parse
from .pages import check_game, render_match_page, render_page

booth = Blueprint("booth", __name__)


class Choice(Message):
    game: Spec
    kind: Spec
    rung: int = Field(ge=1, le=5)


class WhichTurn(Message):
    turn: MatchId


@booth.before_request
def _require_a_booth() -> None:
    _running()


def _running() -> Booth:
    if (running := arcade().booth) is None:
        raise NotFoundError("this arcade has no booth; its host can start one with `qcade serve --booth`")
    return running


@booth.get("/booth")
def phone_page() -> str:
    menu = {name: catalogue(name)["contests"] for name in arcade().readiness.arcade_games}
    return render_page("booth", "Play at the booth · Qcade", menu=menu)


@booth.get("/booth/match/<match_id>")
def match_page(match_id: str) -> str:
    return render_match_page("booth-match", match_id)


@booth.get("/booth/screen")
def screen_page() -> ResponseReturnValue:
    if (key := request.args.get("key")) is not None:
        if not hmac.compare_digest(key.encode(), arcade().settings.booth_key().encode()):
            raise ForbiddenError(
                "that is not the host's key; use the link that `qcade serve --booth` printed"
            )
        session["hosts_booth"] = True
        return redirect("/booth/screen")  # or the audience could read the key off the address bar
    games = arcade().readiness.arcade_games
    about = {"catalogues": list(map(catalogue, games)), "boards": games, "host": _is_host()}
    return render_page("booth-screen", "The booth · Qcade", bare=True, **about)


@booth.get("/api/booth/screen")
def screen() -> Json:
    urls = [f"{url}/booth" for url in _running().urls]
    join = {"url": urls[0], "qr": qr_picture(urls[0])} if urls else None
    return screen_view(_running()) | {
        "join": join,
        "problem": None if join else why_unreachable(arcade().settings),
    }


@booth.get("/api/booth/me")
def phone() -> Json:
    return phone_view(_running(), player_id(visitor()))


@booth.post("/api/booth/join")
def join() -> Json:
    choice = parse(Choice, request.get_json())
    arcade().readiness.require(choice.game)
    _running().join(player_id(visitor()), check_game(choice.game), choice.kind, choice.rung)
    return phone()


@booth.post("/api/booth/leave")
def leave() -> Json:
    parse(Message, request.get_json())
    _running().leave(player_id(visitor()))
    return phone()


@booth.post("/api/booth/ready")
def ready() -> Json:
    parse(Message, request.get_json())
    _running().start(visitor())
    return phone()


@booth.post("/api/booth/skip")
def skip() -> Json:
    _running().skip(_turn_named_by_host())
    return {}


@booth.post("/api/booth/remove")
def remove() -> Json:
    _running().remove_name(_turn_named_by_host())
    return {}


def _is_host() -> bool:
    return bool(visitor() and session.get("hosts_booth"))


def _turn_named_by_host() -> str:
    if not _is_host():
        raise ForbiddenError("only the booth's host can do that")
    return parse(WhichTurn, request.get_json()).turn
