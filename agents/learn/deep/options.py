"""The settings that every deep learner has."""

import copy
from typing import Any, Literal, NamedTuple

from pydantic import Field

from ....engine.specs import Options

MOST_UNITS, MOST_LAYERS = 2048, 8
PERCEPTRON = "perceptron"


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

    @classmethod
    def retuned(cls, name: str, default: object, **default_when: dict[str, object]) -> Any:
        """One of these options with another default, for a subclass."""
        field: Any = copy.copy(cls.model_fields[name])
        field.default = default
        if default_when:
            field.json_schema_extra = {**(field.json_schema_extra or {}), "default_when": default_when}
        return field
