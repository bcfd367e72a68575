"""Gridworld for Q-learning and SARSA."""

from typing import Literal

from pydantic import Field

from ...engine.game import State
from ...engine.gridworld.game import Gridworld
from ..decision import Overlay
from ..learn.tabular import TabularLearner, TabularTraining
from ..learn.tabular_agent import TabularAgent, TabularOptions
from ..weights_file import weights_option
from .senses import CellSenses, senses_of


class GridTraining(TabularTraining):
    discount: float | None = Field(None, ge=0, le=1, description="γ, if not the game's")  # type: ignore[assignment]


class SarsaTraining(GridTraining):
    rule: Literal["sarsa"] = Field("sarsa", description="A move is valued by the one made next")


class GridQLearner(TabularLearner):
    summary = "Learns by trial and error what each move is worth, if the best moves follow (Q-learning)"
    options_type = GridTraining
    options: GridTraining
    game: Gridworld

    def new_senses(self) -> CellSenses:
        return senses_of(self.game)

    @property
    def discount(self) -> float:
        return self.game.options.discount if self.options.discount is None else self.options.discount


class GridSarsaLearner(GridQLearner):
    name = "sarsa"
    summary = "Learns by trial and error what each move is worth, its own exploring included (SARSA)"
    options_type = SarsaTraining


class GridQAgent(TabularAgent):
    summary = "Knows one grid from trial and error, without being told the odds (Q-learning)"
    how = (
        "It wandered the textbook grid, and after each move nudged that move's value towards the reward plus "
        "the best value where it landed. On any other grid it plays at random until you train it there."
    )
    game: Gridworld

    def senses_for(self, keying: str) -> CellSenses:
        return senses_of(self.game)

    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        return f"It looked up {self.game.cell_name(int(seen['cell']))} of this grid.", []


class SarsaOptions(TabularOptions):
    weights: str = weights_option("sarsa")


class GridSarsaAgent(GridQAgent):
    name = "sarsa"
    summary = "Knows one grid from trial and error, and allows for its own slips of choice (SARSA)"
    how = (
        "It learned as Q-learning does, but valued each move by the move that it really made next, so it "
        "keeps away from places where exploring is costly. It knows only the grid that it was trained on."
    )
    options_type = SarsaOptions
