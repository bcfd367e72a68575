"""The Crawler for the planners."""

from ...engine.crawler.game import Crawler
from ..plan.agent import PlannerAgent
from ..plan.model import Model, build_model
from .senses import PoseSenses


class CrawlerPlanner(PlannerAgent):
    summary = "Knows its own build, and works out the best move from every pose (dynamic programming)"
    game: Crawler

    def new_model(self) -> Model:
        """Its states are the poses, under the same numbers."""
        return build_model(self.game, PoseSenses(), self.game.every_state(), self.game.options.discount)

    def outcome_name(self, target: int) -> str:
        return self.game.pose_name(target)
