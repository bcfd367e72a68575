"""Putting a backup in place, into either kind of database: all of it or none."""

import contextlib
import shutil
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import orjson
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError, StatementError

from ...engine.errors import InputError
from ..settings import Settings
from ..store import dump, engines, upgrade
from . import backup_file, premises, presence
from .backup import back_up
from .backup_file import KEY, RUNS, Manifest, table_member

_LIVE = "a server is using this data; stop it first, or add --while-running and restart it straight after"


class Restored(NamedTuple):
    manifest: Manifest
    former: Path | None
    """The folder that holds what was replaced."""


class _Moves:
    """Renames within the data folder, which can be taken back."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self.aside = data_dir / f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
        self.may_be_committed = False
        self._done: list[tuple[Path, Path]] = []

    def set_aside(self, path: Path) -> None:
        if path.exists():
            is_inside = path.is_relative_to(self._data_dir)
            self.move(path, self.aside / (path.relative_to(self._data_dir) if is_inside else path.name))

    def move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.move(source, target)
        self._done.append((source, target))

    def undo(self) -> None:
        for source, target in reversed(self._done):
            shutil.move(target, source)
        shutil.rmtree(self.aside, ignore_errors=True)


def restore(settings: Settings, file: Path, *, replace: bool, while_running: bool) -> Restored:
    with backup_file.opened(file) as (archive, manifest):
        try:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (
                presence.vacancy(settings.data_dir) as is_vacant,
                tempfile.TemporaryDirectory(dir=settings.data_dir, prefix=".restoring-") as scratch,
            ):
                if not (is_vacant or while_running):
                    raise InputError(_LIVE)
                staged = Path(scratch)
                archive.extractall(staged, [n for n in manifest.files if n.startswith((KEY, RUNS))])
                (staged / KEY).chmod(0o600)
                with _undone_on_failure(settings) as moves:
                    _clear_the_way(settings, moves, replace, while_running)
                    _put_in_place(settings, moves, archive, manifest, staged)
        except OSError as error:
            raise InputError(f"cannot restore into {settings.data_dir}: {error.strerror}") from None
    return Restored(manifest, moves.aside if moves.aside.exists() else None)


@contextlib.contextmanager
def _undone_on_failure(settings: Settings) -> Iterator[_Moves]:
    """A kill, a power cut or a late Ctrl-C leaves the marker, and no server starts while it is there."""
    moves, marker = _Moves(settings.data_dir), settings.data_dir / presence.UNFINISHED_RESTORE
    was_cut_short = marker.exists()
    marker.touch()
    try:
        yield moves
    except BaseException as error:
        if moves.may_be_committed and isinstance(error, KeyboardInterrupt):
            raise  # what was set aside may now be the only copy
        moves.undo()
        if not was_cut_short:
            marker.unlink()
        raise
    marker.unlink()


def _clear_the_way(settings: Settings, moves: _Moves, replace: bool, while_running: bool) -> None:
    """Whatever is there already is kept: as a backup if it can be read, and otherwise as it lies."""
    file = premises.sqlite_file(settings)
    with premises.database(settings) as engine:
        try:
            with engine.connect() as connection:
                if premises.has_other_clients(connection) and not while_running:
                    raise InputError(_LIVE)
                is_empty = not (upgrade.revision_of(connection) and dump.holds_data(connection))
                is_sound = not file or connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
        except (upgrade.NewerFormatError, DatabaseError, sqlite3.DatabaseError) as error:
            if not file or engines.outage(error) not in (None, "it is damaged"):
                raise
            is_empty = is_sound = False
        if not (is_empty or replace):
            raise InputError("there is data here already; add --replace, which sets it aside")
        if is_sound and not is_empty:
            moves.aside.mkdir(mode=0o700)
            back_up(settings, engine, moves.aside / "backup.zip")
    for suffix in ("", "-wal", "-shm") if file and not is_sound else ():
        moves.set_aside(Path(f"{file}{suffix}"))


def _put_in_place(
    settings: Settings, moves: _Moves, archive: zipfile.ZipFile, manifest: Manifest, staged: Path
) -> None:
    """The database's commit comes last, since it alone cannot be taken back."""
    with premises.database(settings) as engine, engine.begin() as connection:
        upgrade.begin(connection, writing=True)
        dump.drop_all(connection)
        upgrade.migrate(connection, manifest.revision)
        _fill(connection, archive, manifest)
        upgrade.migrate(connection, "head")
        moves.set_aside(settings.data_dir / "unsaved")  # moves that belong to the former database
        for path in Path(KEY), *manifest.runs:
            moves.set_aside(settings.data_dir / path)
            moves.move(staged / path, settings.data_dir / path)
        moves.may_be_committed = True


def _fill(connection: Connection, archive: zipfile.ZipFile, manifest: Manifest) -> None:
    for table in dump.tables(connection):
        try:
            entry = manifest.tables[table.name]
            with archive.open(table_member(table.name)) as lines:
                is_whole = dump.fill(connection, table, entry.columns, map(orjson.loads, lines)) == entry.rows
        except (KeyError, TypeError, ValueError, StatementError) as error:
            if engines.outage(error):
                raise
            is_whole = False
        if not is_whole:
            raise InputError(f"the backup's {table.name} do not fit the database; nothing was changed")
