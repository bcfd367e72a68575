"""Lists of finished matches, newest first."""

from collections.abc import Sequence

from sqlalchemy import Connection, or_, select

from ...engine.game import Json
from ..errors import NotFoundError
from ..players.rungs import title_of
from ..players.scale import Skill
from . import players
from .schema import matches, results
from .times import timestamp

PAGE = 20


def recent(connection: Connection, game: str | None, limit: int, off: Sequence[str] = ()) -> list[Json]:
    """Leaves out tries, solo games that were practice or scored nothing, and games that are `off`."""
    is_news = (results.c.kind != "solo") | ((results.c.score > 0) & results.c.exemption.is_(None))
    newest = select(results.c.match_id).where(results.c.seat == 0, results.c.challenge.is_(None), is_news)
    if off:
        newest = newest.where(results.c.game.not_in(off))
    if game:
        newest = newest.where(results.c.game == game)
    return described(
        connection, connection.scalars(newest.order_by(results.c.finished_at.desc()).limit(limit)).all()
    )


def of_player(
    connection: Connection, player: str, game: str | None, before: str | None, *, own: bool
) -> Json:
    """A page of matches that ended before a given one. Only the player's `own` list has their tries."""
    theirs = select(results.c.match_id).where(results.c.player == player)
    if game:
        theirs = theirs.where(results.c.game == game)
    if not own:
        theirs = theirs.where(results.c.challenge.is_(None))
    if before:
        ended = select(results.c.finished_at).filter_by(match_id=before, seat=0)
        if (when := connection.scalar(ended)) is None:
            raise NotFoundError("there is no such page of matches")
        is_earlier = or_(results.c.finished_at < when, results.c.match_id < before)
        theirs = theirs.where(results.c.finished_at <= when, is_earlier)
    newest = theirs.order_by(results.c.finished_at.desc(), results.c.match_id.desc())
    ids = connection.scalars(newest.limit(PAGE + 1)).all()
    return {"results": described(connection, ids[:PAGE]), "next": ids[PAGE - 1] if ids[PAGE:] else None}


def described(connection: Connection, match_ids: Sequence[str]) -> list[Json]:
    joined = select(results, matches.c.setup).join(matches).where(results.c.match_id.in_(match_ids))
    rows = connection.execute(joined.order_by(results.c.seat)).all()
    names = players.names(connection, (row.player for row in rows))
    found: dict[str, Json] = {}
    for row in rows:
        seat = row.setup["seats"][row.seat]
        match = {"match": row.match_id, "game": row.game, "kind": row.kind, "rated": row.rated}
        match["title"] = title_of(row.game, row.kind)
        match |= {
            "finished_at": timestamp(row.finished_at),
            "challenge": row.challenge is not None,
            "seats": [],
        }
        found.setdefault(row.match_id, match)["seats"].append(
            {
                "player": row.player,
                "name": names.get(row.player, seat["name"]),
                "species": row.species,
                "rung": seat["rung"],
                "score": row.score,
                "points": row.points,
                "skill": None if row.rating is None else Skill(row.rating, row.deviation).shown(),
                "change": row.change,
                "exemption": row.exemption,
            }
        )
    return [found[match_id] for match_id in match_ids if match_id in found]
