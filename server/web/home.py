"""The home page, and its list of the matches in progress."""

import functools
import time

from flask import Blueprint

from ...engine.game import Json
from ..arcade import arcade
from ..live.listing import together
from ..titles import trademark_notice
from .pages import render_page

_PITCH = {
    "headline": "Play the machine. Then read its mind.",
    "line": "An arcade with agents to race, and the numbers behind every move they make.",
}

home = Blueprint("home", __name__)


@home.get("/")
def page() -> str:
    games = arcade().readiness.arcade_games
    return render_page("home", "Qcade", pitch=_PITCH, boards=games, trademarks=trademark_notice(games))


@home.get("/api/playing")
def playing() -> Json:
    return _playing(int(time.monotonic()))


@functools.lru_cache(maxsize=1)
def _playing(_second: int) -> Json:
    """Drawn up at most once a second, however many ask."""
    return together(arcade().hall.company.everywhere("playing"))
