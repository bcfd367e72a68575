"""Weights that were learned here: their file, and the agents that play them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.specs import Options
from ..weights_file import (
    WEIGHTS_FILE,
    content_hash,
    find_weights_file,
    read_tensors,
    weights_option,
    write_tensors,
)
from .features import FEATURES
from .linear import WEIGHT_LIMIT, LinearAgent, with_feature_weights

_KIND = "tetris feature weights"


def save_weights(folder: Path, weights: Mapping[str, float]) -> None:
    """Only their ratios matter, so weights that are too large for an agent's options are scaled down."""
    scale = WEIGHT_LIMIT / max(WEIGHT_LIMIT, *map(abs, weights.values()))
    scaled = {
        name: np.clip([weight * scale], -WEIGHT_LIMIT, WEIGHT_LIMIT) for name, weight in weights.items()
    }
    write_tensors(folder / WEIGHTS_FILE, _KIND, scaled)


def load_weights(path: Path) -> dict[str, float]:
    tensors = read_tensors(path, _KIND)
    for name, weight in tensors.items():
        if name not in FEATURES or weight.shape != (1,) or not abs(weight[0]) <= WEIGHT_LIMIT:
            raise InputError(f"{path} is damaged: {name!r} is not a feature with one weight in range")
    return {name: float(tensors[name][0]) for name in FEATURES if name in tensors}


class LearnedAgent(LinearAgent):
    learner: str

    def __init__(self, game: Game, options: Any) -> None:
        path = find_weights_file(game.name, self.learner, options.weights)
        self._learned, self._hash = load_weights(path), content_hash(path)
        super().__init__(game, options)

    @property
    def content_hash(self) -> str:
        return self._hash

    def own_weights(self) -> Mapping[str, float]:
        return self._learned


class LspiOptions(Options):
    weights: str = weights_option("lspi")


class LspiAgent(LearnedAgent):
    name = learner = "lspi"
    summary = "Plays on weights that it solved for from its own games (least-squares policy iteration)"
    how = (
        "It watched itself play, solved for the weights that best predict how each placement turns out, "
        "played by those, and repeated. It takes the placement with the best prediction."
    )
    options_type = with_feature_weights(LspiOptions)


class CemOptions(Options):
    weights: str = weights_option("cem")


class CemAgent(LearnedAgent):
    name = learner = "cem"
    summary = "Plays on weights bred over many generations (cross-entropy method)"
    how = (
        "Hundreds of random sets of weights each played a few games. The next sets were drawn near the best "
        "of them, again and again. It rates each placement by the weights that this settled on."
    )
    options_type = with_feature_weights(CemOptions)
