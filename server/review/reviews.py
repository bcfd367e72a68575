"""The gradings under way or kept. Each request moves one on by a slice, so none runs unless somebody asks."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from gevent.lock import Semaphore

from ...engine.game import Json
from ..errors import UnavailableError
from ..guard.fair import FairThreads
from ..live.table import Table
from ..matches.match import Entry
from .grading import Grading

_SLICE_SECONDS = 0.1
_MOST_GRADINGS = 400
_MOST_ENTRIES = 300_000
_IN_USE_SECONDS = 10

Report = Callable[[Grading, list[Entry]], Json]
"""Says how a grading stands with this log. It runs on a thread."""


@dataclass
class _Kept:
    grading: Grading
    entries: int = 0
    asked_at: float = 0
    turn: Semaphore = field(default_factory=Semaphore)


class Reviews:
    def __init__(self, most_gradings: int = _MOST_GRADINGS, most_entries: int = _MOST_ENTRIES) -> None:
        self._most_gradings, self._most_entries = most_gradings, most_entries
        self._kept: OrderedDict[tuple[str, int], _Kept] = OrderedDict()
        # One queue of short slices: a long match gets no more of it than a short one.
        self._graders = FairThreads(1)

    def advance(self, table: Table, seat: int, report: Report) -> Json:
        kept = self._keep(table, seat)
        with kept.turn:
            log, is_whole = table.match.log.copy(), table.phase == "over"

            def work() -> Json:
                kept.grading.follow(log, _SLICE_SECONDS, is_whole=is_whole)
                return report(kept.grading, log)

            return self._graders.run(work)

    def _keep(self, table: Table, seat: int) -> _Kept:
        key, now = (table.id, seat), time.monotonic()
        kept = self._kept.pop(key, None) or _Kept(Grading(table.match.setup, seat))
        kept.entries, kept.asked_at = len(table.match.log), now
        while self._is_full(kept.entries):
            # Two long reviews that took each other's place would never finish.
            if now - next(iter(self._kept.values())).asked_at < _IN_USE_SECONDS:
                raise UnavailableError("many matches are being graded; try again in a moment")
            self._kept.popitem(last=False)
        self._kept[key] = kept
        return kept

    def _is_full(self, wanted: int) -> bool:
        entries = wanted + sum(kept.entries for kept in self._kept.values())
        return bool(self._kept) and (len(self._kept) >= self._most_gradings or entries > self._most_entries)
