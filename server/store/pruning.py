"""The old matches that nothing rests on."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, Select, Text, cast, func, select

from ..matches.setup import Setup
from .erasure import delete_matches
from .schema import best_scores, challenges, climbs, log_chunks, matches, ratings, results, tallies, tries


def spare(before: datetime) -> Select[str]:
    """Not rated matches, tries and marks, contests in progress, a visitor's best, or a game to go on with."""
    linked = [table.c.match_id for table in (ratings, best_scores, climbs, tallies, tries)]
    linked.append(challenges.c.mark["match"].as_string())
    ended = select(results.c.match_id).where(results.c.rated | (results.c.finished_at >= before))
    is_solo = matches.c.setup["kind"].as_string() == "solo"
    best = _each_visitors_first(matches.c.counted_score, matches.c.ordinary & (matches.c.counted_score > 0))
    latest = [_each_visitors_first(matches.c.created_at, among) for among in (is_solo, matches.c.ordinary)]
    is_resumable = ~matches.c.finished & (matches.c.id.in_(latest[0]) | matches.c.id.in_(latest[1]))
    old = select(matches.c.id).where(
        matches.c.created_at < before, matches.c.running_at.is_(None), ~is_resumable
    )
    return select(old.except_(*map(select, linked), ended, best).subquery().c.id)


def _each_visitors_first(order: ColumnElement[object], among: ColumnElement[bool]) -> Select[str]:
    place = func.row_number().over(partition_by=[matches.c.owner, matches.c.game], order_by=order.desc())
    ranked = select(matches.c.id, place.label("place")).where(among).subquery()
    return select(ranked.c.id).where(ranked.c.place == 1)


def log_bytes(connection: Connection, ids: list[str]) -> int:
    size = func.sum(func.length(cast(log_chunks.c.entries, Text)))
    return connection.scalar(select(size).where(log_chunks.c.match_id.in_(ids))) or 0


def delete_unchanged(connection: Connection, ids: list[str], before: datetime) -> int:
    """Spares any that somebody has played to its end since they were chosen."""
    ended = select(results.c.match_id).where(results.c.match_id.in_(ids), results.c.finished_at >= before)
    doomed = list(set(ids) - set(connection.scalars(ended)))
    delete_matches(connection, doomed)
    return len(doomed)


def trained_agents(connection: Connection) -> Iterator[tuple[str, str]]:
    """Each match that may play a run's checkpoint, with that agent's spec."""
    query = select(matches.c.id, matches.c.setup).where(cast(matches.c.setup, Text).contains("=run-"))
    for row in connection.execute(query):
        yield from ((row.id, seat.agent) for seat in Setup.model_validate(row.setup).seats if seat.agent)
