"""`qcade train --live`: a run that reports in JSON lines, and takes orders between its slices."""

import json
import math
import os
import select
import sys
import time
from collections.abc import Iterator, Sized

from ...agents.learn.learner import DivergedError
from ...agents.learn.run import Point, Run
from ...engine.errors import InputError, shorten, unknown
from ...engine.game import Json
from .output import print_json

_BEAT = 0.125  # a shorter slice waits this out, or the steepest part of the curve would pass unseen
_GROWTH = 3  # and it waits on, for up to _LONGEST_BEAT, while its moves multiply faster than this a second
_LONGEST_BEAT = 0.5
_LONGEST_SLICE = 0.25  # and so the longest wait for an order to be obeyed
_CHECKPOINT_SECONDS = 1.0
_CHECKPOINT_SHARE = 1 / 6  # of the time so far, once that is longer
_ORDERS = "pause", "resume", "adjust", "stop"


def report(event: str, **facts: object) -> None:
    print_json({"event": event, **facts})


def report_failure(error: InputError) -> None:
    report("end", state="diverged" if isinstance(error, DivergedError) else "failed", reason=str(error))


class LiveRun:
    def __init__(self, run: Run, stop_signals: Sized) -> None:
        self._run, self._stop_signals = run, stop_signals
        self._is_paused = self._is_dismissed = False
        self._unread = b""
        self._beats = 0.0  # seconds, not counting pauses
        self._next_checkpoint = 0.0
        self._checkpointed: Point | None = None

    def train(self, seconds: float) -> Iterator[Point]:
        """Like `Run.train`, but it also ends when told to, or when its input is closed."""
        self._checkpoint()
        self._obey_until(0)
        before = self._run.latest
        for point in () if self._must_stop else self._run.train(seconds, _LONGEST_SLICE):
            took = point.seconds - before.seconds
            growth = math.log(max(point.steps, 1) / (before.steps or point.steps or 1), _GROWTH)
            # Until a game has ended there is no curve to slow down for.
            beat = max(took, _BEAT, min(growth, _LONGEST_BEAT)) if point.games else took
            numbers = {"readings": _rounded(point.readings), "weights": _rounded(point.weights)}
            report("point", **self._totals(), slowed=took < beat, **numbers)
            yield point
            before, next_beat = point, time.monotonic() + beat - took
            self._beats += beat
            if self._beats >= self._next_checkpoint:
                self._checkpoint()
            self._obey_until(next_beat)
            if self._must_stop:
                break
        self._checkpoint()

    @property
    def _must_stop(self) -> bool:
        return self._is_dismissed or len(self._stop_signals) > 0

    def _totals(self) -> Json:
        latest = self._run.latest
        # A tenth of the games so far smooths the curve without hiding its first rise.
        score, games = self._run.recent_score(min(max(latest.games // 10, 5), 100))
        totals = latest.model_dump(include={"seconds", "games", "steps"})
        return totals | {"score": round(score, 2) if games else None}

    def _checkpoint(self) -> None:
        if self._run.latest != self._checkpointed:
            number, file = self._run.checkpoint()
            report("checkpoint", number=number, **self._totals(), bytes=file.stat().st_size)
            self._checkpointed = self._run.latest
        self._next_checkpoint = self._beats + max(_CHECKPOINT_SECONDS, _CHECKPOINT_SHARE * self._beats)

    def _obey_until(self, deadline: float) -> None:
        while not self._must_stop:
            wait = _BEAT if self._is_paused else max(deadline - time.monotonic(), 0)
            if select.select([sys.stdin], [], [], wait)[0]:
                self._read_orders()
            elif not self._is_paused:
                return

    def _read_orders(self) -> None:
        received = os.read(sys.stdin.fileno(), 2**16)
        self._is_dismissed = not received
        *lines, self._unread = (self._unread + received).split(b"\n")
        for line in filter(bytes.strip, lines):
            try:
                self._obey(*_parse(line))
            except InputError as error:
                report("refused", reason=str(error))

    def _obey(self, order: str, options: Json) -> None:
        if order == "adjust":
            for change in self._run.adjust(options):
                report("change", **change.model_dump())
        elif order == "stop":
            self._is_dismissed = True
        else:
            self._is_paused = order == "pause"
            if self._is_paused:
                self._checkpoint()
            report("paused" if self._is_paused else "resumed")


def _parse(line: bytes) -> tuple[str, Json]:
    try:
        message = json.loads(line)
        order, options = message["do"], dict(message.get("options", {}))
    except (ValueError, LookupError, TypeError, RecursionError):
        shown = shorten(line.decode(errors="replace"))
        raise InputError(f'an order looks like {{"do": "pause"}}, not like {shown}') from None
    if order not in _ORDERS:
        raise unknown("order", order, _ORDERS)
    return order, options


def _rounded(numbers: dict[str, float]) -> dict[str, float]:
    return {
        name: value if value == math.floor(value) else float(f"{value:.4g}")
        for name, value in numbers.items()
    }
