"""The settings of an actor-critic."""

from pydantic import Field

from ..deep.options import DeepTraining


class PolicyTraining(DeepTraining):
    entropy: float = Field(0.01, ge=0, le=10, description="The bonus for staying undecided, which explores")
    steps: int = Field(8, ge=1, le=256, description="Moves in each game between one lesson and the next")
    critic: float = Field(0.5, ge=0, le=100, description="The weight of the critic's error in the loss")
