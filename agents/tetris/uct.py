"""UCT with budgets that suit Tetris, where listing a modern piece's placements is slow."""

from ..search.uct import UctAgent, UctOptions


class TetrisUctOptions(UctOptions):
    simulations: int = UctOptions.retuned("simulations", 200, visitor_maximum=500)
    horizon: int = UctOptions.retuned("horizon", 4, visitor_maximum=10)


class TetrisUct(UctAgent):
    options_type = TetrisUctOptions
