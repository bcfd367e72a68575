"""How every env is timed, ours and the peers'. The peers' Pythons import this, so it needs only NumPy.

A first, untimed run chooses uniformly random legal actions and records them. Each timed repeat replays them
from the same seed, so choosing is not timed, but restarting lost games is.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .sheet import SEED

REPEATS = 5
USUAL_BATCH = 1024


class Trial(NamedTuple):
    observation_bytes: int
    moves: int
    start: Callable[[], Any]
    replay: Callable[[Any], object]
    """Timed. It is given what `start` returned."""

    def rates(self) -> list[float]:
        """Moves a second in each repeat."""
        rates = []
        for _ in range(1 + REPEATS):
            start = self.start()
            began = time.perf_counter()
            self.replay(start)
            rates.append(self.moves / (time.perf_counter() - began))
        return rates[1:]  # the first only warms up


def random_legal(masks: Any, dice: np.random.Generator) -> Any:
    """An action for each row, and 0 where none is legal."""
    rows, actions = np.divmod(np.flatnonzero(masks != 0), masks.shape[1])
    counts = np.bincount(rows, minlength=len(masks))
    picks = counts.cumsum() - counts + (dice.random(len(masks)) * counts).astype(int)
    return np.where(counts, np.append(actions, 0)[picks], 0)


def masked_choice(info: dict[str, Any], dice: np.random.Generator) -> Any:
    return random_legal(info["action_mask"][None], dice)[0]


def single_trial(env: Any, steps: int, choose: Callable[..., Any] = masked_choice) -> Trial:
    dice, (observation, info), script = np.random.default_rng(SEED), env.reset(seed=SEED), []
    for _ in range(steps):
        script.append(choose(info, dice))
        _, _, terminated, truncated, info = env.step(script[-1])
        if terminated or truncated:
            _, info = env.reset()

    def replay(_: object) -> None:
        for action in script:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    parts = observation.values() if isinstance(observation, dict) else [observation]
    return Trial(sum(np.asarray(part).nbytes for part in parts), steps, lambda: env.reset(seed=SEED), replay)
