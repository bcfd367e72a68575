"""The tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
)

metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("owner", String(32), nullable=False),
    Column("game", String(32), nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("setup", JSON, nullable=False),
    # Rises whenever a server takes the match up. A write stamped with an older epoch is turned away.
    Column("epoch", Integer, nullable=False),
    # A solo game under default options, from the usual start: the kind that has a best score.
    Column("ordinary", Boolean, nullable=False),
    # These two follow from the log, and are kept for searching.
    Column("finished", Boolean, nullable=False),
    Column("counted_score", BigInteger, nullable=False),
    Index("matches_by_owner", "owner", "game"),
)

log_chunks = Table(
    "log_chunks",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("first_entry", Integer, primary_key=True),
    Column("entries", JSON, nullable=False),
)
