"""The agent for the duel: it searches both snakes' moves, and rates a board by territory."""

from typing import Any

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.snake.board import MOST_CELLS
from ...engine.specs import Options
from ..agent import Agent
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision
from .maximin import DEEPEST, Habits, Search, new_search
from .maximin_report import MaximinReport
from .racer import Racer
from .reach import new_reach
from .territory import FEATURES, Judge


def _weight(default: float, description: str) -> Any:
    return Field(default, ge=-200, le=200, description=description)


class DuelistOptions(Options):
    nodes: int = Field(
        6000,
        ge=9,
        le=10_000_000,
        description="The most boards that it looks at for one move",
        json_schema_extra={"visitor_maximum": 20_000},
    )
    depth: int = Field(DEEPEST, ge=1, le=DEEPEST, description="The most moves that it looks ahead")
    wary: bool = Field(True, description="Whether it expects the worst reply, or the rival to go straight on")
    bold: bool = Field(True, description="Whether it will meet a shorter snake head to head")
    nimble: int = Field(
        MOST_CELLS, ge=2, le=MOST_CELLS, description="Up to this length, it can turn on two moves running"
    )
    sight: int = Field(80, ge=1, le=80, description="How many moves away it sees territory and fruit")
    foresight: int = Field(15, ge=0, le=100, description="Moves before a ring closes that it gives it up")
    territory: float = _weight(1, "Worth of a cell that it can reach before its rival")
    cramp: float = _weight(-25, "Worth of each cell by which its territory is smaller than itself")
    length: float = _weight(60, "Worth of being a cell longer")
    claim: float = _weight(8, "Worth of getting to the fruit a move sooner, if it can be first")
    approach: float = _weight(0, "Worth of being a cell nearer to the fruit, whoever is first")
    hunger: float = _weight(-2, "Worth of each move by which its health may fall short of the next meal")
    centre: float = _weight(2, "Worth of being a ring further from the edge")
    turn: float = _weight(0, "Worth of turning on this move")


class Duelist(CompiledAgent):
    name = "duelist"
    summary = "Fights for territory, and expects the worst reply (maximin search over simultaneous moves)"
    how = (
        "Both snakes move at once, so it pairs each of its moves with each of its rival's, several moves "
        "deep, and takes the move whose worst case is best. It rates a board by the cells that each snake "
        "can reach first (a Voronoi diagram), and by length, fruit, health and the closing walls."
    )
    options_type = DuelistOptions

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        return cls if game.players == 2 else _LoneDuelist

    def new_brain(self) -> Search:
        options = self.options
        weights = np.array([getattr(options, name) for name in FEATURES], np.float64)
        judge = Judge(
            new_reach(), np.zeros_like(weights), weights, options.sight, options.foresight, options.bold
        )
        habits = Habits(options.wary, options.nimble, options.turn)
        return new_search(judge, self.game, options.depth, options.nodes, habits)

    def explain(
        self, brain: Search, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        nodes, report = int(brain.progress[0]["nodes"]), MaximinReport(self.game, brain, seen, player, action)
        for candidate in candidates:
            report.describe(candidate)
        moves = "one move" if report.depth == 1 else f"{report.depth} moves"
        rival = (
            "the worst reply each time" if self.options.wary else "its rival to go straight on while it can"
        )
        note = f"It looked {moves} ahead, and expected {rival}."
        return Decision(action, candidates, "board rating", note, nodes, report.tree, report.territories())


class _LoneDuelist(Racer):
    name = "duelist"
    summary = "With no rival to fight, it plays as the racer does (breadth-first search)"
