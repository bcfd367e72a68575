"""The settings that every deep learner has."""

from typing import Literal, NamedTuple

from pydantic import Field

from ....engine.errors import InputError
from ....engine.specs import Options

MOST_UNITS, MOST_LAYERS = 2048, 8
PERCEPTRON = "perceptron"

_MOST_GIB = 4


class Blueprint(NamedTuple):
    """All that an adapter needs in order to build a network."""

    units: int
    layers: int
    design: str = PERCEPTRON

    def __str__(self) -> str:
        design = "" if self.design == PERCEPTRON else f"network={self.design},"
        return f"{design}units={self.units},layers={self.layers}"


class DeepTraining(Options):
    rate: float = Field(0.001, ge=0, le=1, description="The learning rate (Adam's step size)")
    discount: float = Field(0.97, ge=0, le=0.9999, description="γ: what a reward is worth a move earlier")
    envs: int = Field(256, ge=1, le=16_384, description="Games that move at once")
    units: int = Field(128, ge=1, le=MOST_UNITS, description="The width of each hidden layer")
    layers: int = Field(2, ge=1, le=MOST_LAYERS, description="Hidden layers")
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="auto takes an NVIDIA GPU if it can")

    @property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.units, self.layers)

    def check_size(self, key: str, bytes_each: int, what: str, game: str) -> None:
        """Refuse an option that counts more things than fit in memory."""
        if getattr(self, key) > (most := _MOST_GIB * 2**30 // bytes_each):
            raise InputError(f"{what} may take {_MOST_GIB} GiB, which in {game} is {key}={most} at most")
