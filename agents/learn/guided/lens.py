"""What guided search needs to know of a game. The defaults suit any game; a subclass can do better.

A search looks at thousands of positions, so the looking is compiled: a lens makes `eyes`, a NamedTuple for
which `look` and `reward` are filled in.
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ....engine import rules
from ....engine.errors import InputError
from ....engine.game import Game, State
from ....engine.jit import Array, Record, implements, inline, kernel
from ...decision import Plane
from ..deep.adapter import BRIGHTEST, Adapter
from ..deep.options import Blueprint

if TYPE_CHECKING:
    from ..deep.network import Network

FORESIGHT = "foresight"
"""A network keeps 1 / (1 − γ) under this name, since a search must discount as its network learned to."""


def look(
    eyes: Any, state: Record, tables: Record, player: int, symmetry: int, inputs: Array, actions: Array
) -> None:
    """Write the network's inputs over zeros, and the action behind each of its outputs."""
    raise NotImplementedError


def reward(eyes: Any, state: Record, points: float) -> float:
    """Of the turn that led to this state and gained the mover so many points on any rival."""
    raise NotImplementedError


@inline
def lead(state: Record, player: int, players: int) -> float:
    return float(state.scores[player] - (state.scores[1 - player] if players == 2 else 0))


@inline
def look_afresh(
    eyes: Any, state: Record, tables: Record, player: int, symmetry: int, inputs: Array, actions: Array
) -> None:
    for place in range(len(inputs)):
        inputs[place] = 0
    look(eyes, state, tables, player, symmetry, inputs, actions)


@kernel
def _look_at_each(
    eyes: Any, states: Array, tables: Record, players: Array, symmetries: Array, inputs: Array, actions: Array
) -> None:
    for row in range(len(states)):
        look_afresh(eyes, states[row], tables, players[row], symmetries[row], inputs[row], actions[row])


class _PlainEyes(NamedTuple):
    observation: Array
    low: float
    high: float
    has_codes: bool


@implements(look, _PlainEyes)
def _look(
    eyes: _PlainEyes, state: Record, tables: Record, player: int, symmetry: int, inputs: Array, actions: Array
) -> None:
    rules.observe(state, tables, player, eyes.observation)
    size = eyes.observation.size
    for place in range(size):
        above = eyes.observation.flat[place] - eyes.low
        if not eyes.has_codes:
            inputs[place] = round(above * BRIGHTEST / (eyes.high - eyes.low))
        elif above > 0:
            inputs[(int(above) - 1) * size + place] = BRIGHTEST
    inputs[-1] = BRIGHTEST * player
    for output in range(len(actions)):
        actions[output] = output


@implements(reward, _PlainEyes)
def _reward(eyes: _PlainEyes, state: Record, points: float) -> float:
    return math.copysign(math.log2(1 + abs(points)), points)


class Lens(Adapter):
    """The network's inputs are the planes, and after them some single numbers, the gauges."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if len({game.action_count(player) for player in range(game.players)}) > 1:
            raise InputError(
                f"guided plays both sides with one network, and in {game.spec} their moves differ"
            )
        self.gauges = 1  # which player it is

    @property
    def inputs(self) -> int:
        return len(self.plane_names) * math.prod(self.plane_shape) + self.gauges

    def new_eyes(self) -> Any:
        seen = self.game.observation
        has_codes = self._codes is not None
        return _PlainEyes(np.zeros(seen.shape, seen.dtype), float(seen.low), float(seen.high), has_codes)

    def look_at(self, states: Array, players: Array, symmetries: Array) -> tuple[Array, Array]:
        """A row of inputs for each state, and one of the actions behind the outputs."""
        inputs = np.empty((len(states), self.inputs), np.uint8)
        actions = np.empty((len(states), self.outputs), np.int64)
        _look_at_each(self.new_eyes(), states, self.game.tables, players, symmetries, inputs, actions)
        return inputs, actions

    def look_at_one(self, state: State, player: int) -> Array:
        inputs: Array = self.look_at(np.array([state]), np.array([player]), np.zeros(1, np.int64))[0][0]
        return inputs

    def network(self, blueprint: Blueprint) -> "Network":
        import torch

        from ..deep.network import Perceptron

        network = Perceptron(self.inputs, blueprint.units, blueprint.layers, self.outputs)
        network.register_buffer(FORESIGHT, torch.ones(()))
        return network

    def pictures(self, planes: Array) -> list[Plane]:
        return super().pictures(planes[: -self.gauges].reshape(-1, *self.plane_shape))
