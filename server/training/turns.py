"""The queue's order. Addresses take turns; at each, everybody's first run goes before anybody's second."""

import time
from collections import Counter
from collections.abc import Collection

from .job import Job


class Turns:
    def __init__(self) -> None:
        self._started_at: dict[str, float] = {}
        """When a run from each address last began."""

    def note_start(self, job: Job) -> None:
        self._started_at[job.address] = time.monotonic()

    def in_order(self, jobs: Collection[Job]) -> list[Job]:
        """The queued ones among `jobs`, which come oldest first."""
        self._started_at = {job.address: self._started_at.get(job.address, 0) for job in jobs}
        ahead: Counter[str] = Counter()
        places = {}
        for job in _by_visitor(jobs):
            places[job] = ahead[job.address], self._started_at[job.address]
            ahead[job.address] += 1
        return sorted(places, key=places.__getitem__)


def _by_visitor(jobs: Collection[Job]) -> list[Job]:
    earlier: Counter[str] = Counter()
    rounds = {}
    for job in jobs:
        if job.record.state == "queued" and not job.is_ending:
            rounds[job] = min((earlier[member] for member in job.members), default=0)
            if rounds[job]:  # it joins the back of the line once its visitor's earlier run has ended
                job.in_line_since = time.monotonic()
        earlier.update(job.members.keys())
    return sorted(rounds, key=lambda job: (rounds[job], job.in_line_since))
