"""Tries at challenges. A try's key is its number, so the database itself refuses a second first try."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from ..matches.standing import Standing
from .schema import challenges, matches, players, tries

Try = Row[Any]
"""A row of `tries`."""

_LONGEST_STREAK = 3660


def claim(
    connection: Connection, challenge: str, player: str, number: int, match_id: str, now: datetime
) -> None:
    key = {"challenge": challenge, "player": player, "number": number}
    connection.execute(insert(tries), key | {"match_id": match_id, "started_at": now} | asdict(Standing()))


def give_back(connection: Connection, match_id: str) -> None:
    """For a try whose match could not be made."""
    if not has_match(connection, match_id):
        connection.execute(delete(tries).where(tries.c.match_id == match_id))


def has_match(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(matches.c.id).where(matches.c.id == match_id)) is not None


def record(connection: Connection, match_id: str, standing: Standing) -> None:
    connection.execute(update(tries).where(tries.c.match_id == match_id), asdict(standing))


def latest(connection: Connection, challenge: str, player: str) -> Try | None:
    theirs = select(tries).where(tries.c.challenge == challenge, tries.c.player == player)
    return connection.execute(theirs.order_by(tries.c.number.desc()).limit(1)).first()


def all_at(connection: Connection, challenge: str) -> list[Try]:
    query = select(tries).where(tries.c.challenge == challenge).order_by(tries.c.number)
    return list(connection.execute(query))


def leaders(connection: Connection, challenge: str, limit: int) -> list[Try]:
    """The highest scores, each with its player's nickname as `name`."""
    named = select(tries, players.c.name).outerjoin(players, players.c.id == tries.c.player)
    best_first = named.order_by(tries.c.score.desc(), tries.c.started_at)
    return list(connection.execute(best_first.where(tries.c.challenge == challenge).limit(limit)))


def counts(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    query = select(tries.c.challenge, func.count().label("size")).where(tries.c.challenge.in_(ids))
    return {row.challenge: row.size for row in connection.execute(query.group_by(tries.c.challenge))}


def rank(connection: Connection, challenge: str, score: int) -> int:
    """Equal scores share a rank."""
    ahead = select(func.count()).where(tries.c.challenge == challenge, tries.c.score > score)
    return 1 + connection.execute(ahead).scalar_one()


def days_played(connection: Connection, player: str) -> list[date]:
    """The days on which they tried any daily challenge, the latest first."""
    days = select(challenges.c.day).join(tries).where(tries.c.player == player, challenges.c.day.is_not(None))
    return list(connection.scalars(days.distinct().order_by(challenges.c.day.desc()).limit(_LONGEST_STREAK)))
