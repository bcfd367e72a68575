"""Challenges, and who has entered a class's."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from ..matches.setup import Setup
from .schema import challenges, entrants
from .times import in_utc


@dataclass(frozen=True)
class Challenge:
    id: str
    game: str
    setup: Setup
    """Every try is this match, with its player in the first seat."""
    tries: int
    closes_at: datetime
    day: date | None = None
    """Only a daily challenge has one."""
    mark: dict[str, Any] | None = None
    """An agent's `name`, `score` and `match` on the same seed."""
    teacher: str | None = None
    title: str = ""


@dataclass(frozen=True)
class Entrant:
    challenge: str
    player: str
    id: str
    """What the class knows them by: their player id would lead to their public nickname."""
    name: str
    removed: bool = False


def _challenge(row: Row[Any]) -> Challenge:
    read: dict[str, Any] = {"setup": Setup.model_validate(row.setup), "closes_at": in_utc(row.closes_at)}
    return Challenge(**row._asdict() | read)


def add(connection: Connection, challenge: Challenge) -> None:
    connection.execute(insert(challenges), vars(challenge) | {"setup": challenge.setup.model_dump()})


def find(connection: Connection, challenge_id: str) -> Challenge | None:
    row = connection.execute(select(challenges).where(challenges.c.id == challenge_id)).first()
    return _challenge(row) if row else None


def amend(connection: Connection, challenge_id: str, /, **changes: object) -> None:
    connection.execute(update(challenges).where(challenges.c.id == challenge_id), changes)


def still_open(connection: Connection, ids: Collection[str], now: datetime) -> set[str]:
    query = select(challenges.c.id).where(challenges.c.id.in_(ids), challenges.c.closes_at > now)
    return set(connection.scalars(query))


def days_before(connection: Connection, game: str, day: date, limit: int) -> list[Challenge]:
    query = select(challenges).where(challenges.c.game == game, challenges.c.day < day)
    return list(map(_challenge, connection.execute(query.order_by(challenges.c.day.desc()).limit(limit))))


def taught_by(connection: Connection, teacher: str, limit: int) -> list[tuple[Challenge, int]]:
    """Each with the size of its class, the last to close first."""
    size = select(func.count()).where(entrants.c.challenge == challenges.c.id, ~entrants.c.removed)
    theirs = select(challenges).where(challenges.c.teacher == teacher)
    rows = connection.execute(theirs.order_by(challenges.c.closes_at.desc()).limit(limit)).all()
    sizes = select(challenges.c.id, size.label("students")).where(challenges.c.id.in_([r.id for r in rows]))
    counted = {row.id: row.students for row in connection.execute(sizes)}
    return [(_challenge(row), counted[row.id]) for row in rows]


def entrants_of(connection: Connection, challenge_id: str) -> list[Entrant]:
    rows = connection.execute(select(entrants).where(entrants.c.challenge == challenge_id))
    return [Entrant(*row) for row in rows]


def entrant(connection: Connection, challenge_id: str, player: str) -> Entrant | None:
    query = select(entrants).where(entrants.c.challenge == challenge_id, entrants.c.player == player)
    row = connection.execute(query).first()
    return Entrant(*row) if row else None


def enter(connection: Connection, newcomer: Entrant) -> None:
    connection.execute(insert(entrants), vars(newcomer))


def set_removed(connection: Connection, challenge_id: str, entrant_id: str, removed: bool) -> bool:
    """Whether there is such an entrant."""
    theirs = (entrants.c.challenge == challenge_id) & (entrants.c.id == entrant_id)
    return connection.execute(update(entrants).where(theirs), {"removed": removed}).rowcount > 0
