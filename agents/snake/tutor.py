"""The racer with a steadier scale, on which a person's moves can be graded."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from ...engine.game import Game, State
from ...engine.snake.board import NONE
from ..agent import Agent
from ..decision import Candidate, Decision, Term
from .racer import WEIGHTS, Racer, RacerOptions

_CRASH = -1e7  # worse than any want of room


class TutorOptions(RacerOptions):
    detour: float = Field(40, ge=0, le=1000, description="Moves that it charges for having no safe path yet")
    cramp: float = Field(10, ge=0, le=100, description="Moves that it charges for each cell short of room")


class _Pricer(Racer):
    """Prices each move towards one goal."""

    options: TutorOptions

    def __init__(self, game: Game, options: TutorOptions, *, bonus_first: bool) -> None:
        super().__init__(game, options)
        self._bonus_first = bonus_first

    @property
    def weights(self) -> dict[str, float]:
        prices = {"no safe path": self.options.detour, "cells short of room": self.options.cramp}
        return WEIGHTS | {name: -price for name, price in prices.items()} | {"crashes": _CRASH}

    def new_brain(self) -> Any:
        brain = super().new_brain()
        brain.weights[:] = list(self.weights.values())
        return brain._replace(bonus_first=self._bonus_first)

    def explain(
        self, brain: Any, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        decision = super().explain(brain, seen, player, action, candidates)
        for candidate in candidates:
            candidate.terms = list(map(self._repriced, candidate.terms))
        return decision

    def _repriced(self, term: Term) -> Term:
        weight = self.weights[term.name]
        return replace(term, value=(term.feature or 0) * weight, weight=weight)


class Tutor(Agent):
    name = "tutor"
    summary = "Takes the shortest safe path, and fears a trap more than a detour (breadth-first search)"
    how = (
        "It searches as the racer does. The racer needs only to put its moves in order; this agent also "
        "prices them, so that losing the path to the food costs a detour and losing its room costs far more. "
        "Where there is time for both fruit and bonus, making sure of the bonus first is as good."
    )
    options_type = TutorOptions

    def __init__(self, game: Game, options: TutorOptions) -> None:
        super().__init__(game, options)
        self._nearest, self._eager = (_Pricer(game, options, bonus_first=each) for each in (False, True))

    def think(self, seen: State, player: int) -> Decision:
        decision = self._nearest.think(seen, player)
        if seen["bonus"] == NONE:
            return decision
        with_path = [each for each in self._eager.think(seen, player).candidates if each.overlays]
        if not with_path or (allowance := decision.candidates[0].value - with_path[0].value) <= 0:
            return decision
        candidates = {each.action: each for each in decision.candidates}
        for each in with_path:
            each.terms.append(Term("makes sure of the bonus", allowance))
            each.value = min(each.value + allowance, decision.candidates[0].value)
            candidates[each.action] = max(candidates[each.action], each, key=lambda plan: plan.value)
        return replace(decision, candidates=list(candidates.values()))
