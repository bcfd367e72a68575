"""The public record: results, leaderboards and players' pages."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from ...engine.errors import unknown
from ...engine.game import Json
from ...engine.registry import GAMES
from ..arcade import arcade, visitor
from ..errors import NotFoundError
from ..matches.setup import player_id
from ..players.names import UNNAMED
from ..store import history, profiles, standings
from .access import open_table
from .messages import MatchId, parse
from .pages import render_page

leaderboard = Blueprint("leaderboard", __name__)


class Listing(BaseModel):
    game: str | None = Field(None, max_length=40)
    limit: int = Field(10, ge=1, le=50)
    before: MatchId | None = None


@leaderboard.get("/leaderboard")
def leaderboard_page() -> str:
    return render_page("leaderboard", "Leaderboard · Qcade")


@leaderboard.get("/me")
def own_page() -> str:
    arcade().hall.save()
    return render_page("player", "Your page · Qcade", profile=_profile(player_id(visitor())))


@leaderboard.get("/player/<player>")
def player_page(player: str) -> ResponseReturnValue:
    if player == player_id(visitor()):
        return redirect("/me")
    found = _profile(player)
    return render_page("player", f"{found['name']} · Qcade", profile=found)


@leaderboard.get("/api/results")
def recent_results() -> Json:
    wanted = _listing()
    off = [game for game in GAMES if game not in arcade().readiness.games]
    return {"results": arcade().clerk.read(history.recent, wanted.game, wanted.limit, off)}


@leaderboard.get("/api/results/<match_id>")
def result(match_id: str) -> Json:
    """Null until the match is over, for one that leaves no record, and for somebody else's try."""
    table = open_table(match_id)
    if table.match.setup.challenge and table.seat_of(visitor()) is None:
        return {"result": None}  # it would tie a student's name to their nickname
    if table.phase == "over":
        arcade().hall.save()
    return {"result": next(iter(arcade().clerk.read(history.described, [match_id])), None)}


@leaderboard.get("/api/leaderboard/<game>/<any(ratings, scores):board>")
def entries(game: str, board: str) -> Json:
    query = standings.rating_board if board == "ratings" else standings.score_board
    return {"entries": arcade().clerk.read(query, _served(game), player_id(visitor()))}


@leaderboard.get("/api/tally")
def tally() -> Json:
    return {"games": arcade().clerk.read(standings.tally, arcade().readiness.arcade_games)}


@leaderboard.get("/api/me/ladders/<game>")
def own_ladders(game: str) -> Json:
    asked, clerk = (player_id(visitor()), _served(game)), arcade().clerk
    return {
        "rating": clerk.read(standings.rating_of, *asked),
        "ladders": clerk.read(standings.ladders, *asked),
    }


@leaderboard.get("/api/players/<player>")
def profile(player: str) -> Json:
    return _profile(player)


@leaderboard.get("/api/players/<player>/results")
def results_of(player: str) -> Json:
    wanted, own = _listing(), player == player_id(visitor())
    return arcade().clerk.read(history.of_player, player, wanted.game, wanted.before, own=own)


def _profile(player: str) -> Json:
    clerk, own = arcade().clerk, player == player_id(visitor())
    who = clerk.read(profiles.identity, player)
    if who is None and not own:
        raise NotFoundError("there is no player at this link, or they have deleted their data")
    who = who or standings.named(player, "person", UNNAMED)
    games = [game for game in arcade().readiness.arcade_games if game == who.get("game", game)]
    return who | {"own": own, "games": clerk.read(profiles.record, player, games)}


def _listing() -> Listing:
    wanted = parse(Listing, request.args.to_dict())
    if wanted.game:
        _served(wanted.game)
    return wanted


def _served(game: str) -> str:
    if game not in (games := arcade().readiness.arcade_games):
        raise unknown("game", game, games)
    return game
