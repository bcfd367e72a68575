"""Turns at the booth."""

from collections.abc import Iterable
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update

from ..booth.line import Turn
from ..booth.scores import Played
from ..matches.setup import player_id
from . import players as nicknames
from .schema import booth_turns as turns
from .schema import players, results

_MOST_ROWS = 5000
_TURN = [turns.c[name] for name in ("id", "player", "game", "kind", "rung", "state", "match_id")]


def save(connection: Connection, changed: Iterable[Turn]) -> None:
    for turn in changed:
        row = {column.name: getattr(turn, column.name) for column in _TURN}
        is_stored = connection.execute(update(turns).where(turns.c.id == turn.id), row).rowcount
        if not is_stored and turn.state in ("waiting", "called"):  # any other was erased by its visitor
            connection.execute(insert(turns), row | {"joined_at": datetime.now(UTC)})


def unfinished(connection: Connection, since: datetime) -> list[Turn]:
    wanted = turns.c.joined_at >= since, turns.c.state.in_(("waiting", "called", "playing"))
    return [
        Turn(*row) for row in connection.execute(select(*_TURN).where(*wanted).order_by(turns.c.joined_at))
    ]


def latest(connection: Connection, player: str, since: datetime) -> Turn | None:
    theirs = select(*_TURN).where(turns.c.player == player, turns.c.joined_at >= since)
    row = connection.execute(theirs.order_by(turns.c.joined_at.desc()).limit(1)).first()
    return Turn(*row) if row else None


def played(connection: Connection, since: datetime) -> list[Played]:
    about = turns.c.id, turns.c.player, players.c.name, turns.c.game, turns.c.kind, turns.c.rung
    query = (
        select(*about, turns.c.match_id, results.c.score, results.c.points)
        .join_from(turns, results, (results.c.match_id == turns.c.match_id) & (results.c.seat == 0))
        .outerjoin(players, players.c.id == turns.c.player)
        .where(turns.c.joined_at >= since, turns.c.state == "played")
    )
    return [Played(*row) for row in connection.execute(query.order_by(turns.c.joined_at).limit(_MOST_ROWS))]


def player_of(connection: Connection, turn_id: str) -> str | None:
    player: str | None = connection.scalar(select(turns.c.player).where(turns.c.id == turn_id))
    return player


def remove_name(connection: Connection, player: str, since: datetime) -> None:
    """Take a player's nickname away, and their turns off the scores."""
    key = connection.scalar(select(players.c.name_key).where(players.c.id == player))
    theirs = turns.c.player == player, turns.c.joined_at >= since, turns.c.barred.is_(None)
    connection.execute(update(turns).where(*theirs).values(state="removed", barred=key))
    nicknames.unname(connection, player)


def names(connection: Connection, ids: Iterable[str], since: datetime) -> dict[str, str]:
    """Without any that the host has removed, whoever has taken it since."""
    barred = select(turns.c.barred).where(turns.c.joined_at >= since, turns.c.barred.is_not(None))
    allowed = players.c.id.in_(set(ids)), players.c.name_key.not_in(barred)
    return {row.id: row.name for row in connection.execute(select(players).where(*allowed))}


def export(connection: Connection, visitor: str) -> list[dict[str, object]]:
    theirs = select(*_TURN[2:], turns.c.joined_at).where(turns.c.player == player_id(visitor))
    rows = connection.execute(theirs.order_by(turns.c.joined_at.desc()).limit(_MOST_ROWS))
    return [row._asdict() | {"joined_at": row.joined_at.isoformat()} for row in rows]


def erase(connection: Connection, visitor: str) -> None:
    connection.execute(delete(turns).where(turns.c.player == player_id(visitor)))
