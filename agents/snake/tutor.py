"""The racer with a steadier scale, on which a person's moves can be graded."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from ...engine.game import State
from ..decision import Candidate, Decision, Term
from .racer import WEIGHTS, Racer, RacerOptions

_CRASH = -1e7  # worse than any want of room


class TutorOptions(RacerOptions):
    detour: float = Field(40, ge=0, le=1000, description="Moves that it charges for having no safe path yet")
    cramp: float = Field(10, ge=0, le=100, description="Moves that it charges for each cell short of room")


class Tutor(Racer):
    name = "tutor"
    summary = "Takes the shortest safe path, and fears a trap more than a detour (breadth-first search)"
    how = (
        "It searches as the racer does. The racer needs only to put its moves in order; this agent also "
        "prices them, so that losing the path to the food costs a detour and losing its room costs far more."
    )
    options_type = TutorOptions
    options: TutorOptions

    @property
    def weights(self) -> dict[str, float]:
        prices = {"no safe path": self.options.detour, "cells short of room": self.options.cramp}
        return WEIGHTS | {name: -price for name, price in prices.items()} | {"crashes": _CRASH}

    def new_brain(self) -> Any:
        brain = super().new_brain()
        brain.weights[:] = list(self.weights.values())
        return brain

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
