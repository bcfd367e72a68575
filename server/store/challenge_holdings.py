"""A visitor's part in challenges, for them to take away or erase. No seed is in it."""

from sqlalchemy import Connection, delete, select

from ...engine.game import Json
from ..matches.setup import player_id
from .challenges import taught_by
from .schema import challenges, entrants, tries
from .times import timestamp

_MOST = 10_000


def export(connection: Connection, visitor: str) -> Json:
    player = player_id(visitor)
    tried = select(tries).where(tries.c.player == player).order_by(tries.c.started_at.desc()).limit(_MOST)
    joined = select(entrants.c.challenge, entrants.c.name).where(entrants.c.player == player).limit(_MOST)
    return {
        "tries": [
            row._asdict() | {"started_at": timestamp(row.started_at)} for row in connection.execute(tried)
        ],
        "classes_joined": [row._asdict() for row in connection.execute(joined)],
        "classes_made": [
            {"id": made.id, "title": made.title} for made, _ in taught_by(connection, visitor, _MOST)
        ],
    }


def erase(connection: Connection, visitor: str) -> None:
    """A teacher's classes go too, with their students' names and results."""
    taught = select(challenges.c.id).where(challenges.c.teacher == visitor)
    for table in (tries, entrants):
        connection.execute(delete(table).where(table.c.player == player_id(visitor)))
        connection.execute(delete(table).where(table.c.challenge.in_(taught)))
    connection.execute(delete(challenges).where(challenges.c.teacher == visitor))
