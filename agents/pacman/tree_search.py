"""Minimax, alpha-beta and expectimax for Pac-Man, with the reflex agent's rating as their heuristic."""

from ...engine.game import State
from ...engine.pacman.board import PACMAN
from ...engine.rules import CHANCE
from ..decision import Term
from ..search.game_tree_agents import AlphaBeta, Expectimax, Minimax, TreeAgent, TreeOptions
from .rating import Rater, RatingOptions, new_rater, rating_terms


class PacmanTreeOptions(RatingOptions, TreeOptions):
    pass


class _InTheMaze(TreeAgent):
    options_type = PacmanTreeOptions
    options: PacmanTreeOptions

    def new_judge(self) -> Rater:
        return new_rater(self.game, self.options)

    def terms(self, judge: Rater, state: State, player: int) -> list[Term]:
        return rating_terms(judge, state, self.game.tables, player)

    def actor(self, state: State, player: int) -> str:
        if player == PACMAN:
            return "Pac-Man"
        return f"ghost {state['mover'] + 1 if player == CHANCE else 1}"


class PacmanMinimax(_InTheMaze, Minimax):
    pass


class PacmanAlphaBeta(_InTheMaze, AlphaBeta):
    pass


class PacmanExpectimax(_InTheMaze, Expectimax):
    pass
