"""Nicknames that the host has removed or barred."""

from datetime import UTC, datetime

from sqlalchemy import Connection, select, update

from ..players.names import name_key
from . import players
from .schema import players as names
from .schema import removed_names
from .upsert import upsert


def remove(connection: Connection, name: str, *, bar: bool) -> tuple[str, str] | None:
    """Returns the player who went by this name or one like it, and how they wrote it. Their record stays."""
    key = name_key(name)
    holder = connection.execute(select(names.c.id, names.c.name).filter_by(name_key=key)).first()
    if holder:
        players.unname(connection, holder.id)
    if holder or bar:
        removal = {"barred": bar, "removed_at": datetime.now(UTC)}
        upsert(connection, removed_names, {"name_key": key}, removal)
    return (holder.id, holder.name) if holder else None


def lift_bar(connection: Connection, name: str) -> bool:
    barred = update(removed_names).filter_by(name_key=name_key(name), barred=True)
    return bool(connection.execute(barred.values(barred=False)).rowcount)


def since(connection: Connection, moment: datetime) -> dict[str, datetime]:
    """When each name went, by its key."""
    later = select(removed_names).where(removed_names.c.removed_at > moment)
    return {row.name_key: row.removed_at for row in connection.execute(later)}
