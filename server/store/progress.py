"""Writing down what has happened in many matches at once, exactly once however often it is tried."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self

from sqlalchemy import Connection, bindparam, case, delete, insert, literal, select, update

from ..matches.match import Entry, Match
from ..matches.outcome import SeatOutcome
from ..matches.setup import Setup
from ..matches.standing import Standing
from . import engines, results, tries
from .schema import log_chunks, matches

FIRST_EPOCH = 1

_SUMMARISE = update(matches).where(matches.c.id == bindparam("match"))


@dataclass(frozen=True)
class Opening:
    """A match's row as it is first written."""

    owner: str
    game: str
    created_at: datetime
    setup: Setup
    ordinary: bool
    finished: bool
    counted_score: int

    @classmethod
    def of(cls, match: Match, owner: str) -> Self:
        setup, game = match.setup, match.game
        from_the_usual_start = not (setup.is_customised or setup.imported or setup.challenge)
        ordinary = setup.kind == "solo" and game.spec == game.name and from_the_usual_start
        finished = match.result is not None or setup.imported
        return cls(owner, game.name, datetime.now(UTC), setup, ordinary, finished, match.counted_score)

    def write(self, connection: Connection, match_id: str) -> None:
        row = vars(self) | {"id": match_id, "setup": self.setup.model_dump(), "epoch": FIRST_EPOCH}
        row["guest"] = next((s.holder for s in self.setup.seats if s.holder not in (None, self.owner)), None)
        row["running_at"] = self.created_at if self.setup.terms and not self.finished else None
        connection.execute(insert(matches), row)


@dataclass(frozen=True)
class Progress:
    """What has happened in a match since it was last saved."""

    match_id: str
    epoch: int
    first_entry: int
    entries: list[Entry]
    finished: bool
    counted_score: int
    new_setup: Setup | None = None
    """Given when the match has dropped its early moves. `entries` then replaces the whole log."""
    outcomes: Sequence[SeatOutcome] = ()
    standing: Standing | None = None
    opening: Opening | None = None
    """Given when the match began in an outage."""
    in_doubt: bool = False
    """Whether some of it may be there already: a write that seemed to fail can have been committed."""


def write(connection: Connection, batch: Sequence[Progress]) -> set[str]:
    """Returns the matches left out because another server has adopted or erased them."""
    if any(progress.outcomes or progress.opening for progress in batch):
        engines.write_alone(connection)
    for progress in batch:
        if progress.opening and not tries.has_match(connection, progress.match_id):
            progress.opening.write(connection, progress.match_id)
    epochs = _lock(connection, [progress.match_id for progress in batch])
    ours = [progress for progress in batch if epochs.get(progress.match_id) == progress.epoch]
    checked = (_unwritten(connection, each) if each.in_doubt else each for each in ours)
    if news := list(filter(None, checked)):
        _write_news(connection, news)
    return {progress.match_id for progress in batch} - {progress.match_id for progress in ours}


def _lock(connection: Connection, ids: list[str]) -> dict[str, int]:
    """The epochs, which nobody can raise until this transaction ends."""
    now = literal(datetime.now(UTC), matches.c.running_at.type)
    touch = update(matches).values(running_at=case((matches.c.running_at.is_not(None), now)))
    rows = connection.execute(touch.where(matches.c.id.in_(ids)).returning(matches.c.id, matches.c.epoch))
    return {row.id: row.epoch for row in rows}


def _unwritten(connection: Connection, progress: Progress) -> Progress | None:
    if progress.new_setup:
        return progress
    chunks = select(log_chunks).filter_by(match_id=progress.match_id)
    last = connection.execute(chunks.order_by(log_chunks.c.first_entry.desc()).limit(1)).first()
    stored = last.first_entry + len(last.entries) if last else 0
    if stored < progress.first_entry:
        raise LookupError(f"the log has {stored} entries, so it cannot go on from {progress.first_entry}")
    rest = progress.entries[stored - progress.first_entry :]
    return replace(progress, first_entry=stored, entries=rest) if rest else None


def _write_news(connection: Connection, news: list[Progress]) -> None:
    summaries = [
        {"match": p.match_id, "finished": p.finished, "counted_score": p.counted_score} for p in news
    ]
    connection.execute(_SUMMARISE, summaries)
    for progress in news:
        if progress.finished:
            connection.execute(_SUMMARISE, {"match": progress.match_id, "running_at": None})
        if progress.new_setup:
            connection.execute(
                _SUMMARISE, {"match": progress.match_id, "setup": progress.new_setup.model_dump()}
            )
            connection.execute(delete(log_chunks).filter_by(match_id=progress.match_id))
        if progress.standing:
            tries.record(connection, progress.match_id, progress.standing)
        if progress.outcomes:
            results.record(connection, progress.match_id, progress.outcomes)
    chunks = [{"match_id": p.match_id, "first_entry": p.first_entry, "entries": p.entries} for p in news]
    connection.execute(insert(log_chunks), chunks)
