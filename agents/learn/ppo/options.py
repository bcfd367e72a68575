"""The settings of proximal policy optimisation."""

from pydantic import Field

from ..policy.options import PolicyTraining


class PpoTraining(PolicyTraining):
    clip: float = Field(0.2, gt=0, le=10, description="The share by which a move's probability may change")
    trace: float = Field(0.9, ge=0, le=1, description="λ: 1 judges a move by real rewards, 0 by the critic")
    epochs: int = Field(2, ge=1, le=32, description="Passes over each lesson's moves")
    batch: int = Field(512, ge=1, le=65_536, description="Moves in an update")
