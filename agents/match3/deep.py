"""Match-3 for `dqn`, `ppo` and `a3c`: what they see, and the settings that suit it."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from ...engine.jit import Array
from ...engine.match3.board import MOST_COLOURS, SIDE, SIDEWAYS_SWAPS, SWAPS
from ...engine.match3.game import Match3
from ...engine.match3.level import COLOURS
from ...engine.match3.rules import SPECIAL_CODES
from ..learn.a3c.learner import A3cLearner, A3cTraining
from ..learn.deep.adapter import BRIGHTEST, Adapter, Sight
from ..learn.deep.options import Blueprint, DeepTraining
from ..learn.dqn.agent import DqnAgent
from ..learn.dqn.learner import DqnLearner
from ..learn.dqn.options import DqnTraining
from ..learn.policy.agent import A3cAgent, PpoAgent
from ..learn.policy.options import PolicyTraining
from ..learn.ppo.learner import PpoLearner
from ..learn.ppo.options import PpoTraining

if TYPE_CHECKING:
    from ..learn.deep.network import Network

_PLANE_CODES = np.arange(1 + MOST_COLOURS, dtype=np.uint8)[:, None]
_SIDEWAYS, _DOWNWARD = np.split(np.arange(SWAPS), [SIDEWAYS_SWAPS])
_MIRRORED = [swaps[:, ::-1].ravel() for swaps in (_SIDEWAYS.reshape(SIDE, -1), _DOWNWARD.reshape(-1, SIDE))]
_ACTIONS = np.stack([np.arange(SWAPS), np.concatenate(_MIRRORED)])  # by symmetry


class Match3Adapter(Adapter):
    """A special tile shows as its colour. A colour bomb has none, so it shows as a fixed cell."""

    symmetries = 2  # left and right; gravity rules out the rest
    designs = "likeness", "paper"

    def __init__(self, game: Match3) -> None:
        super().__init__(game)
        self.plane_names = ["fixed", *COLOURS]
        self.can_stall = game.options.swaps == "any"

    def see(self, observations: Array, symmetries: Array) -> Sight:
        colours, mirrored = observations % SPECIAL_CODES, symmetries > 0
        colours[mirrored] = colours[mirrored, :, ::-1]
        lit = colours.reshape(len(colours), 1, -1) == _PLANE_CODES
        return Sight(
            lit.view(np.uint8).reshape(len(colours), -1, SIDE, SIDE) * BRIGHTEST, _ACTIONS[symmetries]
        )

    def network(self, blueprint: Blueprint) -> "Network":
        from .networks import LikenessNetwork, PaperNetwork

        design = PaperNetwork if blueprint.design == "paper" else LikenessNetwork
        return design(blueprint.units, blueprint.layers)


class Match3Training(DeepTraining):
    network: Literal["likeness", "paper"] = Field(
        "likeness", description="likeness treats all colours and swaps alike; paper is the published one"
    )
    rate: float = DeepTraining.retuned("rate", 0.002, network={"paper": 0.001})
    discount: float = DeepTraining.retuned("discount", 0.3)
    units: int = DeepTraining.retuned("units", 32, network={"paper": 128})
    layers: int = DeepTraining.retuned("layers", 2, network={"paper": 1})

    @property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.units, self.layers, self.network)


class Match3DqnTraining(Match3Training, DqnTraining):
    discount: float = DqnTraining.retuned("discount", 0)
    steps: int = DqnTraining.retuned("steps", 1)
    half_life: int = DqnTraining.retuned("half_life", 200_000)
    least_exploration: float = DqnTraining.retuned("least_exploration", 0.4)
    envs: int = DqnTraining.retuned("envs", 512)
    batch: int = DqnTraining.retuned("batch", 1024)
    # A mirror moves a narrow level to the right, where the paper's network has other weights.
    symmetries: bool = DqnTraining.retuned("symmetries", True, network={"paper": False})


class Match3PolicyTraining(Match3Training, PolicyTraining):
    # With less, it grows so sure of a useless swap that its games stay on one board and teach it little.
    entropy: float = PolicyTraining.retuned("entropy", 0.2)
    steps: int = PolicyTraining.retuned("steps", 4)


class Match3PpoTraining(Match3PolicyTraining, PpoTraining):
    batch: int = PpoTraining.retuned("batch", 256)
    trace: float = PpoTraining.retuned("trace", 0.5)
    epochs: int = PpoTraining.retuned("epochs", 1)


class Match3A3cTraining(Match3PolicyTraining, A3cTraining):
    rate: float = A3cTraining.retuned("rate", 0.001)
    envs: int = A3cTraining.retuned("envs", 64)


class Match3DqnLearner(DqnLearner):
    options_type, adapter_type = Match3DqnTraining, Match3Adapter


class Match3PpoLearner(PpoLearner):
    options_type, adapter_type = Match3PpoTraining, Match3Adapter


class Match3A3cLearner(A3cLearner):
    options_type, adapter_type = Match3A3cTraining, Match3Adapter


class Match3Dqn(DqnAgent):
    adapter_type = Match3Adapter


class Match3Ppo(PpoAgent):
    adapter_type = Match3Adapter


class Match3A3c(A3cAgent):
    adapter_type = Match3Adapter
