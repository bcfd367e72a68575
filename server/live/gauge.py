"""How hard pressed the event loop is, and how many matches it is pressed by."""

import contextlib
import math
import time
from collections.abc import Iterator

import gevent

_MEMORY_SECONDS = 2


class Gauge:
    """It reads the wall clock, so time lost to threads and to other programs counts as strain too."""

    def __init__(self) -> None:
        self.strain = 0.0
        """The share of the last few seconds in which the loop had work that could not wait."""
        self.playing = 0.0
        """Matches whose clocks ran, over the same seconds."""
        self._has_players = False
        self._spare_seconds, self._slept_at, self._read_at = 0.0, time.monotonic(), time.monotonic()
        loop = gevent.get_hub().loop
        self._watchers = (
            loop.prepare(ref=False, priority=loop.MINPRI),
            loop.check(ref=False, priority=loop.MAXPRI),
        )
        self._watchers[0].start(self._fall_asleep)
        self._watchers[1].start(self._wake)

    @property
    def deference(self) -> float:
        """How many times as long as it worked, something that can wait should now rest."""
        return 10 * self.strain / max(1 - self.strain, 0.1) + 1 if self._has_players else 0

    def read(self, playing: int, *, has_players: bool) -> None:
        now = time.monotonic()
        seconds, self._read_at = now - self._read_at, now
        weight = 1 - math.exp(-seconds / _MEMORY_SECONDS)
        self.strain += weight * (max(1 - self._spare_seconds / seconds, 0) - self.strain)
        self.playing += weight * (playing - self.playing)
        self._spare_seconds, self._has_players = 0, has_players

    @contextlib.contextmanager
    def at_leisure(self) -> Iterator[None]:
        """For work that gives way to people, and so must not keep them out."""
        began = time.monotonic()
        yield
        self._spare_seconds += time.monotonic() - began

    def close(self) -> None:
        for watcher in self._watchers:
            watcher.close()

    def _fall_asleep(self) -> None:
        self._slept_at = time.monotonic()

    def _wake(self) -> None:
        self._spare_seconds += time.monotonic() - self._slept_at
