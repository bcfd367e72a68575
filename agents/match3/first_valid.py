"""How well an agent finds moves: how far down its ordering the first valid swap lies, and what that pays."""

from typing import cast

import numpy as np

from ...engine import rules
from ...engine.game import Game
from ...engine.match3.game import Match3
from ..agent import Agent
from ..exam import Exam


class FirstValidExam(Exam):
    """Always plays the first valid swap of the ordering, so that an agent is never stuck on one board."""

    def __init__(self, game: Game, seed: int) -> None:
        super().__init__(game, seed)
        self._lots = np.random.default_rng(seed)
        self.readings = {"rank": [], "first_valid_reward": []}

    @classmethod
    def suits(cls, game: Game) -> bool:
        return cast(Match3, game).options.swaps == "any" and game.players == 1

    def ask(self, agent: Agent) -> None:
        game, state = cast(Match3, agent.game), self.state
        values = agent.values(state, 0, self.seed)
        ordering = np.lexsort((self._lots.random(len(values)), -values))
        place = int(game.valid_swaps(state)[ordering].argmax())
        before = state["scores"][0]
        rules.step(state, game.tables, 0, ordering[place])
        self.readings["rank"].append(place + 1)
        self.readings["first_valid_reward"].append(int(state["scores"][0] - before))
