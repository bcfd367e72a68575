"""Playing a level until its figures are precise enough: all at once, or a moment at a time."""

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from ....engine.match3.level import Level
from ...estimates import estimate_rate
from ...workers import on_cluster
from .playtest import Playtest

BOTS = "beginner", "regular", "expert"
DEFAULT_PRECISION = 0.03
Z95 = 1.96

_MOVES_PER_GAME = 100  # the allowance: long games make for fewer of them
_SHARE_WITHOUT_GOAL = 0.25  # a mean score settles much sooner than a rate
_TASKS_PER_JOB = 8
_GAMES_WORTH_SENDING = 16


def margin(passes: int, games: int) -> float:
    """How far a pass rate's interval reaches on its longer side."""
    if not games:
        return 1.0
    rate = estimate_rate(passes, games)
    return max(abs(end - rate.value) for end in rate.ci95 or ())


@dataclass(frozen=True)
class Plan:
    """When to stop. It counts games and moves, never time, so a rating can be repeated."""

    precision: float = DEFAULT_PRECISION
    games: int | None = None
    """Exactly this many, whatever the precision."""
    first_seed: int = 0

    @property
    def most_games(self) -> int:
        """Enough for a rate of one half, which is the slowest to settle."""
        return self.games or math.ceil((Z95 / 2 / self.precision) ** 2)

    def is_met(self, test: Playtest) -> bool:
        if self.share_done(test) >= 1:
            return True
        if self.games or not test.level.goal:
            return False
        passes, games = test.fell_at.cumsum(), len(test.games)
        widest_first = passes[np.abs(2 * passes - games).argsort()]  # or nearly, which is enough for speed
        return all(margin(int(count), games) <= self.precision for count in widest_first)

    def share_done(self, test: Playtest) -> float:
        """Of the most that it could take."""
        if self.games:
            return len(test.games) / self.games
        most = self.most_games * (1 if test.level.goal else _SHARE_WITHOUT_GOAL)
        return max(len(test.games), test.moves / _MOVES_PER_GAME) / most


class Rating:
    def __init__(self, level: Level, plan: Plan) -> None:
        self.level, self.plan = level, plan
        self.tests = {bot: Playtest(level, bot) for bot in BOTS}
        self.lock = threading.Lock()
        """Held while `go_on` changes the tests."""
        self._unfinished = {bot: self._one_by_one(test) for bot, test in self.tests.items()}
        self._seconds = dict.fromkeys(BOTS, 0.0)

    @property
    def progress(self) -> float:
        """From 0 to 1, by the bot that is furthest from done."""
        return min((self.plan.share_done(self.tests[bot]) for bot in list(self._unfinished)), default=1.0)

    @property
    def done(self) -> bool:
        return not self._unfinished

    def finish(self, executor: Executor, jobs: int, report: Callable[[str, int], None]) -> None:
        """Games are kept in the order of their seeds, so the number of jobs changes nothing."""
        size = _GAMES_WORTH_SENDING if on_cluster() else 1
        at_once = size * (_TASKS_PER_JOB * jobs if jobs > 1 else 1)
        for bot, test in self.tests.items():
            while not self.plan.is_met(test):
                first = self.plan.first_seed + len(test.games)
                seeds = range(first, first + min(at_once, self.plan.most_games - len(test.games)))
                shares = (seeds[start : start + size] for start in range(0, len(seeds), size))
                for result in itertools.chain.from_iterable(executor.map(test.task(), shares)):
                    if not self.plan.is_met(test):
                        test.keep(*result)
                report(bot, len(test.games))
        self._unfinished.clear()

    def go_on(self, seconds: float) -> None:
        """Play for about this long, stopping in the middle of a game if need be."""
        deadline = time.monotonic() + seconds
        with self.lock:
            while self._unfinished and (began := time.monotonic()) < deadline:
                bot = min(self._unfinished, key=self._urgency)
                if not next(self._unfinished[bot], False):
                    del self._unfinished[bot]
                self._seconds[bot] += time.monotonic() - began

    def _urgency(self, bot: str) -> tuple[bool, bool, float]:
        """A first game each, then the rates at the level's own limit, then the rest of each curve.

        Equals share the time, so that the quick bots' figures do not wait for the expert's.
        """
        test = self.tests[bot]
        passes = int(test.fell_at[: test.limit + 1].sum())
        return bool(test.games), margin(passes, len(test.games)) <= self.plan.precision, self._seconds[bot]

    def _one_by_one(self, test: Playtest) -> Iterator[bool]:
        while not self.plan.is_met(test):
            for result in test.play(self.plan.first_seed + len(test.games)):
                if result:
                    test.keep(*result)
                yield True
