"""The strongest player of Pac-Man, in either seat."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Array, Record, implements
from ...engine.pacman.board import DIRECTIONAL_GHOSTS, NONE, PACMAN, STOP, is_in_maze
from ...engine.pacman.ghosts import steered_way
from ..agent import Agent
from ..compiled import CompiledAgent, weigh
from ..decision import Candidate, Decision, Overlay, Term
from .forecast import steering
from .haunter import FEATURES, THEIRS, Haunter, haunt, new_haunter, share_out
from .planner import Planner, describe_route, new_planner, plan, route_overlay
from .style import PlannerOptions

_EVERYTHING = 96


class ChampionOptions(PlannerOptions):
    notice: int = Field(
        _EVERYTHING, ge=0, le=_EVERYTHING, description="It overlooks ghosts more cells away than this"
    )
    chase: float = Field(
        10, ge=0, le=1000, description="As a ghost: points for being a move nearer to Pac-Man"
    )
    squeeze: float = Field(
        3, ge=0, le=1000, description="As a ghost: points for each cell that it cuts him off from"
    )
    spoil: float = Field(
        1, ge=0, le=1, description="As a ghost: its share of the points that his best route loses"
    )


class _Brain(NamedTuple):
    planner: Planner
    haunter: Haunter
    noticed: Array
    """The board without the ghosts that it overlooks."""
    notice: int


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    brain.noticed[0] = seen
    board = brain.noticed[0]
    if player != PACMAN:
        haunt(brain.haunter, brain.planner, board, tables, values)
        return
    for number in range(board.ghost_count):
        ghost, here = board.ghosts[number], board.pacman
        if is_in_maze(ghost) and (
            abs(tables.x[ghost.cell] - tables.x[here]) + abs(tables.y[ghost.cell] - tables.y[here])
            > brain.notice
        ):
            ghost.cell, ghost.heading, ghost.progress = NONE, STOP, 0
    plan(brain.planner, board, tables, legal, values)


class Champion(CompiledAgent):
    name = "champion"
    summary = "Plans routes through the maze, and keeps a way out (beam search)"
    how = (
        "For each move it plays out the most promising routes, guessing where the ghosts will go, and counts "
        "the ghosts and fruit eaten, the moves wasted and the dots left stranded. It keeps a capsule until "
        "ghosts are near. Then it follows every way that the ghosts could go, and charges the move for the "
        "chance that they cut off all its escapes. As a ghost it takes the turn that leaves Pac-Man the "
        "least room and the poorest route."
    )
    options_type = ChampionOptions

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        from .belief import BelievingChampion  # which builds on this module

        if game.tables["sight"]:
            return BelievingChampion
        is_pursued = game.tables["behaviour"] == DIRECTIONAL_GHOSTS and not game.tables["arcade"]
        return PursuedChampion if is_pursued else cls

    def new_brain(self) -> _Brain:
        options = self.options
        haunter = new_haunter(int(self.game.tables["size"]), options.chase, options.squeeze, options.spoil)
        return _Brain(
            new_planner(self.game, options), haunter, np.zeros(1, self.game.blank.dtype), options.notice
        )

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        overlays = []
        if player == PACMAN:
            for candidate in candidates:
                describe_route(brain.planner, seen, candidate)
            note = f"It planned up to {self.options.depth} moves ahead. Later points count for less."
        else:
            note = self._describe_wishes(brain, seen, candidates)
            share_out(brain.haunter, brain.noticed[0], self.game.tables, NONE)
            theirs = np.flatnonzero(brain.haunter.owners == THEIRS).tolist()
            overlays.append(Overlay("ghosts get here first", "area", theirs))
        rounds = int(brain.planner.style[0]["rounds"])
        return Decision(action, candidates, "points", note, rounds, overlays=overlays)

    def _describe_wishes(self, brain: _Brain, seen: State, candidates: list[Candidate]) -> str:
        tables, haunter = self.game.tables, brain.haunter
        has_choice = steering(seen, tables)[1].bit_count() > 1
        for candidate in candidates:
            parts = zip(
                FEATURES, haunter.features[candidate.action].tolist(), haunter.weights.tolist(), strict=True
            )
            candidate.terms = [
                Term(name, feature * weight, feature, weight)
                for name, feature, weight in parts
                if feature * weight
            ]
            candidate.rated_after = None
            if has_choice and self.options.spoil:
                route = brain.planner.routes[steered_way(seen, tables, candidate.action)]
                candidate.overlays = [route_overlay("Pac-Man's best route", seen, route)]
        return (
            "It weighed each way out of this junction."
            if has_choice
            else "The ghost has no turn to choose here."
        )


class PursuedChampionOptions(ChampionOptions):
    """Ghosts that are as fast as he is close their traps from far off."""

    expects_pursuit = True

    foresight: int = ChampionOptions.retuned("foresight", 20)


class PursuedChampion(Champion):
    options_type = PursuedChampionOptions
    revision = 2
