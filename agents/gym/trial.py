"""Many games of one agent on a Gymnasium env, with the same results on any number of jobs."""

import contextlib
import functools
import itertools
import time
from collections import deque
from collections.abc import Callable

import numpy as np

from ...engine.errors import InputError, unknown
from ...engine.jit import Array
from ...engine.specs import split_spec
from ..agent import Agent
from ..evaluation import Episode
from ..learn.pixels.agent import PixelDqn
from ..learn.pixels.frames import STACKED, stack_of
from ..search.simple import RandomAgent
from ..workers import on_cluster, workers
from .game import Console, GymGame

_AGENTS: dict[str, type[Agent]] = {agent.name: agent for agent in (RandomAgent, PixelDqn)}


class GymTrial:
    """It answers as a `Trial` does. An env does not say who won, so `won` is None."""

    opponent = None

    def __init__(
        self, game: str, agent: str, opponent: str | None = None, max_moves: int | None = None
    ) -> None:
        if opponent is not None:
            raise InputError("a Gymnasium env takes no opponent")
        if on_cluster():
            raise InputError("a Gymnasium env is played on this machine alone; leave out --ray")
        name, settings = split_spec(agent)
        if name not in _AGENTS:
            raise unknown("agent for a Gymnasium env", name, _AGENTS)
        self._specs = game, agent, None, max_moves
        self.game = GymGame(game)
        self.max_moves = self.game.move_limit if max_moves is None else max_moves
        self.agent = _AGENTS[name](self.game.as_game(), _AGENTS[name].options_type.parse(name, settings))

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt_trial, self._specs

    def play(
        self, seeds: range, jobs: int = 1, report: Callable[[int, int], None] = lambda games, moves: None
    ) -> list[Episode]:
        episodes: list[Episode] = []
        jobs, moves, waiting = min(jobs, len(seeds)), 0, iter(seeds)
        with workers(jobs, processes=True) as executor:
            while some := list(itertools.islice(waiting, jobs)):  # a few at a time, to report as it goes
                for episode in executor.map(self._play_one, some):
                    episodes.append(episode)
                    report(len(episodes), moves := moves + episode.moves)
        return episodes

    def _play_one(self, seed: int) -> Episode:
        """On a console of its own, so that nothing carries over from another game."""
        dice = np.random.default_rng(seed).spawn(1)[0]  # the env's own dice start from the seed itself
        score, moves, seconds, terminated, truncated = 0.0, 0, 0.0, False, False
        with contextlib.closing(Console(self.game)) as console:
            frames = deque([console.begin(seed)], maxlen=STACKED)
            while not (terminated or truncated) and moves < self.max_moves:
                started = time.perf_counter()
                button = self._choose(stack_of(frames), dice)
                seconds += time.perf_counter() - started
                frame, points, terminated, truncated = console.press(button)
                frames.append(frame)
                score, moves = score + points, moves + 1
        return Episode(seed, score, moves, None, not terminated, {}, seconds, {})

    def _choose(self, stack: Array, dice: np.random.Generator) -> int:
        if isinstance(self.agent, PixelDqn):
            return self.agent.press(stack, dice)
        return int(dice.integers(self.game.action_count(0)))


@functools.cache
def _rebuilt_trial(game: str, agent: str, opponent: None, max_moves: int | None) -> GymTrial:
    return GymTrial(game, agent, opponent, max_moves)
