"""Threads that work through a learner's tasks, and can stop between any two."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TypeAlias, TypeVar

from ...engine.jit import Record
from ..learn.learner import Slice
from ..workers import workers

_Result = TypeVar("_Result")

Task: TypeAlias = Callable[[Record], tuple[Slice, bool]]
"""Works for some milliseconds with a thread's judge. Returns what it did, and whether it has finished."""
Plan: TypeAlias = Generator[Iterable[Task], None, _Result]
"""An algorithm, written top to bottom. It yields tasks, and goes on once they have all finished."""


class Crew:
    def __init__(self, plan: Plan[None], judges: Sequence[Record]) -> None:
        self._plan, self._judges = plan, judges
        self._waiting = deque(next(plan))

    def work(self, seconds: float) -> Slice:
        deadline = time.monotonic() + seconds
        done: list[Slice] = []
        with workers(len(self._judges), processes=False) as threads:
            while not done or time.monotonic() < deadline:
                for share in threads.map(lambda judge: self._take_tasks(judge, deadline), self._judges):
                    done += share
                if not self._waiting:
                    self._waiting.extend(next(self._plan))
        return Slice(
            sum(part.steps for part in done),
            sum(part.games for part in done),
            sum(part.total_score for part in done),
        )

    def _take_tasks(self, judge: Record, deadline: float) -> list[Slice]:
        done: list[Slice] = []
        while not done or time.monotonic() < deadline:
            try:
                task = self._waiting.popleft()
            except IndexError:
                break
            part, finished = task(judge)
            done.append(part)
            if not finished:
                self._waiting.appendleft(task)
        return done
