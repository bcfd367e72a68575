"""Lists of finished matches, newest first."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from ...engine.game import Json
from . import players
from .schema import matches, results


def timestamp(moment: datetime) -> str:
    """SQLite gives a time back without its zone."""
    return (moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)).isoformat()


def recent(connection: Connection, game: str | None, limit: int) -> list[Json]:
    """Leaves out tries at a challenge, and solo games that scored nothing."""
    is_news = (results.c.kind != "solo") | (results.c.score > 0)
    newest = select(results.c.match_id).where(results.c.seat == 0, results.c.challenge.is_(None), is_news)
    if game:
        newest = newest.where(results.c.game == game)
    return described(
        connection, connection.scalars(newest.order_by(results.c.finished_at.desc()).limit(limit)).all()
    )


def described(connection: Connection, match_ids: Sequence[str]) -> list[Json]:
    joined = select(results, matches.c.setup).join(matches).where(results.c.match_id.in_(match_ids))
    rows = connection.execute(joined.order_by(results.c.seat)).all()
    names = players.names(connection, (row.player for row in rows))
    found: dict[str, Json] = {}
    for row in rows:
        seat = row.setup["seats"][row.seat]
        match = {"match": row.match_id, "game": row.game, "kind": row.kind, "rated": row.rated}
        match |= {"finished_at": timestamp(row.finished_at), "seats": []}
        found.setdefault(row.match_id, match)["seats"].append(
            {
                "player": row.player,
                "name": names.get(row.player, seat["name"]),
                "species": row.species,
                "rung": seat["rung"],
                "score": row.score,
                "points": row.points,
            }
        )
    return [found[match_id] for match_id in match_ids if match_id in found]
