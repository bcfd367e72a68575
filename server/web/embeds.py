"""The only pages that other sites may frame. They see every visitor as an onlooker, who holds no seat."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...engine.errors import InputError
from ..titles import refusal
from .catalogue import listing
from .pages import check_game, render_match_page, render_page

embeds = Blueprint("embeds", __name__, url_prefix="/embed")


@embeds.get("/live/<game>")
def live(game: str) -> str:
    return render_page("embed-live", f"{listing(check_game(game))['title']}, live · Qcade", game, bare=True)


@embeds.get("/position/<game>")
def position(game: str) -> str:
    title = f"A {listing(check_game(game))['title']} position · Qcade"
    return render_page("embed-position", title, game, bare=True)


@embeds.get("/match/<match_id>")
def match(match_id: str) -> str:
    return render_match_page("embed-match", match_id, bare=True)


@embeds.errorhandler(InputError)
def refuse(error: InputError) -> ResponseReturnValue:
    return render_page("embed-error", "Qcade", bare=True, error=refusal(str(error))), getattr(
        error, "status", 400
    )
