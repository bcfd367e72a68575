"""The agents that learn as they play, from each arm's record. None of them reads the odds."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np
from pydantic import Field

from ...engine.bandit.game import Bandit
from ...engine.game import State
from ...engine.specs import Options
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision, Term
from . import ratings
from .ratings import Reckoning

PAY_PER_PULL = "pay per pull"


class Gambler(CompiledAgent):
    rule: ClassVar[int]
    terms: ClassVar[tuple[str, ...]]
    """What it calls its estimate, and its bonus if it has one."""
    game: Bandit

    def new_brain(self) -> Reckoning:
        setting = float(next(iter(self.options.model_dump().values()), 0))
        return Reckoning(self.rule, setting, np.zeros((self.game.arms, 2)), np.zeros(1))

    @abstractmethod
    def reason(self, brain: Reckoning, seen: State) -> str: ...

    def explain(
        self, brain: Reckoning, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        for candidate in candidates:
            candidate.visits = int(seen["pulls"][candidate.action])
            candidate.terms = list(map(Term, self.terms, brain.parts[candidate.action].tolist()))
        return Decision(action, candidates, PAY_PER_PULL, self.reason(brain, seen))


class EpsilonOptions(Options):
    exploration: float = Field(0.1, ge=0, le=1, description="ε: the share of pulls drawn by lot")


class EpsilonGreedy(Gambler):
    name = "epsilon-greedy"
    summary = "Pulls the best arm so far, and now and then any arm (ε-greedy)"
    how = (
        "Before each pull it rolls a die. Mostly it takes the arm with the best average, counting an untried "
        "one as 0; otherwise it draws lots. It never stops exploring, so its regret grows in a straight line."
    )
    options_type = EpsilonOptions
    rule, terms = ratings.EPSILON_GREEDY, ("average so far",)

    def reason(self, brain: Reckoning, seen: State) -> str:
        return (
            f"It rolled {brain.roll[0]:.3f}, not below ε = {brain.setting:g}, so it takes the best average."
        )

    def explain(
        self, brain: Reckoning, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        if brain.roll[0] >= brain.setting:
            return super().explain(brain, seen, player, action, candidates)
        note = f"It rolled {brain.roll[0]:.3f}, below ε = {brain.setting:g}, so it draws an arm by lot."
        return Decision(action, candidates, "no preference", note)


class OptimisticOptions(Options):
    hope: float = Field(3, ge=0.01, le=1000, description="The wins that it credits each arm with at first")


class Optimistic(Gambler):
    name = "optimistic"
    summary = "Trusts every arm until it disappoints (optimistic starts)"
    how = (
        "It credits each arm with a few wins that never happened, and always takes the best average. Real "
        "pulls wear that hope away. A good arm that starts badly may never get another chance."
    )
    options_type = OptimisticOptions
    rule, terms = ratings.OPTIMISTIC, ("average so far", "hope left")

    def reason(self, brain: Reckoning, seen: State) -> str:
        return (
            f"It adds imagined wins to each arm's record, {brain.setting:g} each, and takes the best average."
        )


class UcbOptions(Options):
    boldness: float = Field(0.7, ge=0, le=10, description="c in the bonus c × √(ln pulls / this arm's pulls)")


class Ucb(Gambler):
    name = "ucb"
    summary = "Pulls the arm that might be best (upper confidence bounds)"
    how = (
        "It tries each arm once. Then it adds to each average a bonus, which shrinks when that arm is pulled "
        "and creeps up while it is not, and takes the highest sum."
    )
    options_type = UcbOptions
    rule, terms = ratings.UCB, ("average so far", "bonus for doubt")

    def reason(self, brain: Reckoning, seen: State) -> str:
        return f"Each bonus is the arm's prize × {brain.setting:g} × √(ln {seen['moves']} / its pulls)."

    def explain(
        self, brain: Reckoning, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        if seen["pulls"][action]:
            return super().explain(brain, seen, player, action, candidates)
        return Decision(
            action, candidates, "1 if untried", "An untried arm has no upper bound, so it goes first."
        )


class Thompson(Gambler):
    name = "thompson"
    summary = "Guesses each arm's odds, and plays as if the guess were true (Thompson sampling)"
    how = (
        "It holds a belief about each arm's odds, which is flat at first and narrows with every pull. It "
        "draws one guess from each belief and takes the best, so an arm's chance of being pulled is its "
        "chance of being the best."
    )
    rule, terms = ratings.THOMPSON, ("expected", "luck of the draw")

    def reason(self, brain: Reckoning, seen: State) -> str:
        return "It drew one guess from its belief about each arm, and takes the highest."


class FarsightedOptions(Options):
    curiosity: float = Field(0.8, ge=0, le=10, description="How much it pays to settle a doubt")


class Farsighted(Gambler):
    name = "champion"
    summary = "Explores only while there is time to profit by it (a Bayesian upper bound)"
    how = (
        "It adds to each arm's expected pay a bonus, which is larger the wider its belief about that arm and "
        "the more pulls are left. On the last pull there is no bonus."
    )
    options_type = FarsightedOptions
    rule, terms = ratings.FARSIGHTED, ("expected", "for finding out")

    def reason(self, brain: Reckoning, seen: State) -> str:
        later = self.game.options.pulls - int(seen["moves"]) - 1
        return f"Finding out is worth less as the end nears. Pulls left after this one: {later:,}."
