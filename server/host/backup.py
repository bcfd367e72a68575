"""Writing a backup, while a server runs or not."""

import functools
import hashlib
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import orjson
from sqlalchemy import Engine

from ...agents.learn.checkpoints import checkpoint_folder
from ...agents.weights_file import WEIGHTS_FILE
from ...engine.errors import InputError
from ..settings import Settings
from ..store import dump, upgrade
from ..training.record import Record
from ..training.shelf import POINTS_FILE, RECORD_FILE, read_records
from .backup_file import KEY, MANIFEST, RUNS, Manifest, TableEntry, table_member

_Add = Callable[[str, Iterable[bytes]], None]


def back_up(settings: Settings, engine: Engine, file: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".qcade-") as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            with draft.open("wb") as output:
                with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                    manifest = _write(settings, engine, archive)
                output.flush()
                os.fsync(output)
            draft.replace(file)
    except OSError as error:
        raise InputError(f"cannot make the backup {file}: {error.strerror}") from None
    return manifest


def _write(settings: Settings, engine: Engine, archive: zipfile.ZipFile) -> Manifest:
    with engine.connect() as connection:
        upgrade.begin(connection, writing=False)  # every table as it was at one moment
        manifest = Manifest(made_at=datetime.now(UTC), revision=str(upgrade.revision_of(connection)))
        add = functools.partial(_add, archive, manifest)
        for table in dump.tables(connection):
            entry = manifest.tables[table.name] = TableEntry(columns=table.c.keys(), rows=0)
            add(table_member(table.name), _lines(dump.rows(connection, table), entry))
    add(KEY, [settings.secret_key().encode()])
    # Runs come last: a checkpoint is kept before its match is stored, so no match above lacks its own.
    for record in read_records(settings.data_dir / RUNS):
        _add_run(add, settings.data_dir, record)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _add(archive: zipfile.ZipFile, manifest: Manifest, name: str, parts: Iterable[bytes]) -> None:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for part in parts:
            digest.update(part)
            member.write(part)
    manifest.files[name] = digest.hexdigest()


def _lines(rows: Iterable[list[object]], entry: TableEntry) -> Iterator[bytes]:
    for row in rows:
        entry.rows += 1
        yield orjson.dumps(row) + b"\n"


def _add_run(add: _Add, data_dir: Path, record: Record) -> None:
    """Its kept checkpoints alone, with a record that calls the others expired."""
    folder, files = Path(RUNS, *record.names, record.id), []
    for checkpoint in record.checkpoints:
        weights = checkpoint_folder(folder, checkpoint.number) / WEIGHTS_FILE
        checkpoint.expired = not (checkpoint.kept and (data_dir / weights).exists())
        if not checkpoint.expired:
            files.append(weights)
    if not files:
        return
    add(str(folder / RECORD_FILE), [record.model_dump_json().encode()])
    for path in *files, folder / POINTS_FILE:
        if (data_dir / path).exists():
            add(str(path), [(data_dir / path).read_bytes()])
