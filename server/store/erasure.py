"""Finding a visitor's matches, and removing the visitor from the database."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, select, union, update

from ..matches.setup import Setup
from .personal import HOLDINGS
from .schema import matches, metadata

NOBODY = "deleted"
"""The owner of a match whose own has gone. No cookie holds this id."""
_AT_ONCE = 500


def match_ids(connection: Connection, visitor: str) -> list[str]:
    """Those that the visitor started or has a seat in."""
    theirs = (select(matches.c.id).where(part == visitor) for part in (matches.c.owner, matches.c.guest))
    return sorted(connection.scalars(union(*theirs)))


def running(connection: Connection, player: str | None = None) -> list[str]:
    """The contests that have not ended: all, or those of one player."""
    is_running = matches.c.running_at > datetime.fromtimestamp(0, UTC)  # SQLite uses no index for NOT NULL
    if player is None:
        return list(connection.scalars(select(matches.c.id).where(is_running)))
    rows = connection.execute(select(matches.c.id, matches.c.setup).where(is_running))
    return [row.id for row in rows if player in Setup.model_validate(row.setup).players]


def without(setup: Setup, visitor: str) -> Setup | None:
    """The setup with the visitor's seat vacant, or None if nobody else's record rests on the match."""
    if not (setup.rated or any(seat.bot or seat.holder not in (None, visitor) for seat in setup.seats)):
        return None
    seats = (s.model_copy(update={"holder": None}) if s.holder == visitor else s for s in setup.seats)
    return None if setup.imported else setup.model_copy(update={"seats": tuple(seats)})


def erase(connection: Connection, visitor: str) -> None:
    ids = match_ids(connection, visitor)
    for holding in HOLDINGS:
        holding.erase(connection, visitor)
    for start in range(0, len(ids), _AT_ONCE):
        some = select(matches.c.id, matches.c.setup).where(matches.c.id.in_(ids[start : start + _AT_ONCE]))
        gone = []
        for row in connection.execute(some).all():
            if kept := without(Setup.model_validate(row.setup), visitor):
                connection.execute(
                    update(matches).where(matches.c.id == row.id), {"setup": kept.model_dump()}
                )
            else:
                gone.append(row.id)
        delete_matches(connection, gone)
    connection.execute(update(matches).where(matches.c.owner == visitor), {"owner": NOBODY})
    connection.execute(update(matches).where(matches.c.guest == visitor), {"guest": None})


def delete_matches(connection: Connection, ids: list[str]) -> None:
    """With every row that points to them, in whichever table."""
    for table in reversed(metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.references(matches):
                connection.execute(delete(table).where(key.parent.in_(ids)))
    connection.execute(delete(matches).where(matches.c.id.in_(ids)))
