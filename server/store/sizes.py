"""How many bytes are stored."""

from sqlalchemy import Connection, Text, cast, func, select, text

from .schema import bot_reasons, log_chunks, matches

_IN_ALL = {
    "sqlite": "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def in_all(connection: Connection) -> int:
    return int(connection.scalar(text(_IN_ALL[connection.dialect.name])) or 0)


def imported_by(connection: Connection, visitor: str) -> int:
    theirs = select(matches.c.id).where(matches.c.owner == visitor, matches.c.setup["imported"].as_boolean())
    logs = select(func.sum(func.length(cast(log_chunks.c.entries, Text)))).where(
        log_chunks.c.match_id.in_(theirs)
    )
    reasons = select(func.sum(bot_reasons.c.size)).where(bot_reasons.c.match_id.in_(theirs))
    return int(connection.scalar(logs) or 0) + int(connection.scalar(reasons) or 0)


def said_by(connection: Connection, bot: str) -> int:
    return int(connection.scalar(select(func.sum(bot_reasons.c.size)).where(bot_reasons.c.bot == bot)) or 0)
