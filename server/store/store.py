"""Reading and writing matches. Every call blocks, so the server makes them on a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import alembic.command
import alembic.config
from sqlalchemy import Connection, case, create_engine, delete, event, func, insert, literal, select, update

from ..matches.match import Entry, Match
from ..matches.outcome import SeatOutcome
from ..matches.setup import Setup
from ..matches.standing import Standing
from . import results, tries
from .schema import log_chunks, matches
from .times import in_utc

FIRST_EPOCH = 1
LONGEST_OUTAGE = timedelta(minutes=5)
"""A rated match that has been off every server for longer goes on unrated."""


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


class Adopted(NamedTuple):
    owner: str
    epoch: int
    setup: Setup
    log: list[Entry]


class SoloRecord(NamedTuple):
    best: int
    unfinished: str | None
    """The latest ordinary game, unless it is over."""
    left_off: dict[str, str] | None = None
    """The `match` and `game` of the latest under any options, unless it is over or had a chosen start."""


class Store:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(url)
        if self.engine.dialect.name == "sqlite":
            event.listen(self.engine, "connect", _use_write_ahead_log)
        with self.engine.begin() as connection:
            config = alembic.config.Config(attributes={"connection": connection})
            config.set_main_option(
                "script_location", str(Path(__file__).parent / "migrations").replace("%", "%%")
            )
            alembic.command.upgrade(config, "head")

    def create(self, match_id: str, owner: str, match: Match) -> None:
        setup = match.setup
        from_the_usual_start = not (setup.is_customised or setup.imported or setup.challenge)
        row = {
            "id": match_id,
            "owner": owner,
            "game": match.game.name,
            "created_at": datetime.now(UTC),
            "setup": setup.model_dump(),
            "epoch": FIRST_EPOCH,
            "ordinary": setup.kind == "solo" and match.game.spec == match.game.name and from_the_usual_start,
            "finished": match.result is not None or setup.imported,
            "counted_score": match.counted_score,
        }
        row["running_at"] = row["created_at"] if setup.terms and not row["finished"] else None
        with self.engine.begin() as connection:
            connection.execute(insert(matches), row)
            if match.log:
                connection.execute(
                    insert(log_chunks), {"match_id": match_id, "first_entry": 0, "entries": match.log}
                )

    def append(self, batch: Sequence[Progress]) -> set[str]:
        """Save all of it or none. Returns the matches left out because another server has adopted them."""
        lost = set()
        still_running = case(
            (matches.c.running_at.is_not(None), literal(datetime.now(UTC), matches.c.running_at.type))
        )
        with self.engine.begin() as connection:
            for progress in batch:
                still_ours = (matches.c.id == progress.match_id) & (matches.c.epoch == progress.epoch)
                summary: dict[str, object] = {
                    "finished": progress.finished,
                    "counted_score": progress.counted_score,
                    "running_at": None if progress.finished else still_running,
                }
                if progress.new_setup:
                    summary["setup"] = progress.new_setup.model_dump()
                if not connection.execute(update(matches).where(still_ours).values(summary)).rowcount:
                    lost.add(progress.match_id)
                    continue
                if progress.new_setup:
                    connection.execute(delete(log_chunks).where(log_chunks.c.match_id == progress.match_id))
                chunk = {"first_entry": progress.first_entry, "entries": progress.entries}
                connection.execute(insert(log_chunks), {"match_id": progress.match_id, **chunk})
                if progress.standing:
                    tries.record(connection, progress.match_id, progress.standing)
                if progress.outcomes:
                    results.record(connection, progress.match_id, progress.outcomes)
        return lost

    def adopt(self, match_id: str) -> Adopted | None:
        """Read a match, and become the only one who may write to it."""
        claim = update(matches).where(matches.c.id == match_id).values(epoch=matches.c.epoch + 1)
        with self.engine.begin() as connection:
            row = connection.execute(claim.returning(matches)).first()
            if row is None:
                return None
            setup = Setup.model_validate(row.setup)
            if setup.rated and row.running_at and datetime.now(UTC) - in_utc(row.running_at) > LONGEST_OUTAGE:
                setup = setup.model_copy(update={"rated": False})
                connection.execute(update(matches).filter_by(id=match_id), {"setup": setup.model_dump()})
            return Adopted(row.owner, row.epoch, setup, read_log(connection, match_id))

    def solo_record(self, visitor: str, game: str) -> SoloRecord:
        """A visitor's best ordinary score, and the games that they could go on with."""
        theirs = (matches.c.owner == visitor) & (matches.c.game == game)
        best_score = select(func.max(matches.c.counted_score)).where(theirs, matches.c.ordinary)
        newest = select(matches).where(theirs).order_by(matches.c.created_at.desc()).limit(1)
        is_solo = matches.c.setup["kind"].as_string() == "solo"
        is_no_try = matches.c.setup["challenge"].as_string().is_(None)
        with self.engine.connect() as connection:
            best = connection.scalar(best_score)
            ordinary = connection.execute(newest.where(matches.c.ordinary)).first()
            solo = connection.execute(newest.where(is_solo, is_no_try)).first()
        left_off = None
        if solo and not (solo.finished or Setup.model_validate(solo.setup).is_customised):
            left_off = {"match": solo.id, "game": solo.setup["game"]}
        return SoloRecord(best or 0, ordinary.id if ordinary and not ordinary.finished else None, left_off)

    def close(self) -> None:
        self.engine.dispose()


def read_log(connection: Connection, match_id: str) -> list[Entry]:
    chunks = select(log_chunks.c.entries).filter_by(match_id=match_id).order_by(log_chunks.c.first_entry)
    return [Entry(*entry) for chunk in connection.scalars(chunks) for entry in chunk]


def _use_write_ahead_log(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")
