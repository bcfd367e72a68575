"""The `ppo` learner's loop: play a few moves in every game, then go over them in shuffled batches."""

import functools
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...workers import on_cluster, rehearse, workers
from ..deep.learner import DeepLearner
from .options import PpoTraining

if TYPE_CHECKING:
    from ..policy.loss import Loss

_ROUND_SECONDS = 0.5


class PpoLearner(DeepLearner):
    """Its readings: `entropy` in nats, the critic's squared error as `loss`, and the share `clipped`."""

    name = "ppo"
    summary = "Makes good moves likelier, a cautious step at a time (proximal policy optimisation)"
    options_type = PpoTraining
    options: PpoTraining
    not_for_clusters = None

    def start(self, first_seed: int) -> None:
        from ..deep.trainee import Trainee  # torch is slow to import
        from ..policy.rollout import Actor
        from .lesson import study_apart

        threads, actors = (1, self.jobs) if on_cluster() else (self.jobs, 1)
        self._enrol(trainee := Trainee(self.name, self._adapter, self.options, first_seed, threads))
        self._actors = [
            Actor(trainee.network, trainee.hardware, self._new_practice(first_seed), first_seed + n)
            for n in range(actors)
        ]
        rehearse(self.jobs, study_apart, trainee, self.options, 0, self._actors[0])

    def _learn_until(self, deadline: float) -> None:
        from .lesson import take_lesson

        while True:
            if on_cluster():
                losses = self._learn_apart(min(deadline - time.monotonic(), _ROUND_SECONDS))
            else:
                losses = take_lesson(self._trainee, self._actors[0], self.options)
            for loss in losses:
                self._take_readings(loss.largest_value, **loss.readings)
            if time.monotonic() >= deadline:
                return

    def _learn_apart(self, seconds: float) -> Iterator["Loss"]:
        """Each job takes lessons on a copy of the network, and the copies are then averaged.

        An update takes about as long as sending its gradient would, so they meet only now and then.
        """
        from .lesson import study_apart

        study = functools.partial(study_apart, self._trainee, self.options, seconds)
        with workers(self.jobs, processes=False) as executor:
            studies = list(executor.map(study, self._actors))
        self._trainee.become_mean_of([each.everything for each in studies])
        for actor, each in zip(self._actors, studies, strict=True):
            actor.catch_up(each.progress)
        return (each.loss for each in studies if each.loss)
