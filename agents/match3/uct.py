"""UCT with budgets that suit Match-3, where long random play is mostly noise."""

from ..search.uct import UctAgent, UctOptions


class Match3UctOptions(UctOptions):
    simulations: int = UctOptions.retuned("simulations", 2000)
    horizon: int = UctOptions.retuned("horizon", 1, visitor_maximum=20)


class Match3Uct(UctAgent):
    options_type = Match3UctOptions
