"""All that a deep learner needs to know of a game. The defaults suit any game; a subclass can do better."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ....engine.game import Game, Observation
from ....engine.jit import Array
from ....engine.rules import LEARNER
from ...decision import Overlay, Plane
from .options import PERCEPTRON, Blueprint

if TYPE_CHECKING:
    from .network import Network

BRIGHTEST = 255
"""Planes travel as bytes. The network reads this one as 1."""

_MOST_CODES = 32


class Sight(NamedTuple):
    """A batch of observations as the network meets them."""

    planes: Array
    """Bytes: batch × planes × rows × columns."""
    actions: Array
    """The game's action behind each of the network's outputs: batch × outputs."""

    def allowed(self, legal: Array) -> Array:
        """Masks over the game's actions, as masks over the outputs."""
        return np.take_along_axis(legal, self.actions, axis=1)


class Adapter:
    """Shows a plane for each code in the observation, or one of shades where there are many codes."""

    symmetries = 1
    """How many ways `see` can turn or flip a position without changing what its moves are worth."""
    designs: tuple[str, ...] = (PERCEPTRON,)
    """The kinds of network that it can build."""
    can_stall = False
    """Whether a legal move can leave the position as it was, so that a favourite would be played for ever."""
    frames = 1
    """Above 1, `see` takes a stack of this many of a game's latest observations, oldest first."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.outputs = game.action_count(LEARNER)
        seen = self.observation
        has_codes = np.issubdtype(seen.dtype, np.integer) and seen.high - seen.low <= _MOST_CODES
        self._codes = np.arange(seen.low + 1, seen.high + 1, dtype=seen.dtype) if has_codes else None
        self.plane_names = ["observation"] if self._codes is None else [f"code {c}" for c in self._codes]
        self.plane_shape = (math.prod(seen.shape[:-1]), seen.shape[-1])

    @property
    def observation(self) -> Observation:
        """What a learner gets from one position."""
        return self.game.observation

    def see(self, observations: Array, symmetries: Array) -> Sight:
        """Each observation under its own symmetry, of which 0 leaves it as it is."""
        grids, seen = observations.reshape(-1, 1, *self.plane_shape), self.observation
        if self._codes is None:
            planes = np.rint((grids - float(seen.low)) * (BRIGHTEST / (seen.high - seen.low))).astype(
                np.uint8
            )
        else:
            planes = (grids == self._codes[:, None, None]) * np.uint8(BRIGHTEST)
        return Sight(planes, np.broadcast_to(np.arange(self.outputs), (len(grids), self.outputs)))

    def see_plainly(self, observations: Array) -> Sight:
        return self.see(observations, np.zeros(len(observations), np.int64))

    def rewards(self, points: Array, states: Array, options: Any) -> Array:
        """What it learns from, after a step of each game."""
        return squashed(points)

    def network(self, blueprint: Blueprint) -> "Network":
        from .network import Perceptron

        inputs = len(self.plane_names) * math.prod(self.plane_shape)
        return Perceptron(inputs, blueprint.units, blueprint.layers, self.outputs)

    def pictures(self, planes: Array) -> list[Plane]:
        """One position's planes, for the inspector."""
        shades = (planes / BRIGHTEST).round(3).tolist()  # three places keep every byte apart
        return [Plane(name, rows) for name, rows in zip(self.plane_names, shades, strict=True)]

    def overlays(self, observation: Array) -> list[Overlay]:
        return []


def squashed(points: Array) -> Array:
    """A logarithm brings any game's points near 1."""
    rewards: Array = np.sign(points) * np.log2(1 + np.abs(points))
    return rewards
