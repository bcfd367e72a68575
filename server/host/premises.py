"""Getting at a server's database from outside it."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, Engine, make_url, text
from sqlalchemy.exc import DBAPIError

from ...engine.errors import InputError
from ..settings import Settings
from ..store import engines, upgrade

_OTHER_CLIENTS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
)


def prepare(settings: Settings) -> None:
    """Before a server starts, so that a database which it cannot use is refused in plain words."""
    with database(settings) as engine, engine.begin() as connection:
        engines.write_alone(connection)
        upgrade.bring_up_to_date(connection)


def has_other_clients(connection: Connection) -> bool:
    """Such as a server with a data folder of its own."""
    return connection.dialect.name == "postgresql" and bool(connection.scalar(_OTHER_CLIENTS))


def sqlite_file(settings: Settings) -> Path | None:
    url = make_url(settings.database_url)
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


@contextlib.contextmanager
def database(settings: Settings) -> Iterator[Engine]:
    try:
        engine = engines.open_engine(settings.database_url)
    except ImportError:
        raise InputError("PostgreSQL needs its driver: install qcade[cluster]") from None
    try:
        yield engine
    except DBAPIError as error:
        if why := engines.outage(error):
            raise InputError(f"cannot use the database {engine.url.database}: {why}") from None
        raise
    finally:
        engine.dispose()


@contextlib.contextmanager
def existing_database(settings: Settings, *, current: bool = True) -> Iterator[Engine]:
    """It is neither made nor upgraded, since the settings may be wrong, or an older server may be running."""
    nothing = InputError("there is no Qcade data here; give this command the server's QCADE_* settings")
    if (file := sqlite_file(settings)) and not os.access(file, os.R_OK):
        raise InputError(f"{nothing}, and run it as the server's user. It looked for {file}")
    with database(settings) as engine:
        with engine.connect() as connection:
            revision = upgrade.revision_of(connection)
        if revision is None:
            raise nothing
        if current and revision != upgrade.known_revisions()[0]:
            raise InputError("the database is from an older Qcade; start `qcade serve` once to upgrade it")
        yield engine
