"""Runs on disk, and when they expire. Records change on the event loop; files, in order, on one thread."""

import contextlib
import json
import logging
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import gevent
from gevent.lock import Semaphore
from pydantic import ValidationError

from ...agents.learn.checkpoints import ServedRuns, checkpoint_folder, checkpoints_in
from ...agents.weights_file import replace_file
from ...engine.game import Json
from ..errors import NoRoomError, NotFoundError, TooManyError, UnavailableError
from ..guard.callers import CALLER
from ..guard.limits import KEPT_BYTES_EACH, NEW_KEPT
from ..guard.meter import Meter
from ..live.threads import Threads
from ..settings import MEGABYTE, Settings
from .record import Checkpoint, Record

RECORD_FILE, POINTS_FILE = "record.json", "points.json"

_RECORD_BYTES = 200_000  # what a record and its points count for, generously
_EMPTY_RUN_SECONDS = 600
_RECORDS_AT_ONCE = 100
_KEPT_SHARE = 0.75  # of the room; the rest is for runs to train in
_DAY = 86_400

_log = logging.getLogger(__name__)


class Shelf:
    def __init__(self, settings: Settings) -> None:
        self._root = ServedRuns.root = settings.data_dir.absolute() / "runs"
        self._room, self._lifetime = settings.train_disk_mb * MEGABYTE, settings.train_days * _DAY
        self._disk, self._sweeping = Threads(1), Semaphore()
        self._meter, self._is_full = Meter(settings.people_per_address), False
        self.is_ours: Callable[[], bool] = lambda: True
        """Not while another instance may have taken the folder over."""
        self.records = _read_in_order(self._root)
        """Oldest first."""

    def reread(self) -> None:
        self.records = self._disk.run(_read_in_order, self._root)

    def record(self, run_id: str) -> Record:
        if run_id not in self.records:
            raise NotFoundError("there is no run at this link, or it has expired")
        return self.records[run_id]

    def checkpoint(self, run_id: str, number: int) -> Checkpoint:
        checkpoints = self.record(run_id).checkpoints
        if number >= len(checkpoints):
            raise NotFoundError(f"this run has no checkpoint {number}")
        if checkpoints[number].expired:
            raise NotFoundError("this checkpoint has expired: only those that were played or shared are kept")
        return checkpoints[number]

    def points(self, record: Record) -> list[Json]:
        return self._disk.run(_read_points, record.folder)

    def save(self, record: Record, points: list[Json]) -> None:
        """With a full disk, the run goes on in memory."""
        try:
            self._disk.run(_write, record.folder, record.model_dump_json(), list(points), record.has_ended)
        except OSError as error:
            _log.warning("Cannot save run %s: %s", record.id, error)

    def keep(self, run_id: str, number: int) -> Checkpoint:
        record, checkpoint = self.record(run_id), self.checkpoint(run_id, number)
        if not checkpoint.kept:
            self._require_room_to_keep(record, checkpoint)
            checkpoint.kept, checkpoint.keeper = True, CALLER.get().visitor or None
            try:
                self._disk.run(_write, record.folder, record.model_dump_json())
            except OSError:
                checkpoint.kept, checkpoint.keeper = False, None
                raise UnavailableError("the server cannot save just now; try again later") from None
        return checkpoint

    def keep_those_of(self, agents: Iterable[str | None]) -> None:
        """Keep the checkpoints that these agents play. One with no room plays until it expires."""
        for agent in filter(None, agents):
            for checkpoint in checkpoints_in(agent):
                with contextlib.suppress(NoRoomError, TooManyError):
                    self.keep(*checkpoint)

    def forget(self, visitor: str) -> None:
        """What they kept stays, since others may hold links to it."""
        for record in list(self.records.values()):
            if theirs := [each for each in record.checkpoints if each.keeper == visitor]:
                for checkpoint in theirs:
                    checkpoint.keeper = None
                self._disk.run(_write, record.folder, record.model_dump_json())

    def require_room(self) -> None:
        if self._is_full:
            raise UnavailableError("this server has no room left for training; `qcade train` does the same")

    def sweep(self) -> None:
        """Expire the runs that are too old, and then the oldest until the rest fit."""
        with self._sweeping:
            held, kept = sum(map(_held_bytes, self._at_leisure())), 0
            for record in self._at_leisure():
                lifetime = self._lifetime if record.checkpoints else _EMPTY_RUN_SECONDS
                is_due = held > self._room or time.time() - record.created > lifetime
                kept += _kept_bytes(record)
                if is_due and record.has_ended and (spare := _held_bytes(record) - _kept_bytes(record)):
                    held -= spare
                    self._expire(record)
            self._is_full = kept >= self._room

    def _require_room_to_keep(self, record: Record, checkpoint: Checkpoint) -> None:
        caller, size = CALLER.get(), checkpoint.bytes + (0 if _kept_bytes(record) else _RECORD_BYTES)
        records = self.records.values()
        theirs = sum(each.bytes for r in records for each in r.checkpoints if each.keeper == caller.visitor)
        if theirs + size > KEPT_BYTES_EACH:
            raise NoRoomError(
                f"you may keep {KEPT_BYTES_EACH // MEGABYTE} MB of checkpoints; download this one"
            )
        if sum(map(_kept_bytes, records)) + size > self._room * _KEPT_SHARE:
            raise NoRoomError("this server has no room to keep more checkpoints; download this one")
        self._meter.spend(NEW_KEPT, caller, size)

    def _at_leisure(self) -> Iterator[Record]:
        """Every record, with breaks in which matches go on."""
        for count, record in enumerate(list(self.records.values()), start=1):
            if count % _RECORDS_AT_ONCE == 0:
                gevent.sleep(0.001)
            yield record

    def _expire(self, record: Record) -> None:
        if not (self.is_ours() and self.records.get(record.id) is record):
            return
        for checkpoint in record.checkpoints:
            checkpoint.expired = not checkpoint.kept
        if _kept_bytes(record):
            gone = [checkpoint_folder(record.folder, c.number) for c in record.checkpoints if c.expired]
            self._disk.run(_remove, gone)
            self._disk.run(_write, record.folder, record.model_dump_json())
        else:
            del self.records[record.id]
            self._disk.run(_remove, [record.folder])


def _held_bytes(record: Record) -> int:
    return _RECORD_BYTES + record.weights_bytes if record.checkpoints else _RECORD_BYTES // 10


def _kept_bytes(record: Record) -> int:
    kept = [checkpoint.bytes for checkpoint in record.checkpoints if checkpoint.kept]
    return _RECORD_BYTES + sum(kept) if kept else 0


def _read_in_order(root: Path) -> dict[str, Record]:
    found = sorted(read_records(root), key=lambda record: record.created)
    return {record.id: record for record in found}


def read_records(root: Path) -> Iterable[Record]:
    for path in root.glob(f"*/*/*/{RECORD_FILE}"):
        try:
            record = Record.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            _log.warning("Leaving %s alone: it is damaged, or from a newer Qcade", path)
            continue
        if not record.has_ended:
            record.state, record.reason = "stopped", "The server went down while it was training."
        yield record


def _read_points(folder: Path) -> list[Json]:
    try:
        points: list[Json] = json.loads((folder / POINTS_FILE).read_bytes())
    except (OSError, ValueError):
        return []
    return points


def _write(folder: Path, record: str, points: list[Json] | None = None, tidy: bool = False) -> None:
    """Tidying removes what only `qcade train` would need, to resume."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir() if tidy else ():
        if path.is_file() and path.name not in (RECORD_FILE, POINTS_FILE):
            path.unlink()
    if points is not None:
        replace_file(folder / POINTS_FILE, json.dumps(points).encode())
    replace_file(folder / RECORD_FILE, record.encode())


def _remove(folders: list[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
