"""Nicknames."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from .schema import players


def names(connection: Connection, ids: Iterable[str | None]) -> dict[str | None, str]:
    """Of those that have one."""
    found = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(set(ids))))
    return {row.id: row.name for row in found}
