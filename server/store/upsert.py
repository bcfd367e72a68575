"""Writing a row that may not exist yet, in any database."""

from collections.abc import Mapping

from sqlalchemy import Connection, Table, insert, update


def upsert(
    connection: Connection,
    table: Table,
    key: Mapping[str, object],
    values: Mapping[str, object],
    adding: Mapping[str, int] | None = None,
) -> None:
    """Set `values`, and raise the counters in `adding`."""
    counts = adding or {}
    raised = {name: table.c[name] + amount for name, amount in counts.items()}
    if not connection.execute(update(table).filter_by(**key).values({**values, **raised})).rowcount:
        connection.execute(insert(table), {**key, **values, **counts})
