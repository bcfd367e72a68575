"""The settings of guided search, at play and in training."""

from typing import Annotated

from pydantic import Field

from ....engine.specs import Options
from ...weights_file import weights_option
from ..deep.options import DeepTraining

_Curiosity = Annotated[
    float, Field(ge=0, le=10, description="How much it favours likely moves that it has tried little")
]


class GuidedOptions(Options):
    weights: str = weights_option("guided")
    simulations: int = Field(
        100,
        ge=0,
        le=100_000,
        description="Positions imagined for each move. 0 is the network alone",
        json_schema_extra={"visitor_maximum": 2000},
    )
    curiosity: _Curiosity = 0.5


class GuidedTraining(DeepTraining):
    discount: float = DeepTraining.retuned("discount", 0.98)
    simulations: int = Field(16, ge=2, le=2000, description="Positions imagined for each move")
    curiosity: _Curiosity = 1.0
    doubt: float = Field(
        0.25, ge=0, le=1, description="The share of its priors that noise replaces at the root"
    )
    caution: float = Field(
        0.1, ge=0.001, le=100, description="The lead in value that makes a move's prior e times as large"
    )
    critic: float = Field(1, ge=0, le=100, description="The weight of the value's error")
    trace: float = Field(
        0.8, ge=0, le=1, description="λ: 0 learns values from the search, and 1 from what then happened"
    )
    batch: int = Field(1024, ge=1, le=65_536, description="Remembered moves in an update")
    memory: int = Field(100_000, ge=100, le=10_000_000, description="The latest moves that it learns from")
