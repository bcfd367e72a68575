"""Pac-Man for the tabular Q-learner: a row for each whole position, which only a tiny maze can afford."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.jit import Record, implements, inline
from ...engine.pacman.board import ARCADE_GHOSTS, PACMAN, STOP
from ...engine.pacman.ghosts import is_scattering
from ...engine.rng import scramble
from ..decision import Overlay
from ..learn import tabular_senses
from ..learn.tabular import TabularLearner, TabularTraining
from ..learn.tabular_agent import TabularAgent
from .bearings import earnings


class WholePosition(NamedTuple):
    death: float = 0.0
    columns: int = STOP + 1
    states: int = 0


@inline
def _mixed(key: np.uint64, part: int) -> np.uint64:
    return scramble(key + np.uint64(part) + np.uint64(1))


@implements(tabular_senses.state_key, WholePosition)
def _state_key(senses: WholePosition, seen: Record, tables: Record, player: int) -> int:
    """A hash of the walls, the food and the actors. Scores, lives and clocks are left out."""
    key = _mixed(scramble(tables.width), 4 * seen.pacman + 2 * player + tables.arcade)
    if tables.behaviour == ARCADE_GHOSTS:  # they aim by his heading
        key = _mixed(key, 2 * seen.heading + is_scattering(seen))
    for number in range(seen.ghost_count):
        ghost = seen.ghosts[number]
        key = _mixed(key, ghost.cell << 32 | ghost.heading << 24 | ghost.progress << 16)
        key = _mixed(key, ghost.scared << 8 | ghost.away)
    for cell in range(tables.size):
        key = _mixed(key, seen.cells[cell])
    return int(np.int64(key))


@implements(tabular_senses.column_action, WholePosition)
def _column_action(senses: WholePosition, seen: Record, tables: Record, player: int, column: int) -> int:
    return column


@implements(tabular_senses.reward, WholePosition)
def _reward(senses: WholePosition, before: Record, after: Record, tables: Record) -> float:
    return earnings(before, after, senses.death)


def _setting(game: Game) -> str:
    """The spec of whatever a table is good for."""
    kept = game.options.model_dump(include={"rules", "maze", "ghosts", "sight"})
    return game.options_type(**kept).spec(game.name)


class PacmanQTraining(TabularTraining):
    death: float = Field(-500, ge=-1e6, le=1e6, description="Added to the points of a move that loses a life")


class PacmanQLearner(TabularLearner):
    summary = "Learns what each move is worth in every position of one tiny maze (Q-learning)"
    options_type = PacmanQTraining
    options: PacmanQTraining

    def __init__(self, game: Game, options: PacmanQTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        self.keying = _setting(game)

    def new_senses(self) -> WholePosition:
        return WholePosition(self.options.death)


class PacmanQAgent(TabularAgent):
    summary = "Knows one tiny maze by heart, and no other (Q-learning)"
    how = (
        "By trial and error it filled a table with the worth of each move in each position of the maze nook, "
        "under classroom rules. Move one dot and the position is new to it, so elsewhere it plays at random."
    )

    def senses_for(self, keying: str) -> WholePosition:
        self._learned_on = keying
        return WholePosition()

    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        if self._learned_on != _setting(self.game) or player != PACMAN:
            return f"It has not learned this game: its table is for {self._learned_on}.", []
        return f"It looked this exact position up among the {int(self.table.used[0]):,} that it has met.", []
