"""One player's page."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from ...engine.game import Json
from ..players.rungs import ladder_agent
from . import players, standings
from .schema import results


def identity(connection: Connection, player: str) -> Json | None:
    """None for somebody who has neither a name nor a result that the public may see."""
    if ladder_agent(player):
        return standings.named(player, "agent", None)
    name = players.names(connection, [player]).get(player)
    public = select(results.c.species).where(results.c.player == player, results.c.challenge.is_(None))
    species = connection.scalar(public.limit(1))
    return standings.named(player, species or "person", name) if name or species else None


def record(connection: Connection, player: str, games: Iterable[str]) -> list[Json]:
    """The player's standing in each of these games."""
    is_agent = ladder_agent(player) is not None
    return [
        {
            "game": game,
            "rating": standings.rating_of(connection, player, game),
            "trail": standings.trail(connection, player, game),
            "best": standings.best_of(connection, player, game),
            "ladders": [] if is_agent else standings.ladders(connection, player, game),
        }
        for game in games
    ]
