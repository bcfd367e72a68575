"""What any way of practising counts as it goes."""

from collections.abc import Iterable

import numpy as np

from ....engine.jit import Array
from ..learner import Slice


class Tally:
    steps = 0
    games = 0
    total_score = 0.0
    largest_reward = 1.0

    def count(self, steps: int, rewards: Array, final_scores: Array) -> None:
        """After a move in many games, some of which ended with these scores."""
        self.steps += steps
        self.games += len(final_scores)
        self.total_score += float(final_scores.sum())
        self.largest_reward = max(self.largest_reward, float(np.abs(rewards).max()))


def played_in(practices: Iterable[Tally]) -> Slice:
    """Everything so far."""
    return Slice(
        *map(sum, zip(*((each.steps, each.games, each.total_score) for each in practices), strict=True))
    )
