"""What the crowd has measured. Every wait runs from when a thing was due, not from when it was sent."""

import asyncio
import bisect
import contextlib
import itertools
import time
from array import array
from collections import Counter, defaultdict

from .browser import RefusedError

ON_TIME_MS = 50


class Figures:
    def __init__(self):
        self.in_play, self.errors = 0, Counter()
        self.start_afresh()

    def start_afresh(self):
        """Errors are never forgotten."""
        self.waits = defaultdict(lambda: array("f"))
        self.finished = self.queued = 0

    def note(self, what, due):
        self.waits[what].append(1000 * (time.monotonic() - due))

    async def time_request(self, what, browser, path, body):
        """It waits in the arcade's queue if it is told to."""
        asked = time.monotonic()
        for tries in itertools.count():
            try:
                answer = await browser.ask(path, body)
                break
            except RefusedError as refusal:
                if "place" not in refusal.answer:
                    raise
                self.queued += not tries
                await asyncio.sleep(refusal.retry_after)
        self.note("waits in the queue" if tries else what, asked)
        return answer

    @contextlib.contextmanager
    def playing(self):
        self.in_play += 1
        try:
            yield
        finally:
            self.in_play -= 1

    @contextlib.contextmanager
    def noting_errors(self):
        try:
            yield
        except (RefusedError, OSError) as error:
            self.errors[str(error) or "nothing came for a long time"] += 1

    def percentile(self, what, percent):
        ranked = sorted(self.waits[what])
        return ranked[min(len(ranked) * percent // 100, len(ranked) - 1)] if ranked else float("nan")

    @property
    def on_time(self):
        ticks = sorted(self.waits["ticks"])
        return bisect.bisect(ticks, ON_TIME_MS) / len(ticks) if ticks else float("nan")

    @property
    def is_smooth(self):
        return self.percentile("inputs", 99) < ON_TIME_MS and self.on_time >= 0.99

    def lines(self):
        for what in sorted(what for what, waits in self.waits.items() if waits):
            middle, high, worst = (self.percentile(what, percent) for percent in (50, 99, 100))
            count = len(self.waits[what])
            yield f"{what}: {count:,}, p50 {middle:,.1f} ms, p99 {high:,.1f} ms, worst {worst:,.0f} ms"
        if self.waits["ticks"]:
            yield f"ticks on time, within {ON_TIME_MS} ms of their beat: {self.on_time:.2%}"
        yield f"matches finished: {self.finished:,}; sent to the queue: {self.queued:,}"
        yield f"errors and refusals: {self.errors.total():,}"
        yield from (f"  {count:,} × {error}" for error, count in self.errors.most_common(8))
