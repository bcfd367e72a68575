"""The `ntuple` learner: threads that play and learn on one shared network."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.specs import Options
from ..learn.learner import Learner, Slice
from ..weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from .network import blank_network
from .network_file import save_network
from .td import learn_from_game, new_worker

_CHECKPOINT_FILE = "checkpoint.safetensors"
_CHECKPOINT = "2048 ntuple checkpoint"


class NTupleTraining(Options):
    size: Literal["large", "small"] = Field(
        "large", description="Patches of six cells (0.8 GB while learning) or of five (50 MB)"
    )
    rate: float = Field(
        1.0, ge=0.001, le=1, description="The largest share of an error that one update removes"
    )
    trace: float = Field(0.5, ge=0, le=1, description="λ: how far an outcome reaches back")
    restarts: int = Field(0, ge=0, le=100, description="Replays of each lost game's second half")
    precision: float = Field(4, ge=0.01, le=1000, description="Saved weights are rounded to this many points")
    prune: float = Field(
        0,
        ge=0,
        le=1e9,
        description="Weights whose errors add up to no more than this many points are not saved",
    )


class NTupleLearner(Learner):
    name = "ntuple"
    summary = "Learns what small patches of the board are worth, from its own games (temporal differences)"
    options_type = NTupleTraining
    options: NTupleTraining

    def __init__(self, game: Game, options: NTupleTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        if game.players != 1:
            raise InputError("ntuple learns against random tiles; leave out tiles=placed")
        self._network = blank_network(options.size)
        self._errors = np.zeros((len(self._network.weights), 2), np.float32)
        self._workers = [new_worker(self._network, self._errors.ravel()) for _ in range(jobs)]
        # An empty board has no move, so this learns nothing, but it keeps compiling off the training clock.
        learn_from_game(self._workers[0], game.blank, game.tables, 0.0, 0.0, 0)

    def learn(self, seconds: float, first_seed: int) -> Slice:
        deadline = time.monotonic() + seconds
        seeds = itertools.count(first_seed)
        settings = self.options.rate, self.options.trace, self.options.restarts

        def work(job: int) -> list[tuple[int, int]]:
            worker, games = self._workers[job], list[tuple[int, int]]()
            while not games or time.monotonic() < deadline:
                games.append(
                    learn_from_game(worker, self.game.new_state(next(seeds)), self.game.tables, *settings)
                )
            return games

        with ThreadPoolExecutor(self.jobs) as threads:
            scores, steps = zip(*itertools.chain(*threads.map(work, range(self.jobs))), strict=True)
        return Slice(sum(steps), list(scores))

    def save(self, folder: Path) -> None:
        evidence = self._errors[:, 1]
        visited = np.flatnonzero(evidence).astype(np.uint32)
        exact = {
            "indices": visited,
            "weights": self._network.weights[visited],
            "errors": self._errors[visited],
        }
        exact["patch_size"] = np.array(self._network.patch_size)
        write_tensors(folder / _CHECKPOINT_FILE, _CHECKPOINT, exact)
        save_network(
            folder / WEIGHTS_FILE, self._network, evidence > self.options.prune, self.options.precision
        )

    def restore(self, folder: Path) -> None:
        exact = read_tensors(folder / _CHECKPOINT_FILE, _CHECKPOINT)
        if exact["patch_size"] != self._network.patch_size:
            raise InputError(
                f"the run in {folder} is not size={self.options.size}; resume it with its own size"
            )
        self._network.weights[exact["indices"]] = exact["weights"]
        self._errors[exact["indices"]] = exact["errors"]
