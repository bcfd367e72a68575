"""The Crawler for Q-learning."""

from pydantic import Field

from ...engine.crawler.game import Crawler
from ...engine.game import State
from ..decision import Overlay
from ..learn.tabular import TabularLearner, TabularTraining
from ..learn.tabular_agent import TabularAgent
from .senses import PoseSenses


class CrawlerTraining(TabularTraining):
    """Nothing here is luck, so an update has no noise to average away, and its rate need not fall."""

    rate: float = TabularTraining.retuned("rate", 0.8)
    rate_decay: float = TabularTraining.retuned("rate_decay", 0)
    discount: float | None = Field(None, ge=0, le=0.999, description="γ, if not the game's")  # type: ignore[assignment]
    exploration: float = TabularTraining.retuned("exploration", 0.5)


class CrawlerQLearner(TabularLearner):
    summary = "Learns to walk by trial and error, told only how far each move took it (Q-learning)"
    options_type = CrawlerTraining
    live = "rate", "exploration", "discount"
    options: CrawlerTraining
    game: Crawler

    def new_senses(self) -> PoseSenses:
        return PoseSenses()

    @property
    def discount(self) -> float:
        return self.game.options.discount if self.options.discount is None else self.options.discount


class CrawlerQAgent(TabularAgent):
    summary = "Walks as it taught itself to, knowing nothing of its own build (Q-learning)"
    how = (
        "It flailed about, and after each move nudged that move's value towards the distance gained plus the "
        "best value of the pose that it reached. Now it takes the move of highest value from each pose."
    )
    game: Crawler

    def senses_for(self, keying: str) -> PoseSenses:
        return PoseSenses()

    def describe(self, seen: State, player: int) -> tuple[str, list[Overlay]]:
        return f"It looked up {self.game.pose_name(seen['pose'])}.", []
