"""The `guided` learner's loop: search and move in every game, then teach the network what was found."""

import statistics
import time
from typing import ClassVar

import numpy as np

from ....engine.errors import InputError
from ....engine.game import Game
from ...compiled import most_actions
from ..deep.learner import DeepLearner
from .lens import Lens
from .lessons import Lessons
from .options import GuidedTraining
from .search import new_searches
from .self_play import SelfPlay


class GuidedLearner(DeepLearner):
    """`surprise` is the policy's cross-entropy, and `loss` the value's squared error."""

    name = "guided"
    summary = "Teaches a neural network to guess what its own search will find (network-guided tree search)"
    options_type = GuidedTraining
    options: GuidedTraining
    adapter_type: ClassVar[type[Lens]] = Lens
    _adapter: Lens
    live = "rate", "doubt"
    plays_itself = True
    not_for_clusters = (
        "each of its moves waits for one network many times, and that network changes every move"
    )

    def __init__(self, game: Game, options: GuidedTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        _check_sizes(self._adapter, options)

    def readings(self) -> dict[str, float]:
        """Against itself it wins as often as it loses, so only a game for one has `won`."""
        wins = self._games.latest_wins
        return super().readings() | (
            {"won": statistics.fmean(wins)} if wins and self.game.players == 1 else {}
        )

    def start(self, first_seed: int) -> None:
        from .pupil import Pupil  # torch is slow to import

        options = self.options
        self._pupil = Pupil(self.name, self._adapter, options, first_seed, self.jobs)
        self._enrol(self._pupil)
        self._pupil.keep_discount(options.discount)
        self._compile(first_seed)
        self._games = SelfPlay(self._adapter, options, first_seed)
        self._practices.append(self._games)
        self._lessons, self._dice = Lessons(self.game, options), np.random.default_rng(first_seed)
        # Lessons are not saved, so a resumed run gathers some first, rather than learn from openings alone.
        self._enough = max(min(self.steps, self._lessons.capacity), 1)

    def _learn_until(self, deadline: float) -> None:
        while True:
            with self._pupil.answering() as network:
                self._lessons.add(self._games.play(network, self.options.doubt), self.options)
            if len(self._lessons) >= self._enough:
                self._update()
            if time.monotonic() >= deadline:
                return

    def _update(self) -> None:
        batch = self._lessons.sample(self._dice, self.options.batch)
        symmetries = self._dice.integers(self._adapter.symmetries, size=self.options.batch)
        surprise, loss, largest_value = self._pupil.study(batch, symmetries, self.options)
        self._take_readings(largest_value, loss=loss, surprise=surprise)

    def _compile(self, seed: int) -> None:
        """Call each kernel once, to keep compiling off the training clock."""
        with self._pupil.answering() as network:
            played = SelfPlay(self._adapter, self.options.model_copy(update={"envs": 1}), seed).play(
                network, 0
            )
        self._adapter.look_at_one(played.seen[0], 0)


def _check_sizes(lens: Lens, options: GuidedTraining) -> None:
    game = lens.game
    if options.memory < options.envs:
        raise InputError(f"guided needs memory={options.envs} or more for envs={options.envs}")
    options.check_size("memory", game.blank.nbytes + 5 * most_actions(game), "guided's memory", game.spec)
    one = new_searches(lens, 1, options.simulations, options.curiosity, options.discount)
    options.check_size("envs", one.trees.nbytes + one.priors.nbytes, "guided's searches", game.spec)
