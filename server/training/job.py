"""A run that has not ended: who is in it, what they have asked for, and what its process reports."""

import hashlib
import logging
import time

from ...agents.learn.run import Change
from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.specs import Options
from ..errors import ConflictError, ForbiddenError
from ..guard.callers import CALLER
from ..settings import MEGABYTE, Settings
from .offers import Offer
from .record import Checkpoint, Record, RunState
from .shelf import Shelf
from .trainers import Child, Trainers

SLOWED_SECONDS = 8  # about how long a run waits between its first slices, in all

_MOST_CHANGES = 300
_MOST_CHECKPOINTS = 100
_LONGEST_PAUSE = 300
_GRACE_SECONDS = 5  # for a last checkpoint, once it is told to stop
_SPARE_SECONDS = 60  # for loading and saving

_log = logging.getLogger(__name__)


def tag(run_id: str, visitor: str) -> str:
    """Names a member in news that all can read, and says nothing of who they are."""
    return hashlib.sha256(f"{run_id} {visitor}".encode()).hexdigest()[:12]


class Job:
    def __init__(
        self, record: Record, offer: Offer, options: Options, limits: Settings, *, own: bool
    ) -> None:
        self.record, self.offer, self._options, self._limits = record, offer, options, limits
        self._first_options = options
        self.points: list[Json] = []
        self.members: dict[str, float] = {}
        """When each was last seen."""
        self.leader: str | None = None
        """Whoever last had it to themselves. Others who join do not take their controls away."""
        self.successor: str | None = None
        """The run that the others were moved to, when its leader first changed this one."""
        self.address = CALLER.get().address
        self.is_open = not own
        """Whether an equal wish may join it."""
        self.has_process = False
        self.in_line_since = time.monotonic()
        self._child: Child | None = None
        self._told_to_pause = False
        self._untold: Json = {}
        self._ending: tuple[RunState, str | None] | None = None
        self._state_since = time.monotonic()

    @property
    def is_ending(self) -> bool:
        return self._ending is not None

    @property
    def seconds_left(self) -> float:
        if not self.points:
            return self.record.seconds + SLOWED_SECONDS
        return max(self.record.seconds - float(self.points[-1]["seconds"]), 0)

    def join(self, visitor: str) -> None:
        if len(self.members) == 1:
            (self.leader,) = self.members
        self.admit(visitor)

    def admit(self, visitor: str) -> None:
        self.members[visitor] = time.monotonic()
        self.record.visitors.add(visitor)

    def enter(self, state: RunState) -> None:
        self.record.state, self._state_since = state, time.monotonic()

    def require_control(self, visitor: str) -> None:
        if visitor not in self.members:
            raise ForbiddenError("only somebody who started this run can change it; start one of your own")
        if len(self.members) > 1 and visitor != self.leader:
            raise ConflictError(
                f"{len(self.members)} people share this run, so you cannot change it; start one of your own"
            )

    def copy(self, run_id: str) -> "Job":
        """The same wish, not yet begun, in this one's place in the line."""
        wish = self.record.model_dump(include={"game", "learner", "seconds", "seed", "initial", "race"})
        record = Record(id=run_id, settings=self.record.initial, created=time.time(), **wish)
        job = Job(record, self.offer, self._first_options, self._limits, own=False)
        job.address, job.in_line_since = self.address, self.in_line_since
        return job

    def adjust(self, changes: Json) -> None:
        if len(self.record.changes) >= _MOST_CHANGES:
            raise InputError(f"a run can be adjusted {_MOST_CHANGES} times at most")
        self._options = self.offer.checked(self.offer.learner.adjusted(self._options, changes))
        self._untold |= self._options.model_dump(include=set(changes))
        self.record.settings, self.is_open = self.offer.settings(self._options), False

    def end(self, state: RunState, reason: str | None) -> None:
        """The first cause stands. Its state changes once its process has gone."""
        if not self._ending:
            self._ending, self.is_open = (state, reason), False
            self._state_since = time.monotonic()
            if self._child:
                self._child.order("stop")

    def finish(self) -> None:
        self.end("failed", "Its process crashed, or ran out of memory.")
        assert self._ending
        self.record.state, self.record.reason = self._ending

    def tick(self) -> None:
        """Enforce its limits, and pass on what was asked: a flood of requests becomes one order."""
        now, state = time.monotonic(), self.record.state
        patience = self._limits.train_absent_seconds
        self.members = {member: seen for member, seen in self.members.items() if now - seen < patience}
        if not self.members:
            self.end("stopped", "Everybody left, so it stopped.")
        elif state == "paused" and now - self._state_since > _LONGEST_PAUSE:
            self.end("stopped", f"It was paused for {_LONGEST_PAUSE // 60} minutes, so it stopped.")
        elif state == "running" and now - self._state_since > self._most_seconds:
            self.end("failed", "It took far longer than it should.")
        if self._child and not self._ending:
            self._pass_on_orders(self._child)
        elif self._child and now - self._state_since > _GRACE_SECONDS:
            self._child.kill()

    def run(self, trainers: Trainers, shelf: Shelf) -> None:
        """Start its process, and listen until that exits."""
        record = self.record
        shelf.save(record, self.points)  # so that, whatever happens, its folder expires
        flags = [f"--out={record.folder}", f"--seconds={record.seconds}", f"--seed={record.seed}", "--live"]
        request = {
            "command": ["train", record.game, record.learner, *flags],
            "memory": self._limits.train_memory_mb * MEGABYTE,
        }
        try:
            self._child = trainers.fork(request)
        except OSError as error:
            _log.warning("Cannot start run %s: %s", record.id, error)
            self.end("failed", "The server could not start it; try again.")
            return
        if self._ending:
            self._child.order("stop")
        for report in self._child.reports():
            self._hear(report.pop("event"), report, shelf)

    @property
    def _most_seconds(self) -> float:
        return 2 * self.record.seconds + _SPARE_SECONDS

    def _pass_on_orders(self, child: Child) -> None:
        if self._untold:
            untold, self._untold = self._untold, {}
            child.order("adjust", options=untold)
        if self._told_to_pause != (self.record.state != "running"):
            self._told_to_pause = not self._told_to_pause
            child.order("pause" if self._told_to_pause else "resume")

    def _hear(self, event: str, facts: Json, shelf: Shelf) -> None:
        record = self.record
        if event == "point":
            self.points.append(facts)
        elif event == "change":
            record.changes.append(Change(**facts))
        elif event == "checkpoint":
            record.checkpoints.append(Checkpoint(**facts))
            too_large = record.weights_bytes > self._limits.train_run_mb * MEGABYTE
            if too_large or len(record.checkpoints) >= _MOST_CHECKPOINTS:
                self.end("stopped", "Its checkpoints have filled the room that a visitor's run may have.")
            shelf.save(record, self.points)
        elif event == "end":
            reason = facts["reason"] and facts["reason"].replace(str(record.folder), "its folder")
            self.end(facts["state"], reason and f"{reason[0].upper()}{reason[1:]}.")
