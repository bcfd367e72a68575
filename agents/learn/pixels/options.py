"""The settings of `pixel-dqn`: those of `dqn`, with one set of defaults for every game."""

from ..deep.options import Blueprint
from ..dqn.options import DqnTraining

DESIGN = "atari"


class PixelTraining(DqnTraining):
    rate: float = DqnTraining.retuned("rate", 0.0005)
    envs: int = DqnTraining.retuned("envs", 32)
    units: int = DqnTraining.retuned("units", 256)
    layers: int = DqnTraining.retuned("layers", 1)
    least_exploration: float = DqnTraining.retuned("least_exploration", 0.01)
    batch: int = DqnTraining.retuned("batch", 64)
    memory: int = DqnTraining.retuned("memory", 100_000)

    @property
    def blueprint(self) -> Blueprint:
        return Blueprint(self.units, self.layers, DESIGN)
