"""UCT with budgets that suit Match-3, where long random play is mostly noise."""

from typing import Annotated

from pydantic import Field

from ..search.uct import UctAgent, UctOptions

_GENERIC = UctOptions.model_fields


class Match3UctOptions(UctOptions):
    simulations: Annotated[int, _GENERIC["simulations"]] = 2000
    horizon: int = Field(
        1,
        ge=0,
        le=10_000,
        description=_GENERIC["horizon"].description,
        json_schema_extra={"visitor_maximum": 20},
    )


class Match3Uct(UctAgent):
    options_type = Match3UctOptions
