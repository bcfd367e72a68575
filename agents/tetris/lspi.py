"""The `lspi` learner: least-squares policy iteration on the lines that a placement leads to."""

from collections import deque

import numpy as np
from pydantic import Field

from ...engine.game import Game
from ...engine.jit import Array
from ...engine.registry import make_game
from ...engine.specs import Options, join_spec
from ...engine.tetris.board import CEILING
from ...engine.tetris.rules import DROPS
from ..learn.least_squares import solve
from .crew import Plan, Task
from .lspi_tasks import Batch, Evaluating, Gathering, new_batch
from .training import WeightsLearner, features_option, pieces_option, splitting_option, start_option

_RIDGE = 1e-7


class LspiTraining(Options):
    features: str = features_option("broad")
    start: str = start_option("dellacherie")
    discount: float = Field(0.96, ge=0, le=0.999, description="γ: what a line is worth one piece later")
    batches: int = Field(10, ge=1, le=200, description="New samples in each iteration, in batches of 2,000")
    reuse: int = Field(3, ge=1, le=20, description="How many iterations a sample serves for")
    explore: int = Field(2, ge=1, le=DROPS, description="A sample is one of this many best placements")
    mess: int = Field(
        0, ge=0, le=100, description="Pieces dropped at random before a batch, to learn digging"
    )
    stacks: int = Field(
        0, ge=0, le=500, description="In place of `mess`, a batch starts from this many stacks, low to high"
    )
    games: int = Field(100, ge=1, le=10_000, description="Trial games of each policy; the best is saved")
    trial_height: int = Field(
        10, ge=4, le=CEILING, description="The most rows in a trial game: on a tall board one takes too long"
    )
    pieces: int = pieces_option()
    splitting: int = splitting_option()


class LspiLearner(WeightsLearner):
    name = "lspi"
    summary = "Solves for the weights that predict the lines to come (least-squares policy iteration)"
    options_type = LspiTraining
    options: LspiTraining
    live = "discount", "explore"
    collapse = "its equations have no solution; lower the option discount, or choose fewer features"

    def __init__(self, game: Game, options: LspiTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self._policy, self._best = self.first_weights.copy(), self.first_weights.copy()
        self._best_score = np.zeros(1)
        self._iterations = 0
        height = min(options.trial_height, int(game.blank["height"]))
        self._trial_game = make_game(join_spec(game.name, game.options.model_dump() | {"height": height}))

    @property
    def weights(self) -> Array:
        return self._best

    def readings(self) -> dict[str, float]:
        """`iteration` counts from this command's start."""
        return {"iteration": self._iterations}

    def memory(self) -> dict[str, Array]:
        return {"policy": self._policy, "best": self._best, "best_score": self._best_score}

    def rehearsal(self) -> list[Task]:
        gathering = self._gathering(seed=0)
        return [*super().rehearsal(), gathering, self._evaluating(new_batch(len(self.features)))]

    def plan(self) -> Plan[None]:
        options = self.options
        samples: deque[Batch] = deque(maxlen=options.batches * options.reuse)
        if not self._best_score[0]:
            yield from self._try_policy()  # for the curve alone: what is saved must be LSPI's own
        while True:
            gathered = yield [self._gathering(seed) for seed in self.new_seeds(options.batches).tolist()]
            samples.extend(task.batch for task in gathered)

            evaluated = yield [self._evaluating(batch) for batch in samples]
            system = np.mean([task.system for task in evaluated], axis=0)
            self._policy[:] = solve(system, _RIDGE)[:-1]  # the constant sways no choice
            self._iterations += 1

            # Policy iteration with features need not settle, so keep the best policy so far.
            score = yield from self._try_policy()
            if score > self._best_score[0]:
                self._best[:], self._best_score[0] = self._policy, score

    def _gathering(self, seed: int) -> Gathering:
        options = self.options
        return Gathering(self.game, self._policy, seed, options.mess, options.explore, options.stacks)

    def _evaluating(self, batch: Batch) -> Evaluating:
        return Evaluating(self.game, self._policy, batch, self.options.discount)

    def _try_policy(self) -> Plan[float]:
        (score,) = yield from self.try_out(self._trial_game, self._policy[None], self.options.games)
        return float(score)
