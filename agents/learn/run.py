"""A training run: a learner, its folder, and the record of how its weights came to be."""

import contextlib
import csv
import io
import itertools
import math
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError

from ...engine.errors import InputError, shorten
from ...engine.specs import split_spec
from ..weights_file import WEIGHTS_FILE, replace_file
from ..workers import ClusterError, on_cluster
from .checkpoints import checkpoint_folder
from .learner import DivergedError, Learner

RECORD_FILE = "run.json"
CURVE_FILE = "curve.csv"
MAX_RUN_SEED = 4095
FIRST_TRAINING_SEED = 2**52  # far above the seeds that people evaluate on

_LOCK_FILE = "run.lock"
_SEEDS_PER_RUN = 2**40
_SLICE_SECONDS = 1.0
_SLICE_SHARE = 1 / 8  # of the run so far, at most: most is learned early, so the curve is finest there
_CHECKPOINT_SECONDS = 30.0
_SAVING_SHARE = 0.02  # of the time, at most: large weights are saved less often


class OutOfRoomError(InputError):
    """A learner can go no further, but what it has learned is sound, so its run is saved."""


class Point(BaseModel):
    """The totals after one slice, and the mean score of the training games that ended in it."""

    seconds: float = 0.0
    games: int = 0
    steps: int = 0
    mean_score: float = 0.0
    readings: dict[str, float] = {}
    """The learner's own numbers, such as its exploration."""
    weights: dict[str, float] = {}


class Change(BaseModel):
    """An option that was set while the run went on, and the totals then."""

    seconds: float
    games: int
    steps: int
    option: str
    value: float


class Stint(BaseModel):
    """One command's worth of training."""

    learner: str
    seed: int
    jobs: int
    cluster: bool = False
    seconds: float = 0.0
    changes: list[Change] = []


class RunRecord(BaseModel):
    game: str
    stints: list[Stint] = []
    curve: list[Point] = []


class Run:
    """Starts in an empty folder, and resumes in one that holds a run. It locks the folder until closed."""

    def __init__(self, learner: Learner, folder: Path, seed: int) -> None:
        if not 0 <= seed <= MAX_RUN_SEED:
            raise InputError(f"a training seed is 0 to {MAX_RUN_SEED}, not {shorten(seed)}")
        self.learner, self.folder = learner, folder
        self._cpu_seconds = 0.0
        self._lock = _lock(folder)
        try:
            self.resumed = (folder / RECORD_FILE).exists()
            self.record = self._resume() if self.resumed else self._start()
            learner.start(FIRST_TRAINING_SEED + seed * _SEEDS_PER_RUN + self.latest.games)
        except BaseException:
            self._lock.release()
            raise
        spec = learner.options.spec(learner.name, resolved=True)
        self.stint = Stint(learner=spec, seed=seed, jobs=learner.jobs, cluster=on_cluster())
        self.record.stints.append(self.stint)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @property
    def latest(self) -> Point:
        return self.record.curve[-1] if self.record.curve else Point()

    def recent_score(self, games: int = 100) -> tuple[float, int]:
        """The mean score of the fewest latest slices that hold this many games, and how many they hold."""
        total, counted = 0.0, 0
        for later, earlier in itertools.pairwise([*reversed(self.record.curve), Point()]):
            total += later.mean_score * (later.games - earlier.games)
            counted += later.games - earlier.games
            if counted >= games:
                break
        return total / max(counted, 1), counted

    def train(self, seconds: float, longest_slice: float = _SLICE_SECONDS) -> Iterator[Point]:
        """Train until this stint has lasted so long, yielding after each slice. Call `save` on stopping."""
        next_save = time.monotonic() + _CHECKPOINT_SECONDS
        while (left := seconds - self.stint.seconds) > 0:
            try:
                yield self._learn_slice(min(left, longest_slice, _SLICE_SHARE * self._effort))
            except (OutOfRoomError, ClusterError) as error:
                self.save()
                raise InputError(f"{error}. The run so far is saved in {self.folder}") from None
            if (started := time.monotonic()) > next_save and self.stint.seconds < seconds:
                self.save()
                next_save = started + max(_CHECKPOINT_SECONDS, (time.monotonic() - started) / _SAVING_SHARE)

    def adjust(self, settings: Mapping[str, object]) -> list[Change]:
        self.learner.adjust(settings)
        totals = self.latest.model_dump(include={"seconds", "games", "steps"})
        changes = [Change(**totals, option=key, value=getattr(self.learner.options, key)) for key in settings]
        self.stint.changes += changes
        return changes

    def checkpoint(self) -> tuple[int, Path]:
        """Set the present weights aside for good. Returns their number and their file."""
        number = next(n for n in itertools.count() if not checkpoint_folder(self.folder, n).exists())
        folder = checkpoint_folder(self.folder, number)
        with self._saving():
            folder.mkdir(parents=True)
            self.learner.save_weights(folder)
            for other in set(folder.iterdir()) - {folder / WEIGHTS_FILE}:
                other.unlink()
        return number, folder / WEIGHTS_FILE

    def save(self) -> None:
        table = io.StringIO()
        points = list(map(_columns, self.record.curve))
        columns = dict.fromkeys(itertools.chain(_columns(Point()), *points))
        rows = csv.DictWriter(table, columns)
        rows.writeheader()
        rows.writerows(points)
        with self._saving():
            self.learner.save(self.folder)
            replace_file(self.folder / CURVE_FILE, table.getvalue().encode())
            replace_file(self.folder / RECORD_FILE, self.record.model_dump_json().encode())

    @contextlib.contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, SafetensorError) as error:
            raise InputError(f"cannot save into {self.folder}: {error}") from None

    @property
    def _effort(self) -> float:
        """Seconds so far. The first are counted by the CPU, as one stall would outweigh all their slices."""
        seconds = self.latest.seconds
        return min(seconds, self._cpu_seconds) if seconds < _SLICE_SECONDS else seconds

    def _learn_slice(self, seconds: float) -> Point:
        before, started, cpu_before = self.latest, time.monotonic(), time.process_time()
        learned = self.learner.learn(seconds)
        took = time.monotonic() - started
        self._cpu_seconds += time.process_time() - cpu_before
        self.stint.seconds += took
        readings, weights = self.learner.readings(), self.learner.named_weights()
        for name, value in (readings | weights).items():
            if not math.isfinite(value):
                raise DivergedError(f"training diverged: {name} became {value}. Try a lower rate")
        self.record.curve.append(
            Point(
                seconds=round(before.seconds + took, 6),
                games=before.games + learned.games,
                steps=before.steps + learned.steps,
                mean_score=round(learned.total_score / learned.games, 4)
                if learned.games
                else before.mean_score,
                readings=readings,
                weights=weights,
            )
        )
        return self.latest

    def _start(self) -> RunRecord:
        if any(self.folder.glob("*.safetensors")):
            raise InputError(f"{self.folder} holds weights but no {RECORD_FILE}; choose another folder")
        return RunRecord(game=self.learner.game.spec)

    def _resume(self) -> RunRecord:
        try:
            record = RunRecord.model_validate_json((self.folder / RECORD_FILE).read_bytes())
        except (OSError, ValidationError):
            raise InputError(f"{self.folder / RECORD_FILE} is not the record of a training run") from None
        if record.game != self.learner.game.spec:
            raise InputError(f"{self.folder} holds a run on {record.game}, not on {self.learner.game.spec}")
        if record.stints and (name := split_spec(record.stints[-1].learner)[0]) != self.learner.name:
            raise InputError(f"{self.folder} holds a run of {name}, not of {self.learner.name}")
        self.learner.restore(self.folder)
        return record


def game_learned_on(folder: Path) -> str | None:
    """The spec in a folder's record, if it has one that can be read. A checkpoint has none."""
    try:
        return RunRecord.model_validate_json((folder / RECORD_FILE).read_bytes()).game
    except (OSError, ValidationError):
        return None


def _columns(point: Point) -> dict[str, float]:
    return point.model_dump(exclude={"readings", "weights"}) | point.readings | point.weights


def _lock(folder: Path) -> FileLock:
    lock = FileLock(folder / _LOCK_FILE, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"another command is training into {folder}; stop it, or choose another folder"
        ) from None
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot train into {folder}: {reason}") from None
    return lock
