"""Reading what is held about a visitor, without taking any match over."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select, union

from ...engine.game import Json
from ..matches.match import Entry
from ..matches.setup import Setup, player_id
from . import erasure, history, profiles
from .personal import HOLDINGS
from .schema import bot_reasons, bots, matches, results
from .store import read_log
from .times import timestamp


class StoredMatch(NamedTuple):
    summary: Json
    setup: Setup
    log: list[Entry]


def holdings(connection: Connection, visitor: str, games: Iterable[str]) -> Json:
    held = {holding.name: holding.export(connection, visitor) for holding in HOLDINGS}
    records = [
        record | {"ladders": [rung for rung in record["ladders"] if rung["record"]]}
        for record in profiles.record(connection, player_id(visitor), games)
        if record["rating"] or record["best"]
    ]
    return held | {"games": records}


def match_ids(connection: Connection, visitor: str) -> list[str]:
    """Their own, and those that their bots finished or sent candidates in."""
    kept = select(bots.c.id).where(bots.c.keeper == visitor)
    finished = select(results.c.match_id).where(results.c.player.in_(kept))
    explained = select(bot_reasons.c.match_id).where(bot_reasons.c.bot.in_(kept))
    return sorted({*erasure.match_ids(connection, visitor), *connection.scalars(union(finished, explained))})


def stored_match(connection: Connection, match_id: str) -> StoredMatch | None:
    row = connection.execute(select(matches).filter_by(id=match_id)).first()
    if row is None:
        return None
    setup = Setup.model_validate(row.setup)
    summary: Json = {
        "id": row.id,
        "game": row.game,
        "kind": setup.kind,
        "created_at": timestamp(row.created_at),
    }
    summary["result"] = next(iter(history.described(connection, [match_id])), None)
    return StoredMatch(summary, setup, read_log(connection, match_id))
