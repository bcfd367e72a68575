"""The double bandit as an MDP: planned where its odds are known, and learned by the shared Q-learner."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.bandit.game import Bandit
from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.jit import Record, implements
from ..agent import Agent
from ..decision import Overlay
from ..learn import tabular_senses
from ..learn.tabular import TabularLearner, TabularTraining
from ..learn.tabular_agent import TabularAgent
from ..plan.agent import PlannerAgent
from ..plan.model import Model, build_model
from .gamblers import EpsilonGreedy, Farsighted


class PullSenses(NamedTuple):
    states: int
    """The planner has one for each number of pulls made. The learner has just one: every pull is alike."""
    columns: int = 2


@implements(tabular_senses.state_key, PullSenses)
def _state_key(senses: PullSenses, seen: Record, tables: Record, player: int) -> int:
    return int(seen.moves % senses.states)


tabular_senses.plays_for_score(PullSenses)


class Champion(PlannerAgent):
    game: Bandit

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        """A planner needs the odds."""
        return Farsighted if game.tables["hidden"] else cls

    def new_model(self) -> Model:
        game = self.game
        return build_model(game, PullSenses(game.options.pulls), np.array([game.new_state(0)]), 1.0)

    def outcome_name(self, target: int) -> str:
        return f"pull {self.model.states[target]['moves'] + 1}"


class PullTraining(TabularTraining):
    rate_decay: float = Field(1, ge=0, le=1, description="At 1, an arm's value is the average of its pay")
    discount: float = Field(
        0, ge=0, le=1, description="γ. No pull changes what the next can pay, so 0 will do"
    )


class PullLearner(TabularLearner):
    summary = "Learns by trial and error what each arm of the double bandit pays (Q-learning)"
    options_type = PullTraining
    game: Bandit

    def new_senses(self) -> PullSenses:
        if self.game.options.machines != "double":
            raise InputError("random machines have new odds in every game, so train on machines=double")
        return PullSenses(1)


class QLearnerAtPlay(EpsilonGreedy):
    name = "qlearning"
    summary = "Learns each game's new odds from nothing (Q-learning with one state, which is ε-greedy)"


class PullAgent(TabularAgent):
    summary = "Knows the double bandit from earlier games, without being told the odds (Q-learning)"
    how = "It played many games, and kept each arm's average pay. Now it pulls the better one."

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        """No table carries over to machines that are drawn afresh."""
        return cls if isinstance(game, Bandit) and game.options.machines == "double" else QLearnerAtPlay

    def senses_for(self, keying: str) -> PullSenses:
        return PullSenses(1)

    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        return "Its table has one state, with a value for each arm.", []
