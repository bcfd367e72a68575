"""A database's rows as JSON, in a form that SQLite and PostgreSQL share.

Tables are read as the database has them, so this serves every earlier format too.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, Date, DateTime, MetaData, Table, Text, cast, column, select
from sqlalchemy import table as plain_table

from .schema import metadata
from .times import in_utc

VERSION_TABLE = "alembic_version"
_AT_ONCE = 500


def tables(connection: Connection) -> list[Table]:
    """Ours alone, each after those that it points to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in metadata.tables)
    return found.sorted_tables


def holds_data(connection: Connection) -> bool:
    return any(connection.scalar(select(select(1).select_from(t).exists())) for t in tables(connection))


def drop_all(connection: Connection) -> None:
    for table in reversed(tables(connection)):
        table.drop(connection)
    connection.exec_driver_sql(f"DROP TABLE IF EXISTS {VERSION_TABLE}")


def rows(connection: Connection, table: Table) -> Iterator[list[object]]:
    """A JSON column is given as its text, which keeps a JSON null apart from no value."""
    query = select(*(cast(c, Text) if isinstance(c.type, JSON) else c for c in table.c))
    for row in connection.execute(query.execution_options(yield_per=_AT_ONCE)):
        yield [_written(value) for value in row]


def fill(connection: Connection, table: Table, names: Sequence[str], given: Iterable[list[Any]]) -> int:
    columns = [table.c[name] for name in names]
    target = plain_table(
        table.name, *(column(c.name, None if isinstance(c.type, JSON) else c.type) for c in columns)
    )
    read = ({c.name: _read(c, value) for c, value in zip(columns, row, strict=True)} for row in given)
    count = 0
    while batch := list(itertools.islice(read, _AT_ONCE)):
        connection.execute(target.insert(), batch)
        count += len(batch)
    return count


def _written(value: object) -> object:
    if isinstance(value, datetime):
        return in_utc(value).isoformat()
    return value.isoformat() if isinstance(value, date) else value


def _read(target: Column[Any], value: Any) -> object:
    if value is None or not isinstance(target.type, Date | DateTime):
        return value
    return (datetime if isinstance(target.type, DateTime) else date).fromisoformat(value)
