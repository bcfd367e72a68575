"""The results of finished matches."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from sqlalchemy import Connection, insert, select

from ..matches.outcome import SeatOutcome
from .schema import results


def record(connection: Connection, match_id: str, outcomes: Sequence[SeatOutcome]) -> None:
    """Only a match's first ending counts: a solo game can be undone and end again."""
    if connection.scalar(select(results.c.seat).where(results.c.match_id == match_id).limit(1)) is None:
        when = {"match_id": match_id, "finished_at": datetime.now(UTC)}
        connection.execute(insert(results), [asdict(outcome) | when for outcome in outcomes])
