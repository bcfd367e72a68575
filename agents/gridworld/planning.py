"""Gridworld for the planners."""

from ...engine.errors import InputError
from ...engine.gridworld.game import Gridworld
from ..plan.agent import PlannerAgent
from ..plan.endings import UnboundedError, opening
from ..plan.model import Model, build_model
from .senses import senses_of


def model_of(game: Gridworld) -> Model:
    """With a state for every cell that is not a wall. Refuses settings that have no finite answer."""
    model = build_model(game, senses_of(game), game.every_state(), game.options.discount)
    try:
        opening(model.mdp)
    except UnboundedError as error:
        cell = game.cell_name(int(model.states[error.state]["cell"]))
        trouble = (
            "can avoid every exit and earn the living reward for ever; make that reward 0 or less"
            if error.gains
            else "can never reach an exit, and loses the living reward for ever; give it a way out"
        )
        raise InputError(
            f"there is no finite answer: with no discount, a robot at {cell} {trouble}, "
            "or set the discount below 1"
        ) from None
    return model


class GridPlanner(PlannerAgent):
    game: Gridworld

    def new_model(self) -> Model:
        return model_of(self.game)

    def outcome_name(self, target: int) -> str:
        return self.game.cell_name(int(self.model.states[target]["cell"]))
