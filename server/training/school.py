"""Every visitor's run: who shares one, whose turn it is, and how long the rest will wait."""

import heapq
import math
import time
from collections.abc import Collection

import gevent

from ...engine.errors import InputError
from ...engine.game import Game, Json
from ...engine.specs import split_spec
from ..errors import ConflictError, UnavailableError
from ..guard.callers import CALLER, Caller
from ..guard.limits import OPEN_RUNS
from ..guard.meter import Meter
from ..live.hall import new_id, repeat
from ..readiness import Readiness
from ..settings import Settings
from ..web.messages import NewRun
from .job import Job, tag
from .offers import find_offer
from .record import Record, Wish
from .shelf import Shelf
from .trainers import Trainers
from .turns import Turns

_TICK_SECONDS = 0.1
_SWEEP_SECONDS = 60
_WAITS_ROUNDED_TO = 5  # seconds


class School:
    def __init__(self, settings: Settings, readiness: Readiness) -> None:
        self.settings = settings
        self.shelf, self.trainers = Shelf(settings), Trainers(readiness, ahead=settings.train_ahead)
        self.jobs: dict[str, Job] = {}
        """The runs that have not ended, oldest first."""
        self.queue: dict[str, Json] = {}
        self._meter, self._turns = Meter(settings.people_per_address), Turns()
        self._is_closed = False
        self._loops = [
            gevent.spawn(repeat, self._tick, _TICK_SECONDS),
            gevent.spawn(repeat, self.shelf.sweep, _SWEEP_SECONDS),
        ]

    def start(self, visitor: str, game: Game, wanted: NewRun) -> Record:
        """A visitor who is refused stays in the run that this one would have replaced."""
        self.shelf.require_room()
        if game.players != 1:
            raise InputError(f"a run here is for one player, and {game.spec} has two")
        offer, most = find_offer(game.name, wanted.learner), self.settings.train_seconds
        options = offer.options(split_spec(wanted.learner)[1])
        if (seconds := wanted.seconds or min(offer.showcase.seconds, most)) > most:
            raise InputError(f"a run trains for {most:g} seconds at most here")
        wish = Wish(game.spec, options.spec(offer.learner.name), seconds, wanted.seed)
        others = [job for job in self.jobs.values() if job.record.id != wanted.replaces]
        job = next((j for j in others if j.is_open and not wanted.own and j.record.wish == wish), None)
        if job is None or visitor not in job.members:
            self._require_allowance(visitor, others)
        if job is None:
            self._require_room()
            facts = {
                **dict.fromkeys(("initial", "settings"), offer.settings(options)),
                "race": offer.race(game),
                "created": time.time(),
            }
            record = Record.model_validate({"id": new_id(), **wish._asdict(), **facts})
            job = self.jobs[record.id] = Job(record, offer, options, self.settings, own=wanted.own)
            self.shelf.records[record.id] = record
        job.join(visitor)
        if wanted.replaces:
            self.stop(visitor, wanted.replaces)
        self._schedule()
        return job.record

    def pause(self, visitor: str, run_id: str) -> None:
        """A paused run gives up its turn, but still holds its memory."""
        job = self._controlled(visitor, run_id)
        if job.record.state == "paused":
            return
        if not job.has_process:
            raise ConflictError("this run has not started yet")
        resting = [j for j in self.jobs.values() if j.has_process and j.record.state != "running"]
        if job not in resting and len(resting) >= self.settings.train_paused:
            raise UnavailableError("too many runs are paused just now; let this one go on, or stop it")
        job.is_open = False
        self._move_guests(job, visitor)
        job.enter("paused")
        self._schedule()

    def resume(self, visitor: str, run_id: str) -> None:
        if (job := self._controlled(visitor, run_id)).record.state == "paused":
            job.enter("queued")
            self._schedule()

    def adjust(self, visitor: str, run_id: str, changes: Json) -> None:
        job = self._controlled(visitor, run_id)
        job.adjust(changes)
        self._move_guests(job, visitor)

    def stop(self, visitor: str, run_id: str) -> None:
        job = self.jobs.get(run_id)
        if job and job.members.pop(visitor, None) and not job.members:
            job.end("stopped", "It was stopped early.")
            self._schedule()

    def records_of(self, visitor: str) -> list[Record]:
        return [record for record in self.shelf.records.values() if visitor in record.visitors]

    def forget(self, visitor: str) -> None:
        for record in self.records_of(visitor):
            self.stop(visitor, record.id)
            record.visitors.discard(visitor)
            self.shelf.save(record, self.points(record))
        self.shelf.forget(visitor)

    def describe(self, record: Record) -> Json:
        job = self.jobs.get(record.id)
        return record.describe() | {
            "queue": self.queue.get(record.id),
            "members": len(self.members(record)),
            "leader": job and job.leader and tag(record.id, job.leader),
            "successor": job and job.successor,
        }

    def members(self, record: Record) -> Collection[str]:
        return self.jobs[record.id].members if record.id in self.jobs else ()

    def points(self, record: Record) -> list[Json]:
        return self.jobs[record.id].points if record.id in self.jobs else self.shelf.points(record)

    def close(self) -> None:
        self._is_closed = True
        gevent.killall(self._loops)
        ending = list(self.jobs.values())
        for job in ending:
            job.end("stopped", "The server restarted while it was training.")
        self.trainers.close()
        for job in ending:
            self._retire(job)

    def _controlled(self, visitor: str, run_id: str) -> Job:
        job = self.jobs.get(self.shelf.record(run_id).id)
        if job is None or job.is_ending:
            raise ConflictError("this run has ended")
        job.require_control(visitor)
        return job

    def _move_guests(self, job: Job, leader: str) -> None:
        """They asked for the run as it was, so they get that afresh, with no leader to do the same again."""
        if guests := [member for member in job.members if member != leader]:
            fresh = job.copy(new_id())
            for guest in guests:
                del job.members[guest]
                job.record.visitors.discard(guest)
                fresh.admit(guest)
            job.successor = fresh.record.id
            self.jobs[job.successor], self.shelf.records[job.successor] = fresh, fresh.record
            self._schedule()

    def _require_allowance(self, visitor: str, jobs: list[Job]) -> None:
        most = self.settings.train_runs_each
        if sum(visitor in job.members and not job.is_ending for job in jobs) >= most:
            raise ConflictError(f"you may have {most} unfinished runs at once; stop one first")

    def _require_room(self) -> None:
        if self._is_closed:
            raise UnavailableError("the server is restarting; try again in a moment")
        caller = Caller(CALLER.get().address)
        self._meter.check(
            OPEN_RUNS, caller, 0, sum(job.address == caller.address for job in self.jobs.values())
        )
        if len(self.queue) >= self.settings.train_queue:
            raise UnavailableError("the queue for training is full; try again in a moment")

    def _tick(self) -> None:
        for job in list(self.jobs.values()):
            job.tick()
        self._schedule()

    def _schedule(self) -> None:
        """Start whichever runs can, and give the rest their places. This never yields."""
        for job in [job for job in self.jobs.values() if job.is_ending and not job.has_process]:
            self._retire(job)
        running = [job for job in self.jobs.values() if job.record.state == "running"]
        waiting = []
        for job in self._turns.in_order(self.jobs.values()):
            if self.trainers.ask_for(job.offer) and len(running) < self.settings.train_slots:
                running.append(job)
                self._turns.note_start(job)
                job.enter("running")
                if not job.has_process:
                    job.has_process = True
                    gevent.spawn(self._run, job)
            else:
                waiting.append(job)
        self._estimate_waits(running, waiting)

    def _estimate_waits(self, running: list[Job], waiting: list[Job]) -> None:
        free_in = sorted(
            [job.seconds_left for job in running] + [0] * (self.settings.train_slots - len(running))
        )
        self.queue = {}
        for place, job in enumerate(waiting, start=1):
            wait = heapq.heapreplace(free_in, free_in[0] + job.seconds_left)
            rounded = max(math.ceil(wait / _WAITS_ROUNDED_TO), 1) * _WAITS_ROUNDED_TO
            preparing = not self.trainers.ask_for(job.offer)
            self.queue[job.record.id] = {"place": place, "seconds": rounded, "preparing": preparing}

    def _run(self, job: Job) -> None:
        try:
            job.run(self.trainers, self.shelf)
        finally:
            self._retire(job)
        self.shelf.sweep()

    def _retire(self, job: Job) -> None:
        if self.jobs.pop(job.record.id, None):
            job.finish()
            self.queue.pop(job.record.id, None)
            if job.has_process:
                self.shelf.save(job.record, job.points)
