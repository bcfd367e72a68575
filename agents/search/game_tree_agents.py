"""The three agents of the game-tree search. They play any game by its score; a game may add a heuristic."""

from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.jit import Record, implements
from ...engine.rules import CHANCE
from ...engine.specs import Options
from ..compiled import CompiledAgent, most_actions
from ..decision import Candidate, Decision, Term
from .game_tree import NODE, Search, evaluate, prepare, search_from
from .game_tree_report import Retraced, bound_of

_LEVELS_PER_ROUND = 16  # a line that outgrows the stack is rated where it stands
_COUNTING_BUDGETS = 10  # plain minimax is followed this many times as far as the agent may search


class _ScoreKeeper(NamedTuple):
    """The judge of a game that has no heuristic."""

    is_blind: bool = True


@implements(prepare, _ScoreKeeper)
def _prepare_nothing(judge: _ScoreKeeper, seen: Record, tables: Record) -> None:
    pass


@implements(evaluate, _ScoreKeeper)
def _read_score(judge: _ScoreKeeper, state: Record, tables: Record, player: int) -> float:
    return float(state.scores[player])


class TreeOptions(Options):
    depth: int = Field(
        2,
        ge=1,
        le=30,
        description="Rounds that it looks ahead: each is a move of its own and everybody's replies",
        json_schema_extra={"visitor_maximum": 8},
    )
    eval: Literal["heuristic", "score"] = Field(
        "heuristic",
        description="How it rates the positions where it stops: by rules of thumb, or by the score",
    )
    nodes: int = Field(
        500_000,
        ge=1,
        le=100_000_000,
        description="The most positions in one search. If it needs more, it looks less far and says so",
        json_schema_extra={"visitor_maximum": 500_000},
    )


class TreeAgent(CompiledAgent):
    options_type: ClassVar[type[Options]] = TreeOptions
    options: TreeOptions
    prunes: ClassVar[bool] = False
    averages: ClassVar[bool] = False

    def new_judge(self) -> Any:
        """Override this with a NamedTuple that implements `prepare` and `evaluate`."""
        return _ScoreKeeper()

    def terms(self, judge: Any, state: State, player: int) -> list[Term]:
        """What the judge's value for a position is made of."""
        return []

    def actor(self, state: State, player: int) -> str | None:
        """A name for whoever is to move."""
        return None

    def new_brain(self) -> Search:
        options, actions = self.options, max(most_actions(self.game), self.game.action_count(CHANCE))
        levels = options.depth * _LEVELS_PER_ROUND + 1
        return Search(
            self.new_judge(),
            options.eval == "score",
            self.prunes,
            self.averages,
            options.depth,
            options.nodes,
            np.zeros(levels, NODE),
            np.zeros(levels, self.game.blank.dtype),
            np.zeros((levels, actions), np.bool_),
            np.zeros((levels, actions)),
            np.zeros(actions, NODE),
        )

    def explain(
        self, brain: Search, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        tree = Retraced(self.game, brain, action, self.actor)
        depth, unit = int(tree.root.node["rounds"]), "score" if brain.by_score else "rating"
        unit = f"expected {unit}" if self.averages else f"{unit} at worst"
        decision = Decision(action, candidates, unit, self._note(depth), int(tree.root.node["nodes"]), tree)
        for candidate in candidates:
            if bound_of(tree.root.children[candidate.action]):
                candidate.caveat = "At most this: it stopped searching once the move was sure to be worse."
            if not brain.by_score:
                self._add_terms(brain.judge, seen, player, decision, candidate)
        if self.prunes:
            plain = brain._replace(prunes=False, by_score=True)  # ratings change no count
            budget = _COUNTING_BUDGETS * brain.budget
            if search_from(plain, seen, self.game.tables, player, depth, budget):
                decision.unpruned_nodes = int(plain.stack[0]["nodes"])
            else:
                decision.note += f" Plain minimax would examine more than {budget:,} positions."
        return decision

    def _note(self, depth: int) -> str:
        others = "weighed luck by its odds" if self.averages else "expected the worst reply every time"
        note = f"It looked {depth} round{'s' * (depth > 1)} ahead, and {others}."
        if depth < self.options.depth:
            note += (
                f" Depth {self.options.depth} needs more than its {self.options.nodes:,} positions (nodes)."
            )
        return note

    def _add_terms(self, judge: Any, state: State, player: int, decision: Decision, to: Candidate) -> None:
        """Unless it is an average, a value is that of the position at the end of its line."""
        line = decision.line(to.action, limit=self.options.depth * _LEVELS_PER_ROUND)
        if all(step.probability in (None, 1) for step in line):
            for step in line:
                state = self.game.after(state, step.player, step.action)
            to.terms = self.terms(judge, state, player)
            to.rated_after = len(line) if line == decision.line(to.action) else None


class Minimax(TreeAgent):
    name = "minimax"
    summary = "Looks a few moves ahead, and expects the worst (minimax)"
    how = (
        "It tries every move and every reply for a few rounds, as if luck and the other side were one "
        "perfect enemy, and takes the move whose worst outcome is best. If it can be trapped, it believes "
        "that it will be."
    )


class AlphaBeta(TreeAgent):
    name = "alphabeta"
    summary = "Finds minimax's move with less work (alpha-beta pruning)"
    how = (
        "It searches as minimax does, but once a reply shows that a move is worse than one that it already "
        "has, it skips the other replies. The choice is the same; a rejected move may get only a bound."
    )
    prunes = True


class Expectimax(TreeAgent):
    name = "expectimax"
    summary = "Looks a few moves ahead, and plays the odds (expectimax)"
    how = (
        "It tries every move and every turn of luck for a few rounds, weighs each by its true odds, and "
        "takes the move that is best on average. Of another player it still expects the worst."
    )
    averages = True
