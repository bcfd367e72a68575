"""All that differs between SQLite and PostgreSQL."""

import os
import sqlite3
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

_WRITERS_LOCK = 0x7163616465  # "qcade"
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY: "it is locked",
    sqlite3.SQLITE_LOCKED: "it is locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_NOTADB: "it is damaged",
}
_POSTGRESQL_OUTAGES = {  # by the start of an SQLSTATE
    "08": "it cannot be reached",
    "25006": "it is read-only",
    "25P03": "it has closed the connection",
    "40": "it has undone a transaction",
    "53100": "the disk is full",
    "53": "it is short of resources",
    "57": "it has closed the connection",
    "58": "the disk is full or failing",
}
_DEAD_LINES = {  # so that a connection to a machine that has vanished ends, and frees its thread
    "connect_timeout": 10,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


def open_engine(address: str) -> Engine:
    url = make_url(address)
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True)
        event.listen(engine, "connect", _use_write_ahead_log)
        return engine
    # It runs on real threads, so it should wait in C, and not by way of gevent's `select`.
    os.environ.setdefault("PSYCOPG_WAIT_FUNC", "wait_c")
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        hide_parameters=True,
        pool_pre_ping=True,
        connect_args={key: value for key, value in _DEAD_LINES.items() if key not in url.query},
    )
    event.listen(engine, "connect", _hold_no_lock_for_long)
    return engine


def write_alone(connection: Connection) -> None:
    """Wait for every other transaction that asks for this, so that one which reads and then writes is safe.

    SQLite has one server, which has one writing thread.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"))


def outage(error: Exception) -> str | None:
    """Why the database as a whole has failed, in words that hold no secret. None if only this work has."""
    if not isinstance(error, DBAPIError):
        return None
    if isinstance(error.orig, sqlite3.Error):
        return _SQLITE_OUTAGES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(error.orig, "sqlstate", None):
        return next((why for start, why in _POSTGRESQL_OUTAGES.items() if state.startswith(start)), None)
    return "it cannot be reached" if isinstance(error, OperationalError | InterfaceError) else None


def try_reading(connection: Connection) -> None:
    connection.execute(text("SELECT version_num FROM alembic_version")).all()


def try_writing(connection: Connection) -> None:
    """A change and its undoing, since SQLite would skip a write that changed nothing."""
    connection.execute(text("UPDATE alembic_version SET version_num = '?' || version_num"))
    connection.execute(text("UPDATE alembic_version SET version_num = substr(version_num, 2)"))


def _use_write_ahead_log(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")


def _hold_no_lock_for_long(connection: Any, _record: object) -> None:
    """A server that freezes in mid-transaction would otherwise hold up the one that takes over from it."""
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    connection.commit()
