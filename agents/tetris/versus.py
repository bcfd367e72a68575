"""The champion of the modern rules, which plays to send garbage."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Record
from ...engine.rules import CHANCE
from ...engine.specs import Options
from ...engine.tetris.movement import PLACEMENTS
from ...engine.tetris.pieces import PIECES
from ..agent import Agent
from ..decision import Branch, Candidate, Decision, Term
from .judge import LOSS, new_judge
from .linear import WEIGHT_LIMIT, LinearAgent, with_feature_weights
from .lookahead import LookaheadChampion
from .terms import placement_terms
from .versus_search import DEEPEST, DROP, PLAN, Planner

_Line = list[tuple[int, int]]

# Found by the cross-entropy method, for garbage sent while taking garbage, then rounded.
_WEIGHTS = {
    "landing_height": -0.9,
    "row_transitions": -0.8,
    "column_transitions": -2.0,
    "holes": -7.3,
    "rows_with_holes": -2.8,
    "hole_depth": -0.6,
    "deep_wells": -1.7,
    "bumpiness": -0.5,
    "cliffs": -1.0,
    "diversity": 0.7,
    "side_heights": -0.15,
    "middle_crowding": -2.5,
}


def _weight(default: float, description: str) -> Any:
    return Field(default, ge=-WEIGHT_LIMIT, le=WEIGHT_LIMIT, description=description)


class VersusOptions(Options):
    previews: int = Field(DEEPEST, ge=0, le=DEEPEST, description="Modern: how many more pieces it plans for")
    beam: int = Field(1, ge=1, le=64, description="Modern: how many ways on it keeps for each placement")
    garbage: float = _weight(10.0, "Modern: each line of garbage sent or cancelled")
    wasted_lines: float = _weight(-6.0, "Modern: each line cleared without a tetris or a spin")
    perfect_clears: bool = Field(True, description="Modern: whether it counts on emptying the board later")


class Champion(LinearAgent):
    name = "champion"
    summary = "Plans with hold and the previews, and builds for tetrises (rollouts)"
    how = (
        "After each possible placement it plays on through the pieces that it can see, and takes the plan "
        "that sends the most garbage and leaves the best board. Under the simple rules, which show no "
        "previews, it averages over the next piece instead."
    )
    options_type = with_feature_weights(VersusOptions)

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        return cls if game.blank["modern"] else LookaheadChampion

    def own_weights(self) -> dict[str, float]:
        return _WEIGHTS

    def new_brain(self) -> Any:
        blank, options = self.game.blank, self.options
        boards, beam = (np.zeros((2, options.beam), kind) for kind in (blank.dtype, PLAN))
        scratch = boards, beam, np.zeros(options.beam, DROP), np.zeros(PLACEMENTS, PLAN)
        judge = new_judge(self.weights, blank)
        aims = options.garbage, options.wasted_lines, options.perfect_clears
        return Planner(judge, options.previews, *aims, *scratch)

    def explain(
        self, brain: Any, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        lines = {}
        for candidate in candidates:
            plan = brain.plans[candidate.action]
            lines[candidate.action], before_last = self._line(seen, plan)
            measured: list[Term] = []
            if before_last is not None:
                last = int(plan["actions"][plan["length"] - 1])
                measured = placement_terms(brain.judge, before_last, self.game.tables, [last])[0]
            candidate.terms = self._terms(plan, {term.option: term.cells for term in measured})
            candidate.rated_after = None if before_last is None else len(lines[candidate.action])
        note = "It rated the board that each placement leaves, and the garbage that it sends."
        if brain.depth:
            note = (
                f"It played on for {brain.depth} more pieces after each placement, and rated the last board."
            )
        nodes = int(brain.plans["nodes"].sum())
        values = {candidate.action: candidate.value for candidate in candidates}
        tree = functools.partial(_branches, lines, values, action)
        return Decision(action, candidates, "plan rating", note, nodes, tree if brain.depth else None)

    def _terms(self, plan: Record, cells: dict[str | None, tuple[int, ...]]) -> list[Term]:
        options = self.options
        parts = [
            ("garbage", plan["garbage"], options.garbage),
            ("wasted_lines", plan["wasted"], options.wasted_lines),
        ]
        parts += zip(self.weights, plan["measured"], self.weights.values(), strict=False)
        terms = [
            Term(
                name.replace("_", " "),
                float(amount) * weight,
                float(amount),
                weight,
                cells.get(name, ()),
                name,
            )
            for name, amount, weight in parts
        ]
        if fate := int(plan["fate"]):
            terms.append(
                Term("reaches the goal" if fate > 0 else "tops out", -fate * LOSS / int(plan["length"]))
            )
        return terms

    def _line(self, state: State, plan: Record) -> tuple[_Line, State | None]:
        """A plan's moves, with stand-ins for the draws, which it never uses; and the state before the last.

        A straight drop may be out of reach over a high stack. The line then stops there, with no state.
        """
        game, hole = self.game, PIECES + int(state["hole"])
        line: _Line = []
        for action in plan["actions"][: plan["length"]].tolist():
            state = game.after(state, *line[-1]) if line else state
            draws = []
            while odds := game.outcomes(state):
                draws.append((CHANCE, hole if hole in odds else min(odds)))
                state = game.after(state, *draws[-1])
            if not game.legal_mask(state, 0)[action]:
                return line, None
            line += [*draws, (0, action)]
        return line, state


def _branches(
    lines: dict[int, _Line], values: dict[int, float], chosen: int, path: Sequence[int]
) -> list[Branch]:
    if not path:
        return [Branch(0, a, values[a], best=a == chosen, expandable=len(lines[a]) > 1) for a in values]
    line = lines.get(path[0], [])
    if len(path) >= len(line) or [action for _, action in line[: len(path)]] != list(path):
        return []
    return [Branch(*line[len(path)], values[path[0]], best=True, expandable=len(path) + 1 < len(line))]
