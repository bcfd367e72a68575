"""Reading and writing matches. Every call blocks, so the server makes them on a thread."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from ..matches.match import Entry, Match
from ..matches.setup import Setup
from . import engines, progress, upgrade
from .progress import Opening, Progress
from .schema import log_chunks, matches
from .times import in_utc

LONGEST_OUTAGE = timedelta(minutes=5)
"""A rated match that has been off every server for longer goes on unrated."""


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
        self.engine = engines.open_engine(url)
        with self.engine.begin() as connection:
            engines.write_alone(connection)
            upgrade.bring_up_to_date(connection)

    def create(self, match_id: str, owner: str, match: Match) -> None:
        self.open(match_id, Opening.of(match, owner), match.log)

    def open(self, match_id: str, opening: Opening, log: list[Entry]) -> None:
        with self.engine.begin() as connection:
            opening.write(connection, match_id)
            if log:
                connection.execute(
                    insert(log_chunks), {"match_id": match_id, "first_entry": 0, "entries": log}
                )

    def append(self, batch: Sequence[Progress]) -> set[str]:
        """Save all of it or none. Returns the matches left out because another server has adopted them."""
        with self.engine.begin() as connection:
            return progress.write(connection, batch)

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


def read_setup(connection: Connection, match_id: str) -> tuple[Setup, bool] | None:
    """With whether the match has finished."""
    row = connection.execute(select(matches.c.setup, matches.c.finished).filter_by(id=match_id)).first()
    return (Setup.model_validate(row.setup), row.finished) if row else None
