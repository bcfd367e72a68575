"""The settings of deep Q-learning."""

from pydantic import Field

from ..deep.options import DeepTraining


class DqnTraining(DeepTraining):
    exploration: float = Field(1, ge=0, le=1, description="ε: the chance of a random move, at the start")
    half_life: int = Field(20_000, ge=0, le=10**12, description="Moves until ε has halved; 0 holds it still")
    least_exploration: float = Field(0.002, ge=0, le=1, description="The floor that ε settles on")
    steps: int = Field(4, ge=1, le=32, description="n: real rewards in a target before the network's guess")
    lag: int = Field(50, ge=1, le=100_000, description="Updates that the target network trails by")
    batch: int = Field(512, ge=1, le=65_536, description="Remembered moves in an update")
    memory: int = Field(250_000, ge=100, le=10_000_000, description="The latest moves that replay keeps")
    symmetries: bool = Field(True, description="Also learn from mirror images, in a game that has them")
