"""LSPI's two kinds of task: gathering a batch of samples, and turning one into equations."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...engine.game import Game, State
from ...engine.jit import Array, Record
from ...engine.tetris.board import WIDTH
from ..learn.learner import Slice
from ..learn.least_squares import equations
from .judge import aim
from .samples import expect_next, gather
from .splitting import Ensemble

_BATCH = 2000
_CLIMBERS = 6  # boards for each stack height
_CLIMBING_STRIDES = 50


class Batch(NamedTuple):
    features: Array
    """By sample. The last is the constant 1."""
    lines: Array
    afters: Array


def new_batch(features: int) -> Batch:
    return Batch(np.ones((_BATCH, features + 1)), np.zeros(_BATCH), np.zeros((_BATCH, WIDTH), np.uint32))


@dataclass
class Gathering:
    game: Game
    policy: Array
    seed: int
    mess: int
    explore: int
    stacks: int
    batch: Batch = field(init=False)

    def __call__(self, judge: Record) -> tuple[Slice, bool]:
        aim(judge, self.policy, self.game.blank)
        self.batch = new_batch(len(self.policy))
        state = self._messy_start()
        starts = self._climb(judge) if self.stacks else [state["columns"]]
        parts = (np.array_split(array, len(starts)) for array in self.batch)
        for start, *part in zip(starts, *parts, strict=True):
            state["columns"] = start
            gather(judge, state, self.game.tables, self.explore, *part)
        return Slice(_BATCH, 0, 0), True

    def _climb(self, judge: Record) -> Array:
        """Boards from the policy's own play, spread evenly from its lowest stacks to its rarest high ones."""
        ensemble = Ensemble(self.game, self.seed, _CLIMBERS)
        for _ in range(_CLIMBING_STRIDES):
            ensemble.stride(judge)
        places = np.linspace(len(ensemble.boards) - 1, 0, self.stacks).astype(int)
        return ensemble.boards.take(places, axis=0)

    def _messy_start(self) -> State:
        """A good policy's own games seldom show it a high stack, yet that is where they are lost."""
        state, rng = self.game.new_state(self.seed), np.random.default_rng(self.seed)
        for _ in range(self.mess):
            later = state.copy()
            self.game.step(later, 0, int(rng.choice(self.game.legal_actions(state, 0))))
            if self.game.is_over(later):
                break
            state = later
        return state


@dataclass
class Evaluating:
    game: Game
    policy: Array
    batch: Batch
    discount: float
    system: Array = field(init=False)

    def __call__(self, judge: Record) -> tuple[Slice, bool]:
        aim(judge, self.policy, self.game.blank)
        features, lines, afters = self.batch
        expected = np.zeros_like(features)
        expect_next(judge, afters, expected, np.ones(expected.shape[1]), np.zeros(WIDTH, np.uint32))
        self.system = equations(features, lines, expected, self.discount)
        del self.batch  # a cluster need not send it back
        return Slice(0, 0, 0), True
