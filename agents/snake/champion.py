"""Snake's strongest player: a board-filler, which hands races and duels to the agents built for them."""

from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements
from ...engine.snake.board import NONE
from ...engine.snake.game import Snake
from ...engine.specs import Options
from ..agent import Agent
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay
from ..learn.guided.options import GuidedOptions
from .duelist import Duelist
from .filling import planner
from .filling.escape import TIER, Pathfinder, new_pathfinder, weigh_safe_paths
from .filling.footprints import way_round
from .filling.lanes import lay_lanes
from .filling.planner import Planner, new_planner, plan_routes, weigh_lanes
from .guided import SnakeGuided
from .racer import Racer
from .safe_path import describe_plans, explain_safe_path, why_no_tour

_PRACTISED_DUEL = 11, 11


class ChampionOptions(Options):
    careful: bool = Field(
        False, description="Never cut cells off from its tail: slower, but no run of fruit can trap it"
    )


class _Brain(NamedTuple):
    planner: Planner
    terms: Array  # [direction, term]
    finder: Pathfinder


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    if not weigh_lanes(brain.planner, seen, tables, brain.terms, values):
        weigh_safe_paths(brain.finder, seen, tables, player, legal, values)


class Champion(CompiledAgent):
    name = "champion"
    summary = "Keeps to one-way lanes and packs its body tightly (beam search on a cell tree)"
    how = (
        "It drives on one-way lanes that always lead back to its tail. It compares routes to the fruit by "
        "their length, by how tightly they pack its body, and by how far off the next fruit is likely to be. "
        "Where there are no lanes, as in a maze or on an odd board, it searches for a safe path instead."
    )
    options_type = ChampionOptions
    game: Snake

    def __init__(self, game: Snake, options: ChampionOptions) -> None:
        super().__init__(game, options)
        layouts = lay_lanes(game.width, game.height)
        self._layouts = layouts[:0] if self._why_never_lanes() else layouts

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        if game.players == 2:
            return GuidedChampion if game.observation.shape == _PRACTISED_DUEL else DuelChampion
        return RaceChampion if game.tables["limit_ms"] else cls

    def new_brain(self) -> _Brain:
        terms = np.zeros((4, len(planner.TERMS)))
        return _Brain(new_planner(self._layouts, self.options.careful), terms, new_pathfinder(self.game.size))

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        head, survey = int(seen["head"][player]), brain.planner.survey[0].copy()
        if survey["layout"] == NONE:
            because = self._why_never_lanes() or why_no_tour(self.game, seen)
            because = because or "its body does not keep to the one-way lanes"
            return explain_safe_path(brain.finder, head, action, candidates, because)
        lanes, note = self._layouts[survey["layout"]], _note(brain.terms, action, survey["goal"], seen)
        if survey["goal"] == NONE:  # the move needed no search, so this one is only to show the way on
            brain.planner.terms[:, planner.NO_ROUTE] = -TIER
            plan_routes(brain.planner, seen, self.game.tables)
        by_exit = dict(zip(lanes[head]["exits"].tolist(), brain.planner.routes, strict=True))
        routes = [by_exit.get(cell, np.array([NONE])) for cell in self.game.tables["neighbours"][head]]
        describe_plans(candidates, head, planner.TERMS, brain.terms, routes)
        overlays = self._structure(brain.planner, lanes, int(seen["length"][player]))
        return Decision(action, candidates, "moves saved", note, int(survey["steps"]), overlays=overlays)

    def _why_never_lanes(self) -> str:
        if not self.game.options.grow:
            return "a snake that never grows has no board to fill"
        return "the levels have walls" if self.game.options.levels else ""

    def _structure(self, plan: Planner, lanes: Array, length: int) -> list[Overlay]:
        loop = plan.prints.trail[: way_round(lanes, plan.prints, length)].tolist()
        overlays = [Overlay("a way round to its tail", "path", [*loop[length - 1 :], loop[0]])]
        if cut_off := sorted(set(range(self.game.size)) - set(loop)):
            overlays.append(Overlay("cut off until its tail passes", "area", cut_off))
        return overlays


def _note(terms: Array, action: int, goal: int, seen: State) -> str:
    if moves := -terms[action, planner.TO_FOOD]:
        food = "bonus" if goal == seen["bonus"] else "fruit"
        return f"Its best route along the lanes reaches the {food} on move {moves:.0f}."
    if terms[action, planner.RISKY]:
        return "Too many cells are cut off, so it ignores the fruit and cuts off no more."
    if terms[action, planner.NO_ROUTE]:
        return "It found no safe route to the fruit yet, so it takes the exit that cuts nothing off."
    if terms[:, planner.RISKY].any():
        return "The other exit would cut off too many cells."
    return "Its lane has only one free exit here."


class RaceChampion(Racer):
    name = "champion"


class DuelChampion(Duelist):
    name = "champion"


class GuidedChampionOptions(GuidedOptions):
    simulations: Annotated[int, GuidedOptions.model_fields["simulations"]] = 200


class GuidedChampion(SnakeGuided):
    name = "champion"
    options_type = GuidedChampionOptions
