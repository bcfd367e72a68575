"""The format of a backup: a zip file of rows, the cookie key and runs, with a manifest of their hashes."""

import contextlib
import hashlib
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ...engine.errors import InputError, shorten
from ..store.upgrade import check_known

MANIFEST, KEY, RUNS = "manifest.json", "secret-key", "runs"
VERSION = 1

_MEMBER = re.compile(
    rf"{KEY}|tables/\w+\.jsonl"
    rf"|{RUNS}(/[\w-]+){{3}}/(record\.json|points\.json|checkpoints/\d+/weights\.safetensors)",
    re.ASCII,
)
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, RuntimeError


class TableEntry(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["qcade-backup"] = "qcade-backup"
    version: int = VERSION
    made_at: datetime
    revision: str
    """The database's format."""
    tables: dict[str, TableEntry] = {}
    files: dict[str, str] = {}
    """The SHA-256 of every other member."""

    @property
    def runs(self) -> list[Path]:
        return [Path(name).parent for name in self.files if name.endswith("/record.json")]


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


@contextlib.contextmanager
def opened(file: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Only once every byte of it has been checked."""
    with contextlib.ExitStack() as stack:
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
            manifest = _checked(archive, file)
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"cannot read {file}: {error.strerror or 'it is damaged'}") from None
        except (*_DAMAGE, ValidationError):
            raise InputError(f"{file} is damaged, or is not a Qcade backup") from None
        yield archive, manifest


def _checked(archive: zipfile.ZipFile, file: Path) -> Manifest:
    match stated := json.loads(archive.read(MANIFEST)):
        case {"version": int(version)} if version > VERSION:
            raise InputError(f"{file} is from a newer Qcade; upgrade this one to restore it")
    manifest = Manifest.model_validate(stated)
    check_known(manifest.revision, str(file))
    for name in {*archive.namelist(), *manifest.files} - {MANIFEST}:
        if not _MEMBER.fullmatch(name):
            raise InputError(f"{file} holds a path that no backup has: {shorten(name)}")
    for name in {KEY, *map(table_member, manifest.tables), *manifest.files}:
        with archive.open(name) as member:
            if hashlib.file_digest(member, "sha256").hexdigest() != manifest.files[name]:  # type: ignore[call-overload]
                raise InputError(f"{file} is damaged: {name} is not as it was written")
    return manifest
