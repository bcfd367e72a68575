"""The names of people and bots."""

from collections.abc import Iterable
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from ..errors import ConflictError
from ..players.names import name_key
from .schema import best_scores, climbs, players, ratings, removed_names, results


def names(connection: Connection, ids: Iterable[str | None]) -> dict[str | None, str]:
    """Of those that have one."""
    found = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(set(ids))))
    return {row.id: row.name for row in found}


def rename(connection: Connection, player: str, name: str) -> None:
    """Give a player their first name or a new one. It must have passed `checked_name`."""
    named = {"name": name, "name_key": name_key(name)}
    if connection.scalar(select(removed_names.c.barred).filter_by(name_key=named["name_key"])):
        raise ConflictError("that name is not allowed here; choose another")
    try:
        if not connection.execute(update(players).where(players.c.id == player), named).rowcount:
            connection.execute(insert(players), named | {"id": player, "created_at": datetime.now(UTC)})
    except IntegrityError:
        raise ConflictError("that name, or one that looks like it, is taken") from None
    _list(connection, player, listed=True)


def unname(connection: Connection, player: str) -> None:
    connection.execute(delete(players).where(players.c.id == player))
    _list(connection, player, listed=False)


def forget(connection: Connection, player: str) -> None:
    """Free a player's name and drop their record. Their opponents keep theirs."""
    blank = dict.fromkeys(("player", "rating", "deviation", "change", "exemption"))
    connection.execute(update(results).where(results.c.player == player).values(blank))
    for table in ratings, best_scores, climbs:
        connection.execute(delete(table).where(table.c.player == player))
    unname(connection, player)


def _list(connection: Connection, player: str, *, listed: bool) -> None:
    for board in ratings, best_scores:
        connection.execute(update(board).where(board.c.player == player).values(listed=listed))
