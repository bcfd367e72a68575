"""Snake's strongest player: a board-filler, which hands races and duels to the agents built for them."""

import functools
from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.grid import STEPS
from ...engine.jit import Array, Record, implements
from ...engine.snake.board import NONE, heading
from ...engine.snake.game import Snake
from ...engine.specs import Options
from ..agent import Agent
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay
from ..learn.guided.options import GuidedOptions
from .duelist import Duelist
from .filling import planner
from .filling.escape import TIER, Pathfinder, new_pathfinder, weigh_safe_paths
from .filling.footprints import walls_differ, way_round
from .filling.lanes import Roads, lay_maze_roads, lay_open_roads
from .filling.planner import Planner, new_planner, plan_routes, weigh_lanes
from .guided import SnakeGuided
from .racer import Racer
from .safe_path import describe_plans, explain_safe_path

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
        "In a maze it lays the lanes along a tour of the floor. With no tour, it searches for a safe path."
    )
    options_type = ChampionOptions
    revision = 2
    game: Snake

    @functools.cached_property
    def _roads(self) -> Roads:
        game, roads = self.game, lay_open_roads(self.game.width, self.game.height)
        if self._why_never_lanes():
            return roads._replace(layouts=roads.layouts[:0])
        rows = game.options.mazes()[0]
        if len(roads.layouts) and "#" not in "".join(rows):
            return roads
        return lay_maze_roads(rows, _starting_cells(game, rows))

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        if game.players == 2:
            return GuidedChampion if game.observation.shape == _PRACTISED_DUEL else DuelChampion
        return RaceChampion if game.tables["limit_ms"] else cls

    def new_brain(self) -> _Brain:
        terms = np.zeros((4, len(planner.TERMS)))
        return _Brain(new_planner(self._roads, self.options.careful), terms, new_pathfinder(self.game.size))

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        head, survey = int(seen["head"][player]), brain.planner.survey[0].copy()
        if survey["layout"] == NONE:
            because = self._why_never_lanes() or self._why_off_lanes(seen)
            return explain_safe_path(brain.finder, head, action, candidates, because)
        lanes, note = self._roads.layouts[survey["layout"]], _note(brain.terms, action, survey)
        if survey["goal"] == NONE:  # the move needed no search, so this one is only to show the way on
            brain.planner.terms[:, planner.NO_ROUTE] = -TIER
            plan_routes(brain.planner, seen, self.game.tables)
        places, cells = self._roads.places, self._cells_by_place(seen)
        by_exit = dict(zip(lanes[places[head]]["exits"].tolist(), cells[brain.planner.routes], strict=True))
        routes = [
            cells[-1:] if terms[planner.OFF_LANE] or terms[planner.CRASHES] else by_exit[places[cell]]
            for cell, terms in zip(self.game.tables["neighbours"][head], brain.terms, strict=True)
        ]
        describe_plans(candidates, head, planner.TERMS, brain.terms, routes)
        overlays = _structure(brain.planner, lanes, cells, int(seen["length"][player]))
        return Decision(action, candidates, "moves saved", note, int(survey["steps"]), overlays=overlays)

    def _why_never_lanes(self) -> str:
        if not self.game.options.grow:
            return "a snake that never grows has no board to fill"
        return "the levels have walls" if self.game.options.levels else ""

    def _why_off_lanes(self, seen: State) -> str:
        if not len(self._roads.layouts):
            return "it found no tour of this board"
        if walls_differ(self._roads.places, seen, self.game.tables):
            return "its lanes were laid for other walls"
        if seen["length"][0] >= len(self._roads.cells):
            return "it has filled its lanes"
        return "its body does not keep to the one-way lanes"

    def _cells_by_place(self, seen: State) -> Array:
        """Of twins, the one that the snake is on or would take. NONE comes last, so it stands for itself."""
        places, cells = self._roads.places, np.append(self._roads.cells, NONE)
        for cell in (seen["bonus"], seen["fruit"], *self.game.body(seen, 0)):
            if cell != NONE:
                cells[places[cell]] = cell
        return cells


def _starting_cells(game: Snake, rows: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    """Rows and columns, tail first. One cell takes in the one behind it, or ahead, to give a direction."""
    start = game.new_state(0)
    body = [divmod(int(cell), game.width) for cell in reversed(game.body(start, 0))]
    if len(body) == 1:
        (y, x), (across, down) = body[0], STEPS[heading(start, 0)]
        is_floor = 0 <= y - down < game.height and rows[y - down][max(x - across, 0) : x - across + 1] == "."
        body = [(y - down, x - across), *body] if is_floor else [*body, (y + down, x + across)]
    return tuple(body)


def _structure(plan: Planner, lanes: Array, cells: Array, length: int) -> list[Overlay]:
    loop = cells[plan.prints.trail[: way_round(lanes, plan.prints, length)]].tolist()
    overlays = [Overlay("a way round to its tail", "path", [*loop[length - 1 :], loop[0]])]
    if cut_off := sorted(set(cells[:-1].tolist()) - set(loop)):
        overlays.append(Overlay("cut off until its tail passes", "area", cut_off))
    return overlays


def _note(terms: Array, action: int, survey: Record) -> str:
    if moves := -terms[action, planner.TO_FOOD]:
        food = "fruit" if survey["goal"] == survey["fruit"] else "bonus"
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
    simulations: int = GuidedOptions.retuned("simulations", 200)


class GuidedChampion(SnakeGuided):
    name = "champion"
    options_type = GuidedChampionOptions
