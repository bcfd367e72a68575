"""The `a3c` learner's loop: set every worker going, and collect them when the slice is over.

Workers are threads. Torch and the games' kernels release the GIL, so they run on cores of their own, and
none can outlive the command. With a cluster, each has its games played and its gradients found there.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from ....engine.game import Game
from ..deep.learner import DeepLearner
from ..policy.options import PolicyTraining

if TYPE_CHECKING:
    from .worker import Worker

_FEWEST_WORKERS = 2


class A3cTraining(PolicyTraining):
    envs: int = PolicyTraining.retuned("envs", 64)
    steps: int = PolicyTraining.retuned("steps", 5)


class A3cLearner(DeepLearner):
    """Its readings are `ppo`'s `entropy` and `loss`, and `staleness`: others' updates during one lesson."""

    name = "a3c"
    summary = "Workers play apart and train one network, never waiting (asynchronous advantage actor-critic)"
    options_type = A3cTraining
    options: A3cTraining
    not_for_clusters = None

    def __init__(self, game: Game, options: A3cTraining, jobs: int) -> None:
        super().__init__(game, options, max(jobs, _FEWEST_WORKERS))

    def start(self, first_seed: int) -> None:
        from ..deep.trainee import Trainee  # torch is slow to import
        from .worker import Worker

        self._enrol(shared := Trainee(self.name, self._adapter, self.options, first_seed, threads=1))
        self.workers = [
            Worker(shared, self._new_practice(first_seed), first_seed + n) for n in range(self.jobs)
        ]
        self.workers[0].warm_up(self.options, self.jobs)

    def _learn_until(self, deadline: float) -> None:
        halt = threading.Event()
        with ThreadPoolExecutor(len(self.workers), "a3c") as threads:
            try:
                shifts = [threads.submit(self._work, worker, deadline, halt) for worker in self.workers]
                for shift in shifts:
                    shift.result()
            finally:
                halt.set()  # on Ctrl-C too

    def _work(self, worker: "Worker", deadline: float, halt: threading.Event) -> None:
        try:
            while True:
                others_before = self._updates() - worker.updates
                loss = worker.take_lesson(self.options)
                if loss:
                    staleness = self._updates() - worker.updates - others_before
                    self._take_readings(loss.largest_value, **loss.readings, staleness=staleness)
                if halt.is_set() or time.monotonic() >= deadline:
                    return
        finally:
            halt.set()  # one worker's error stops them all

    def _updates(self) -> int:
        return sum(worker.updates for worker in self.workers)
