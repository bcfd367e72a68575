"""What bots said about their moves. Unlike an agent's decision, it cannot be worked out again."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from ...engine.game import Json
from ..bots.reasons import Said
from .schema import bot_reasons, bots, matches

_AT_PLACE = [bot_reasons.c[key] == bindparam(key) for key in ("match_id", "board", "step")]


class Row(NamedTuple):
    match_id: str
    board: int
    step: int
    bot: str | None
    size: int
    reasons: Json


def put(connection: Connection, rows: Sequence[Row]) -> None:
    """A move that a restart took back is given new reasons. A match or a bot deleted meanwhile gets none."""
    known = {
        None,
        *connection.scalars(select(matches.c.id).where(matches.c.id.in_({row.match_id for row in rows}))),
        *connection.scalars(select(bots.c.id).where(bots.c.id.in_({row.bot for row in rows}))),
    }
    if kept := [row._asdict() for row in rows if {row.match_id, row.bot} <= known]:
        connection.execute(delete(bot_reasons).where(*_AT_PLACE), kept)
        connection.execute(insert(bot_reasons), kept)


def get(connection: Connection, match_id: str, board: int, step: int) -> Json | None:
    place = {"match_id": match_id, "board": board, "step": step}
    found: Json | None = connection.scalar(select(bot_reasons.c.reasons).where(*_AT_PLACE), place)
    return found


def of_match(connection: Connection, match_id: str) -> list[Said]:
    place = bot_reasons.c.board, bot_reasons.c.step
    query = select(*place, bot_reasons.c.reasons).where(bot_reasons.c.match_id == match_id).order_by(*place)
    return [Said(*row) for row in connection.execute(query)]


def size(connection: Connection, match_id: str, bot: str) -> int:
    theirs = (bot_reasons.c.match_id == match_id) & (bot_reasons.c.bot == bot)
    return connection.scalar(select(func.sum(bot_reasons.c.size)).where(theirs)) or 0
