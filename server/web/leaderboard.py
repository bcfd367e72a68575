"""The public record: results, leaderboards and players' pages."""

from flask import Blueprint, request
from pydantic import BaseModel, Field

from ...engine.errors import unknown
from ...engine.game import Json
from ..arcade import arcade
from ..store import history
from .messages import parse

leaderboard = Blueprint("leaderboard", __name__)


class Listing(BaseModel):
    game: str | None = Field(None, max_length=40)
    limit: int = Field(10, ge=1, le=50)


def _served(game: str) -> str:
    if game not in (games := arcade().readiness.arcade_games):
        raise unknown("game", game, games)
    return game


@leaderboard.get("/api/results")
def recent_results() -> Json:
    wanted = parse(Listing, request.args.to_dict())
    return {
        "results": arcade().clerk.read(history.recent, wanted.game and _served(wanted.game), wanted.limit)
    }
