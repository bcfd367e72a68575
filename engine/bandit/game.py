"""Bandits as a Game."""

from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from ..errors import InputError
from ..game import Game, Json, Observation, State
from ..jit import Array, new_record
from ..rules import CHANCE
from ..specs import Options
from . import rules
from .picture import draw_machines
from .text import read_position, write_position

MOST_PULLS = 10_000

_DOUBLE_PRIZES, _DOUBLE_ODDS = (1, 2), (100, 75)
_OUTCOMES = ("pays nothing", "pays its prize")


class BanditOptions(Options):
    machines: Literal["double", "random"] = Field(
        "double", description="A sure 1 beside a likely 2, or arms that pay 1 at odds drawn for each game"
    )
    odds: Literal["known", "hidden"] = Field(
        "known",
        description="Whether the player is told each arm's chance of paying",
        json_schema_extra={"default_when": {"machines": {"random": "hidden"}}},
    )
    arms: int = Field(
        2,
        ge=2,
        le=rules.MOST_ARMS,
        description="How many random machines there are",
        json_schema_extra={"default_when": {"machines": {"random": 5}}},
    )
    pulls: int = Field(100, ge=1, le=MOST_PULLS, description="How long a game lasts")

    @model_validator(mode="after")
    def _check_machines(self) -> Self:
        if self.machines == "double" and self.arms != len(_DOUBLE_PRIZES):
            raise InputError(f"the double bandit has two arms; for {self.arms}, add machines=random")
        if self.machines == "random" and self.odds == "known":
            raise InputError("random machines always hide their odds; odds=known is for machines=double")
        return self


class Bandit(Game):
    name = "bandit"
    title = "Bandits"
    blurb = "Slot machines with hidden odds. Stay with the best so far, or pay to find a better?"
    roles = ("pulls",)
    options_type = BanditOptions
    contests = ()
    step_limit = MOST_PULLS
    players = 1
    options: BanditOptions

    def __init__(self, options: BanditOptions) -> None:
        super().__init__(options)
        self.arms = arms = options.arms
        self.observation = Observation((arms, 4), np.int64, rules.UNKNOWN, max(options.pulls, rules.CERTAIN))
        self.blank, self.tables = new_record(rules.STATE), new_record(rules.TABLES)
        tables, is_double = self.tables, options.machines == "double"
        tables["arms"], tables["length"], tables["hidden"] = arms, options.pulls, options.odds == "hidden"
        tables["prizes"][:arms] = _DOUBLE_PRIZES if is_double else 1
        tables["odds"][:arms] = _DOUBLE_ODDS if is_double else rules.UNKNOWN

    def regrets(self, state: State) -> Array:
        """By arm: how much less than the best arm a pull of it pays on average. It reads the true odds."""
        worths = (self.tables["prizes"] * state["odds"])[: self.arms]
        regrets: Array = (worths.max() - worths) / rules.CERTAIN
        return regrets

    def action_count(self, player: int) -> int:
        return len(_OUTCOMES) if player == CHANCE else self.arms

    def label(self, player: int, action: int) -> str:
        return _OUTCOMES[action] if player == CHANCE else f"arm {action + 1}"

    def to_text(self, state: State) -> str:
        return write_position(self.tables, state)

    def read_text(self, text: str, state: State) -> None:
        read_position(self.tables, text, state)

    def view(self, state: State) -> Json:
        arms = [
            {"prize": prize, "odds": None if odds == rules.UNKNOWN else odds, "pulls": pulls, "wins": wins}
            for prize, odds, pulls, wins in self.observe(state, rules.PLAYER).tolist()
        ]
        return {"arms": arms, "over": self.is_over(state)}

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        return {"arm": action, "paid": int(after["scores"][0] - before["scores"][0])}

    def picture(self, state: State) -> Array:
        return draw_machines(state["pulls"][: self.arms], state["wins"][: self.arms])

    def won(self, state: State) -> bool:
        """There is only a score."""
        return False

    def ending(self, state: State) -> str:
        return "No pulls left"


GAME = Bandit
