"""Bringing a database to this Qcade's format."""

import contextlib
import functools
import logging
import sqlite3
from pathlib import Path

import alembic.command
import alembic.config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ...engine.errors import InputError, shorten

_MIGRATIONS = Path(__file__).parent / "migrations"

_log = logging.getLogger(__name__)


class NewerFormatError(InputError):
    pass


@functools.cache
def known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()]


def check_known(revision: str, what: str) -> str:
    if revision not in known_revisions():
        raise NewerFormatError(
            f"{what} is from a newer Qcade: its format is {shorten(revision)}, and this one reads up to "
            f"'{known_revisions()[0]}'. Nothing was changed; upgrade Qcade, or restore an older backup"
        )
    return revision


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    revision = MigrationContext.configure(connection).get_current_revision()
    return revision and check_known(revision, "the database")


def bring_up_to_date(connection: Connection) -> None:
    """All the way or not at all. An SQLite file is copied first, which is the way back to an older Qcade."""
    revision = revision_of(connection)
    if revision == known_revisions()[0]:
        return
    if revision and (file := sqlite_file(connection)):
        _copy(file, file.with_name(f"{file.stem}-format-{revision}{file.suffix}"))
    begin(connection, writing=True)
    migrate(connection, "head")


def migrate(connection: Connection, revision: str) -> None:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    alembic.command.upgrade(config, revision)


def begin(connection: Connection, *, writing: bool) -> None:
    """Make sure of a transaction that may last. Python's SQLite begins none for reads or for new tables."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        return
    if not writing:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def sqlite_file(connection: Connection) -> Path | None:
    name = connection.engine.url.database
    return Path(name) if name and connection.dialect.name == "sqlite" else None


def _copy(file: Path, copy: Path) -> None:
    draft = copy.with_suffix(".draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with contextlib.closing(sqlite3.connect(file)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        draft.unlink(missing_ok=True)
        raise InputError(
            f"cannot copy the database before upgrading it, so it is unchanged: {error}"
        ) from None
    _log.info("Upgrading the database. It is kept as it was in %s", copy)
