"""The agent that solves its game before the first move, and then plays the best policy."""

from abc import abstractmethod
from typing import Literal

from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.specs import Options
from ..agent import Agent
from ..decision import Candidate, Decision, Term
from ..learn.tabular_senses import column_action_from_python
from ..learn.tabular_table import NO_ROW
from .mdp import q_values
from .methods import PLANNERS
from .model import Model


class PlannerOptions(Options):
    method: Literal["value", "policy", "sweeping"] = Field(
        "value", description="Value iteration, policy iteration or prioritised sweeping"
    )


class PlannerAgent(Agent):
    name = "champion"
    summary = "Knows the odds, and works out the best move everywhere (dynamic programming)"
    how = (
        "It lists every state, and repeats the Bellman equation until their values settle. Then it takes the "
        "move with the highest expected discounted reward."
    )
    options_type = PlannerOptions

    def __init__(self, game: Game, options: PlannerOptions) -> None:
        super().__init__(game, options)
        self.model = self.new_model()
        self.planner = PLANNERS[options.method](self.model.mdp)
        self.planner.solve()
        self._policy, self._best = self.planner.policy(), self.planner.best_columns()
        self._q = q_values(self.model.mdp, self.planner.values)

    @abstractmethod
    def new_model(self) -> Model: ...

    def outcome_name(self, target: int) -> str:
        """What a move leads to, given as one of the model's states."""
        return f"state {target}"

    def pick(self, seen: State, player: int) -> int:
        return self._action(seen, player, int(self._policy[self._state_of(seen)]))

    def think(self, seen: State, player: int) -> Decision:
        state, candidates = self._state_of(seen), []
        for column in range(self.model.mdp.columns):
            if terms := self._terms(state * self.model.mdp.columns + column):
                # Values that differ by less than the planner can tell are a tie.
                value = self._q[state].max() if self._best[state, column] else self._q[state, column]
                candidates.append(Candidate(self._action(seen, player, column), float(value), terms=terms))
        planner = self.planner
        note = f"{planner.title} valued {planner.mdp.end:,} states in {planner.backups:,} backups."
        return Decision(self.pick(seen, player), candidates, "expected discounted reward (Q-value)", note)

    def _state_of(self, seen: State) -> int:
        state = self.model.find(seen)
        if state == NO_ROW:
            raise InputError(f"this position cannot arise in {self.game.spec}, so the plan leaves it out")
        return state

    def _action(self, seen: State, player: int, column: int) -> int:
        return column_action_from_python(self.model.senses, seen, self.game.tables, player, column)

    def _terms(self, choice: int) -> list[Term]:
        """The reward now, and each next state's value weighted by its chance and the discount."""
        mdp, reward, chances = self.model.mdp, 0.0, dict[int, float]()
        for outcome in range(mdp.first[choice], mdp.first[choice + 1]):
            target, chance = int(mdp.targets[outcome]), float(mdp.chances[outcome])
            reward += chance * float(mdp.rewards[outcome])
            chances[target] = chances.get(target, 0.0) + chance
        terms = [Term("reward now", reward)] if chances else []
        for target, chance in chances.items():
            if target != mdp.end:
                future = chance * mdp.discount * float(self.planner.values[target])
                terms.append(Term(f"future from {self.outcome_name(target)}", future))
        return terms
