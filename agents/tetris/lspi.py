"""The `lspi` learner: least-squares policy iteration on the lines that a placement leads to."""

import functools
from collections import deque
from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Array, Record
from ...engine.registry import make_game
from ...engine.specs import Options, join_spec
from ...engine.tetris.board import CEILING, WIDTH
from ...engine.tetris.rules import DROPS
from ..learn.learner import Slice
from ..learn.least_squares import equations, solve
from .crew import Plan
from .judge import aim
from .samples import expect_next, gather
from .training import WeightsLearner, features_option, pieces_option, start_option
from .trials import try_out

_BATCH = 2000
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
    games: int = Field(100, ge=1, le=10_000, description="Trial games of each policy; the best is saved")
    trial_height: int = Field(
        10, ge=4, le=CEILING, description="The most rows in a trial game: on a tall board one takes too long"
    )
    pieces: int = pieces_option()


class _Batch(NamedTuple):
    features: Array
    """By sample. The last is the constant 1."""
    lines: Array
    afters: Array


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

    def warm_up(self, judge: Record) -> None:
        super().warm_up(judge)
        batch = self._new_batch()
        self._gather(batch, 0, judge)
        self._evaluate(batch, np.zeros(self._system_shape), judge)

    def plan(self) -> Plan[None]:
        options = self.options
        samples: deque[_Batch] = deque(maxlen=options.batches * options.reuse)
        if not self._best_score[0]:
            yield from self._try_policy()  # for the curve alone: what is saved must be LSPI's own
        while True:
            fresh = [(self._new_batch(), seed) for seed in self.new_seeds(options.batches).tolist()]
            yield [functools.partial(self._gather, batch, seed) for batch, seed in fresh]
            samples.extend(batch for batch, _ in fresh)

            systems = np.zeros((len(samples), *self._system_shape))
            yield [functools.partial(self._evaluate, *pair) for pair in zip(samples, systems, strict=True)]
            self._policy[:] = solve(systems.mean(axis=0), _RIDGE)[:-1]  # the constant sways no choice
            self._iterations += 1

            # Policy iteration with features need not settle, so keep the best policy so far.
            score = yield from self._try_policy()
            if score > self._best_score[0]:
                self._best[:], self._best_score[0] = self._policy, score

    @property
    def _system_shape(self) -> tuple[int, int]:
        return len(self.features) + 1, len(self.features) + 2

    def _new_batch(self) -> _Batch:
        features = np.ones((_BATCH, len(self.features) + 1))
        return _Batch(features, np.zeros(_BATCH), np.zeros((_BATCH, WIDTH), np.uint32))

    def _gather(self, batch: _Batch, seed: int, judge: Record) -> tuple[Slice, bool]:
        aim(judge, self._policy, self.game.blank)
        gather(judge, self._messy_start(seed), self.game.tables, self.options.explore, *batch)
        return Slice(_BATCH, 0, 0), True

    def _messy_start(self, seed: int) -> State:
        """A good policy's own games seldom show it a high stack, yet that is where they are lost."""
        state, rng = self.game.new_state(seed), np.random.default_rng(seed)
        for _ in range(self.options.mess):
            later = state.copy()
            self.game.step(later, 0, int(rng.choice(self.game.legal_actions(state, 0))))
            if self.game.is_over(later):
                break
            state = later
        return state

    def _evaluate(self, batch: _Batch, system: Array, judge: Record) -> tuple[Slice, bool]:
        aim(judge, self._policy, self.game.blank)
        expected = np.zeros_like(batch.features)
        expect_next(judge, batch.afters, expected, np.ones(expected.shape[1]), np.zeros(WIDTH, np.uint32))
        system[:] = equations(batch.features, batch.lines, expected, self.options.discount)
        return Slice(0, 0, 0), True

    def _try_policy(self) -> Plan[float]:
        seeds = self.new_seeds(1, self.options.games)
        (score,) = yield from try_out(self._trial_game, self._policy[None], seeds, self.options.pieces)
        return float(score)
