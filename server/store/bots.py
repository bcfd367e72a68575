"""Bots, their keepers and their tokens. Only a token's hash is kept."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from ...engine.game import Json
from ..errors import ConflictError
from . import players
from .schema import bot_reasons, bots
from .schema import players as names

MOST_EACH = 5
MOST_UNCLAIMED = 1000
"""Of those seen in the last month."""


class Bot(NamedTuple):
    id: str
    name: str
    keeper: str | None
    """A visitor's id, which is secret. None until somebody claims a bot made from a terminal."""


def create(connection: Connection, keeper: str | None, name: str) -> tuple[Bot, str]:
    """A bot and its token. The name must have passed `checked_name`."""
    _check_room(connection, keeper)
    bot, token, now = Bot(f"bot-{secrets.token_hex(6)}", name, keeper), _new_token(), datetime.now(UTC)
    players.rename(connection, bot.id, name)
    row = {"id": bot.id, "keeper": keeper, "token_hash": _hash(token), "created_at": now, "seen_at": now}
    connection.execute(insert(bots), row)
    return bot, token


def renew(connection: Connection, bot: str) -> str:
    token = _new_token()
    connection.execute(update(bots).where(bots.c.id == bot).values(token_hash=_hash(token)))
    return token


def claim(connection: Connection, bot: str, keeper: str) -> None:
    _check_room(connection, keeper)
    unclaimed = update(bots).where(bots.c.id == bot, bots.c.keeper.is_(None))
    if not connection.execute(unclaimed.values(keeper=keeper)).rowcount:
        raise ConflictError("that bot has a keeper already")


def remove(connection: Connection, bot: str) -> None:
    connection.execute(delete(bot_reasons).where(bot_reasons.c.bot == bot))
    connection.execute(delete(bots).where(bots.c.id == bot))
    players.forget(connection, bot)


def holding(connection: Connection, token: str) -> Bot | None:
    return next(iter(_where(connection, bots.c.token_hash == _hash(token))), None)


def with_ids(connection: Connection, ids: Collection[str]) -> list[Bot]:
    return _where(connection, bots.c.id.in_(ids))


def kept_by(connection: Connection, visitor: str) -> list[Bot]:
    return _where(connection, bots.c.keeper == visitor)


def note_seen(connection: Connection, bot: str) -> None:
    connection.execute(update(bots).where(bots.c.id == bot).values(seen_at=datetime.now(UTC)))


def export(connection: Connection, visitor: str) -> list[Json]:
    return [{"player": bot.id, "name": bot.name} for bot in kept_by(connection, visitor)]


def erase(connection: Connection, visitor: str) -> None:
    for bot in kept_by(connection, visitor):
        remove(connection, bot.id)


def _where(connection: Connection, condition: ColumnElement[bool]) -> list[Bot]:
    query = select(bots.c.id, func.coalesce(names.c.name, "Bot"), bots.c.keeper)
    named = query.outerjoin(names, names.c.id == bots.c.id).where(condition).order_by(bots.c.created_at)
    return [Bot(*row) for row in connection.execute(named)]


def _check_room(connection: Connection, keeper: str | None) -> None:
    if keeper is not None and len(kept_by(connection, keeper)) >= MOST_EACH:
        raise ConflictError(f"you can keep {MOST_EACH} bots; delete one first")
    lately = bots.c.keeper.is_(None) & (bots.c.seen_at > datetime.now(UTC) - timedelta(days=30))
    if keeper is None and (connection.scalar(select(func.count()).where(lately)) or 0) >= MOST_UNCLAIMED:
        raise ConflictError("this server has too many unclaimed bots; make one at /bots and use its token")


def _new_token() -> str:
    return f"qcade_{secrets.token_hex(20)}"


def _hash(token: str) -> str:
    """A token is 160 random bits, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
