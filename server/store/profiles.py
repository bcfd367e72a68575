"""One player's page."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from ...engine.game import Json
from ..players.rungs import ladder_agent
from . import bots, players, standings
from .schema import results


def identity(connection: Connection, player: str) -> Json | None:
    """None for somebody who has neither a name nor a result that the public may see."""
    if ladder_agent(player):
        return standings.named(player, "agent", None)
    for bot in bots.with_ids(connection, [player]):
        return standings.named(player, "bot", bot.name)
    name = players.names(connection, [player]).get(player)
    public = select(results.c.seat).where(results.c.player == player, results.c.challenge.is_(None))
    is_known = name or connection.execute(public.limit(1)).first()
    return standings.named(player, "person", name) if is_known else None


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
