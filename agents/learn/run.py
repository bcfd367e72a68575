"""A training run: a learner, its folder, and the record of how its weights came to be."""

import csv
import io
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ...engine.errors import InputError, shorten
from .learner import Learner

RECORD_FILE = "run.json"
CURVE_FILE = "curve.csv"
MAX_RUN_SEED = 4095

_FIRST_TRAINING_SEED = 2**52  # far above the seeds that people evaluate on
_SEEDS_PER_RUN = 2**40
_SLICE_SECONDS = 1.0
_CHECKPOINT_SECONDS = 300.0


class Point(BaseModel):
    """The totals after one slice, and the mean score of the training games that ended in it."""

    seconds: float = 0.0
    games: int = 0
    steps: int = 0
    mean_score: float = 0.0


class Stint(BaseModel):
    """One command's worth of training."""

    learner: str
    seed: int
    jobs: int
    seconds: float = 0.0


class RunRecord(BaseModel):
    game: str
    stints: list[Stint] = []
    curve: list[Point] = []


class Run:
    """Starts in an empty folder, and resumes in one that holds a run."""

    def __init__(self, learner: Learner, folder: Path, seed: int) -> None:
        if not 0 <= seed <= MAX_RUN_SEED:
            raise InputError(f"a training seed is 0 to {MAX_RUN_SEED}, not {shorten(seed)}")
        self.learner, self.folder = learner, folder
        self.resumed = (folder / RECORD_FILE).exists()
        self.record = self._resume() if self.resumed else self._start()
        spec = learner.options.spec(learner.name, resolved=True)
        self._stint = Stint(learner=spec, seed=seed, jobs=learner.jobs)
        self.record.stints.append(self._stint)

    @property
    def latest(self) -> Point:
        return self.record.curve[-1] if self.record.curve else Point()

    def train(self, seconds: float) -> Iterator[Point]:
        """Train for this much longer, yielding after each slice. Call `save` on stopping."""
        saved_at = time.monotonic()
        while (left := seconds - self._stint.seconds) > 0:
            yield self._learn_slice(min(left, _SLICE_SECONDS))
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                self.save()
                saved_at = time.monotonic()

    def save(self) -> None:
        self.learner.save(self.folder)
        table = io.StringIO()
        rows = csv.DictWriter(table, list(Point.model_fields))
        rows.writeheader()
        rows.writerows(point.model_dump() for point in self.record.curve)
        for name, text in ((CURVE_FILE, table.getvalue()), (RECORD_FILE, self.record.model_dump_json())):
            draft = self.folder / f"{name}.part"
            draft.write_text(text, "utf-8", newline="")
            draft.replace(self.folder / name)

    def _learn_slice(self, seconds: float) -> Point:
        before, started = self.latest, time.monotonic()
        learned = self.learner.learn(
            seconds, _FIRST_TRAINING_SEED + self._stint.seed * _SEEDS_PER_RUN + before.games
        )
        took = time.monotonic() - started
        self._stint.seconds += took
        self.record.curve.append(
            Point(
                seconds=round(before.seconds + took, 3),
                games=before.games + len(learned.scores),
                steps=before.steps + learned.steps,
                mean_score=round(statistics.fmean(learned.scores or [before.mean_score]), 2),
            )
        )
        return self.latest

    def _start(self) -> RunRecord:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot train into {self.folder}: {error.strerror}") from None
        if any(self.folder.glob("*.safetensors")):
            raise InputError(f"{self.folder} holds weights but no {RECORD_FILE}; choose another folder")
        return RunRecord(game=self.learner.game.spec)

    def _resume(self) -> RunRecord:
        try:
            record = RunRecord.model_validate_json((self.folder / RECORD_FILE).read_bytes())
        except ValidationError:
            raise InputError(f"{self.folder / RECORD_FILE} is not the record of a training run") from None
        if record.game != self.learner.game.spec:
            raise InputError(f"{self.folder} holds a run on {record.game}, not on {self.learner.game.spec}")
        self.learner.restore(self.folder)
        return record
