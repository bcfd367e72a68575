"""The `ppo` learner's loop: play a few moves in every game, then go over them in shuffled batches."""

import time

from ..deep.learner import DeepLearner
from .options import PpoTraining


class PpoLearner(DeepLearner):
    """Its readings: `entropy` in nats, the critic's squared error as `loss`, and the share `clipped`."""

    name = "ppo"
    summary = "Makes good moves likelier, a cautious step at a time (proximal policy optimisation)"
    options_type = PpoTraining
    options: PpoTraining

    def start(self, first_seed: int) -> None:
        from ..deep.trainee import Trainee  # torch is slow to import
        from ..policy.rollout import Actor

        self._enrol(trainee := Trainee(self.name, self._adapter, self.options, first_seed, self.jobs))
        self._actor = Actor(trainee.network, trainee.hardware, self._new_practice(first_seed), first_seed)

    def _learn_until(self, deadline: float) -> None:
        from .lesson import take_lesson

        while True:
            for loss in take_lesson(self._trainee, self._actor, self.options):
                self._take_readings(loss.largest_value, **loss.readings)
            if time.monotonic() >= deadline:
                return
