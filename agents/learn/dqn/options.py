"""The settings of deep Q-learning."""

from typing import Literal

from pydantic import Field

from ....engine.specs import Options

MOST_UNITS, MOST_LAYERS = 2048, 8


class DqnTraining(Options):
    rate: float = Field(0.001, ge=0, le=1, description="The learning rate (Adam's step size)")
    exploration: float = Field(1, ge=0, le=1, description="ε: the chance of a random move, at the start")
    half_life: int = Field(20_000, ge=0, le=10**12, description="Moves until ε has halved; 0 holds it still")
    least_exploration: float = Field(0.002, ge=0, le=1, description="The floor that ε settles on")
    discount: float = Field(0.97, ge=0, le=0.9999, description="γ: what a reward is worth a move earlier")
    steps: int = Field(4, ge=1, le=32, description="n: real rewards in a target before the network's guess")
    lag: int = Field(50, ge=1, le=100_000, description="Updates that the target network trails by")
    envs: int = Field(256, ge=1, le=16_384, description="Games at once. Each moves once for every update")
    batch: int = Field(512, ge=1, le=65_536, description="Remembered moves in an update")
    memory: int = Field(250_000, ge=100, le=10_000_000, description="The latest moves that replay keeps")
    symmetries: bool = Field(True, description="Also learn from mirror images, in a game that has them")
    units: int = Field(128, ge=1, le=MOST_UNITS, description="The width of each hidden layer")
    layers: int = Field(2, ge=1, le=MOST_LAYERS, description="Hidden layers")
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="auto takes an NVIDIA GPU if it can")
