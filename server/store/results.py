"""The results of finished matches, and the standings that follow from them."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from sqlalchemy import Connection, insert, select

from ..matches.outcome import SeatOutcome
from . import players, ratings
from .schema import best_scores, matches, results
from .upsert import upsert


def record(connection: Connection, match_id: str, outcomes: Sequence[SeatOutcome]) -> None:
    """Only a match's first ending counts: a solo game can be undone and end again."""
    if connection.scalar(select(results.c.seat).where(results.c.match_id == match_id).limit(1)) is not None:
        return
    now = datetime.now(UTC)
    rows = [asdict(outcome) | {"match_id": match_id, "finished_at": now} for outcome in outcomes]
    if outcomes[0].rated:
        notes = ratings.settle(connection, match_id, outcomes, now)
        rows = [row | note for row, note in zip(rows, notes, strict=True)]
    elif not outcomes[0].exemption and connection.scalar(select(matches.c.ordinary).filter_by(id=match_id)):
        _note_score(connection, match_id, outcomes[0], now)
    connection.execute(insert(results), rows)


def _note_score(connection: Connection, match_id: str, solo: SeatOutcome, when: datetime) -> None:
    key = {"player": solo.player, "game": solo.game}
    best = connection.scalar(select(best_scores.c.score).filter_by(**key))
    if solo.player and solo.score > (best or 0):
        is_listed = bool(players.names(connection, [solo.player]))
        entry = {"species": solo.species, "score": solo.score, "match_id": match_id, "reached_at": when}
        upsert(connection, best_scores, key, entry | {"listed": is_listed})
