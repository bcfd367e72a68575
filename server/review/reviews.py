"""The gradings under way or kept. Each request moves one on by a slice, so none runs unless somebody asks."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from gevent.lock import Semaphore

from ...engine.game import Json
from ..errors import UnavailableError
from ..guard.callers import CALLER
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
    address: str = ""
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
        kept.entries, kept.asked_at, kept.address = len(table.match.log), now, CALLER.get().address
        while self._is_full(kept.entries):
            del self._kept[self._dispensable(kept)]
        self._kept[key] = kept
        return kept

    def _dispensable(self, wanted: _Kept) -> tuple[str, int]:
        """One that nobody is using, or else one of an address that has more than the asker's would."""
        key, oldest = next(iter(self._kept.items()))
        if wanted.asked_at - oldest.asked_at >= _IN_USE_SECONDS:
            return key
        shares: Counter[str] = Counter()
        for kept in (*self._kept.values(), wanted):
            shares[kept.address] += kept.entries + self._most_entries // self._most_gradings
        greediest, most = shares.most_common(1)[0]
        if most == shares[wanted.address]:  # two reviews that took each other's place would never finish
            raise UnavailableError("many matches are being graded; try again in a moment")
        return next(key for key, kept in self._kept.items() if kept.address == greediest)

    def _is_full(self, wanted: int) -> bool:
        entries = wanted + sum(kept.entries for kept in self._kept.values())
        return bool(self._kept) and (len(self._kept) >= self._most_gradings or entries > self._most_entries)
