"""A second game on an episode's seed, played so as to measure something that the score does not show."""

from abc import ABC, abstractmethod

from ..engine.game import Game
from .agent import Agent


class Exam(ABC):
    """It may pass between processes half done, so it holds neither the game nor the agent."""

    def __init__(self, game: Game, seed: int) -> None:
        self.seed = seed
        self.state = game.new_state(seed)
        self.readings: dict[str, list[int]] = {}
        """One of each kind for every move. Their means become the episode's extras."""

    @classmethod
    @abstractmethod
    def suits(cls, game: Game) -> bool:
        """Whether it means anything under the game's options."""

    @abstractmethod
    def ask(self, agent: Agent) -> None:
        """Play one move, and take its readings."""
