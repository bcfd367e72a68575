"""UCT with budgets that suit Tetris, where listing a modern piece's placements is slow."""

from pydantic import Field

from ..search.uct import UctAgent, UctOptions

_GENERIC = UctOptions.model_fields


class TetrisUctOptions(UctOptions):
    simulations: int = Field(
        200,
        ge=1,
        le=1_000_000,
        description=_GENERIC["simulations"].description,
        json_schema_extra={"visitor_maximum": 500},
    )
    horizon: int = Field(
        4,
        ge=0,
        le=10_000,
        description=_GENERIC["horizon"].description,
        json_schema_extra={"visitor_maximum": 10},
    )


class TetrisUct(UctAgent):
    options_type = TetrisUctOptions
