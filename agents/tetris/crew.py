"""The jobs that work through a learner's tasks, and can stop between any two."""

import functools
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeAlias, TypeVar

from ...engine.jit import Record
from ..learn.learner import Slice
from ..workers import on_cluster, workers

_Result = TypeVar("_Result")

Task: TypeAlias = Callable[[Record], tuple[Slice, bool]]
"""Works for some milliseconds with a job's judge. Returns what it did, and whether it has finished.

It changes nothing but itself, so it can work on another machine.
"""
Plan: TypeAlias = Generator[Sequence[Task], Any, _Result]
"""An algorithm, written top to bottom. It yields tasks, and gets them back once they have all finished."""

_Queue: TypeAlias = deque[tuple[int, Task]]
_Shift: TypeAlias = tuple[list[Slice], dict[int, Task], _Queue]
"""What a job did, the tasks that it finished by their places in the plan's list, and those left."""

_SHIFT_SECONDS = 0.2  # on a cluster, until what is left is dealt out afresh


class Crew:
    def __init__(self, plan: Plan[None], new_judge: Callable[[], Record], jobs: int) -> None:
        self._plan, self._new_judge, self._jobs = plan, new_judge, jobs
        self._waiting: _Queue = deque(enumerate(next(plan)))
        self._finished: dict[int, Task] = {}

    def work(self, seconds: float) -> Slice:
        deadline = time.monotonic() + seconds
        done: list[Slice] = []
        with workers(self._jobs, processes=False) as executor:
            while not done or time.monotonic() < deadline:
                queues, length = self._deal(deadline - time.monotonic())
                for parts, finished, left in executor.map(
                    functools.partial(_work_shift, self._new_judge, length), queues
                ):
                    done += parts
                    self._finished |= finished
                    if left is not self._waiting:
                        self._waiting += left
                if not self._waiting:
                    tasks = [self._finished.pop(place) for place in range(len(self._finished))]
                    self._waiting.extend(enumerate(self._plan.send(tasks)))
        return Slice(
            sum(part.steps for part in done),
            sum(part.games for part in done),
            sum(part.total_score for part in done),
        )

    def _deal(self, seconds: float) -> tuple[list[_Queue], float]:
        """Each job's queue, and how long it works on it. Threads share one, so that none runs dry early."""
        if not on_cluster():
            return [self._waiting] * self._jobs, seconds
        tasks, self._waiting = list(self._waiting), deque()
        queues = [deque(tasks[job :: self._jobs]) for job in range(min(self._jobs, len(tasks)))]
        return queues, min(seconds, _SHIFT_SECONDS)


def _work_shift(new_judge: Callable[[], Record], seconds: float, queue: _Queue) -> _Shift:
    judge, deadline = new_judge(), time.monotonic() + seconds
    done: list[Slice] = []
    finished = {}
    while not done or time.monotonic() < deadline:
        try:
            place, task = queue.popleft()
        except IndexError:
            break
        part, has_finished = task(judge)
        done.append(part)
        if has_finished:
            finished[place] = task
        else:
            queue.appendleft((place, task))
    return done, finished, queue
