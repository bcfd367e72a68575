"""The agents that search 2048: by a hand-written heuristic, by a learned network, and the champion."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from pydantic import Field

from ...engine.g2048.game import Game2048
from ...engine.g2048.rules import SLIDER
from ...engine.game import Game, State
from ...engine.jit import Array
from ...engine.specs import Options
from ..agent import Agent
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision, Term
from ..weights_file import find_weights_file, weights_option
from .heuristic import STUCK
from .judges import heuristic_terms, network_terms, new_heuristic, new_network_judge
from .network_file import load_network
from .search import Graph, Limits, new_graph
from .search_report import Prospects, SearchReport


def _depth(default: int) -> Any:
    return Field(default, ge=1, le=12, description="Moves to look ahead; 1 is no search")


def _nodes(default: int) -> Any:
    description = "It stops deepening before it would pass this many boards"
    return Field(
        default,
        ge=100,
        le=20_000_000,
        description=description,
        json_schema_extra={"visitor_maximum": 200_000},
    )


def _cutoff(default: float) -> Any:
    return Field(default, ge=0, le=0.5, description="Boards less likely than this are not searched further")


def _margin(default: float) -> Any:
    return Field(
        default,
        ge=0,
        le=1e9,
        description="Moves that look this many points worse than the best are not searched further",
    )


def _caution(default: float) -> Any:
    return Field(default, ge=0, le=1e9, description="Points that it charges itself for getting stuck")


class _Searcher(CompiledAgent):
    unit: str

    @abstractmethod
    def judge_terms(self, graph: Graph, boards: Array, probabilities: Array) -> list[Term]: ...

    def explain(
        self, brain: Graph, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        report = SearchReport(brain, player, action, opposed=self.game.players == 2)
        unsearched = {top.action for top in report.branches([]) if player == SLIDER and not top.expandable}
        for candidate in candidates:
            candidate.terms = self._terms(report, report.prospects(candidate.action))
            if candidate.action in unsearched and len(unsearched) < len(candidates):
                candidate.caveat = "first look only: too far behind to be searched"
        unit = self.unit if player == SLIDER else f"minus the slider's {self.unit}"
        nodes = int(brain.extent[0]["afterstates"])
        return Decision(action, candidates, unit, _note(report, len(candidates)), nodes, report.branches)

    def _terms(self, report: SearchReport, prospects: Prospects) -> list[Term]:
        graph = report.graph
        factors = [("points on the way", prospects.points, graph.points_weight)]
        factors += [("chance of getting stuck", prospects.lost, graph.loss)]
        terms = [Term(name, feature * weight, feature, weight) for name, feature, weight in factors if weight]
        terms += self.judge_terms(graph, prospects.boards, prospects.probabilities)
        if report.player == SLIDER:
            return terms
        return [replace(term, value=-term.value, weight=term.weight and -term.weight) for term in terms]


def _note(report: SearchReport, candidates: int) -> str:
    extent = report.graph.extent[0]
    if candidates == 1:
        note = "It had no other move."
    elif extent["depth"] == 1 and report.player == SLIDER:
        plain = ", and one was plainly best" if report.graph.limits.depth > 1 else ""
        note = f"It judged the board after each slide{plain}."
    else:
        tiles = (
            "taking the tile that is worst for the slider"
            if report.opposed
            else "averaging over the new tiles"
        )
        note = f"It looked up to {extent['depth']} slide{'s' if extent['depth'] > 1 else ''} ahead, {tiles}."
    if extent["shrunk"]:
        note += (
            " It treated the largest tiles as smaller ones, so these values are those of that smaller board."
        )
    return note


class ExpectimaxOptions(Options):
    depth: int = _depth(3)
    nodes: int = _nodes(200_000)
    cutoff: float = _cutoff(0.0005)


class ExpectimaxAgent(_Searcher):
    name = "expectimax"
    summary = "Looks a few moves ahead for a tidy board (expectimax)"
    how = (
        "It tries every slide and every tile that could follow, a few moves deep. A hand-written formula "
        "scores the last boards: empty cells and merges are good, tiles out of order are bad."
    )
    unit = "board rating"
    options_type = ExpectimaxOptions
    options: ExpectimaxOptions

    def __init__(self, game: Game, options: ExpectimaxOptions) -> None:
        super().__init__(game, options)
        self._heuristic = new_heuristic()

    def new_brain(self) -> Graph:
        limits = Limits(self.options.depth, self.options.nodes, self.options.cutoff, margin=float("inf"))
        return new_graph(self._heuristic, points_weight=0.0, loss=STUCK, limits=limits)

    def judge_terms(self, graph: Graph, boards: Array, probabilities: Array) -> list[Term]:
        return heuristic_terms(boards, probabilities)


class NTupleOptions(Options):
    weights: str = weights_option("ntuple")
    depth: int = _depth(1)
    nodes: int = _nodes(200_000)
    cutoff: float = _cutoff(0.0)
    margin: float = _margin(1e9)
    caution: float = _caution(0)


class NTupleAgent(_Searcher):
    name = "ntuple"
    summary = "Plays on intuition learned from its own games (n-tuple network)"
    how = (
        "It taught itself what every small patch of tiles is worth. It adds up 32 patches to estimate the "
        "points still to come after each slide, and takes the most."
    )
    unit = "points to come"
    options_type = NTupleOptions
    options: NTupleOptions

    def __init__(self, game: Game, options: NTupleOptions) -> None:
        super().__init__(game, options)
        self._network, self._hash = load_network(
            find_weights_file(game.name, NTupleAgent.name, options.weights)
        )

    @property
    def content_hash(self) -> str:
        return self._hash

    def new_brain(self) -> Graph:
        options = self.options
        limits = Limits(options.depth, options.nodes, options.cutoff, options.margin)
        return new_graph(
            new_network_judge(self._network), points_weight=1.0, loss=-options.caution, limits=limits
        )

    def judge_terms(self, graph: Graph, boards: Array, probabilities: Array) -> list[Term]:
        return network_terms(graph.judge, boards, probabilities)


class ChampionOptions(NTupleOptions):
    depth: int = _depth(8)
    nodes: int = _nodes(40_000)
    cutoff: float = _cutoff(0.001)
    margin: float = _margin(20_000)


class CrowdedChampionOptions(ChampionOptions):
    """The network rates many crowded boards below zero, so getting stuck, worth zero, would look best."""

    caution: float = _caution(50_000)


class DuelChampionOptions(ChampionOptions):
    """The network learned against random tiles, so against placed ones it is trusted less than the search."""

    margin: float = _margin(1e9)
    caution: float = _caution(1e6)


class Champion(NTupleAgent):
    name = "champion"
    summary = "Learned intuition and a deep search (n-tuple network with expectimax)"
    how = (
        "It searches the likely futures of its promising slides, deepest when the board is tight, and lets "
        "its learned network judge the boards at the end."
    )
    options_type = ChampionOptions

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        if game.players == 2:
            return DuelChampion
        return CrowdedChampion if isinstance(game, Game2048) and game.options.start == "crowded" else cls


class CrowdedChampion(Champion):
    options_type = CrowdedChampionOptions


class DuelChampion(Champion):
    options_type = DuelChampionOptions
