"""Times as they come out of the database."""

from datetime import UTC, datetime


def in_utc(moment: datetime) -> datetime:
    """SQLite gives a time back without its zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def timestamp(moment: datetime) -> str:
    return in_utc(moment).isoformat()
