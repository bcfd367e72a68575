"""The `ntuple` learner: its settings, and what it keeps on disk."""

import itertools
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.registry import make_game
from ...engine.specs import Options
from ..learn.learner import DivergedError, Learner, Slice
from ..weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from ..workers import on_cluster
from .cluster_crew import ClusterCrew
from .crews import CpuCrew, Crew
from .network import LOOKUPS, blank_network
from .network_file import save_network
from .td import Lesson, Shared

_CHECKPOINT_FILE = "checkpoint.safetensors"
_CHECKPOINT = "2048 ntuple checkpoint"
_STARTS = 20_000
_SAMPLED = 4099  # every so many weights stand for them all; a prime, so that no cell's tile is favoured
_DIVERGED = 1e9  # points; no game scores a hundredth of this


class NTupleTraining(Options):
    size: Literal["large", "small"] = Field(
        "large", description="Patches of six cells (0.8 GB while learning) or of five (50 MB)"
    )
    rate: float = Field(
        1.0, ge=0.001, le=1, description="The largest share of an error that one update removes"
    )
    trace: float = Field(0.5, ge=0, le=1, description="λ: how far an outcome reaches back")
    optimism: float = Field(
        0, ge=0, le=1e7, description="What a board is worth before any learning; more makes it explore"
    )
    restarts: int = Field(0, ge=0, le=100, description="Replays of each lost game's second half")
    late: float = Field(0, ge=0, le=0.95, description="The share of games that begin from a crowded start")
    device: Literal["cpu", "cuda"] = Field("cpu", description="An NVIDIA GPU needs the cuda extra")
    precision: float = Field(4, ge=0.01, le=1000, description="Saved weights are rounded to this many points")
    keep: int = Field(
        100_000_000, ge=1, le=10**9, description="At most this many weights, the most used, are saved"
    )


class NTupleLearner(Learner):
    name = "ntuple"
    summary = "Learns what small patches of the board are worth, from its own games (temporal differences)"
    options_type = NTupleTraining
    options: NTupleTraining
    live = "rate", "trace"
    not_for_clusters = None

    def __init__(self, game: Game, options: NTupleTraining, jobs: int) -> None:
        super().__init__(game, options, jobs)
        if game.players != 1:
            raise InputError("ntuple learns against random tiles; leave out tiles=placed")
        if on_cluster() and (options.size, options.device) != ("small", "cpu"):
            raise InputError(
                "on a cluster ntuple needs size=small and device=cpu: every job copies the network once a "
                "second, and the large one takes 0.8 GB. Train that on one machine, with --jobs or a GPU"
            )
        self._network = blank_network(options.size)
        self._network.weights[:] = options.optimism / LOOKUPS
        self._errors = np.zeros((len(self._network.weights), 2), np.float32)

    def start(self, first_seed: int) -> None:
        options, tables = self.options, self.game.tables
        usual = round((1 - options.late) * _STARTS)
        late_games = itertools.cycle(make_game(f"2048:start=crowded,crowd={crowd}") for crowd in range(3, 9))
        games = itertools.chain(itertools.repeat(self.game, usual), late_games)
        seeds = range(first_seed, first_seed + _STARTS)
        starts = np.array([game.new_state(seed)["tiles"] for seed, game in zip(seeds, games, strict=False)])
        shared = Shared(self._network.weights, self._errors.ravel(), starts)
        lesson = Lesson(self._network.patch_size, options.rate, options.trace, options.restarts, usual)
        if options.device == "cuda":
            from .gpu_crew import GpuCrew  # slow to import, and optional

            self._crew: Crew = GpuCrew(shared, lesson, tables, first_seed)
        elif on_cluster():
            self._crew = ClusterCrew(shared, lesson, self.game, first_seed, self.jobs)
        else:
            self._crew = CpuCrew(shared, lesson, tables, first_seed, self.jobs)
        self._crew.warm_up()

    def learn(self, seconds: float) -> Slice:
        self._crew.lesson = self._crew.lesson._replace(rate=self.options.rate, trace=self.options.trace)
        tallies = self._crew.learn(seconds)
        if not (np.abs(self._network.weights[::_SAMPLED]) < _DIVERGED).all():
            raise DivergedError("the weights grew past any score that a game allows; lower the option rate")
        return Slice(*(int(tallies[total].sum()) for total in ("steps", "games", "score")))

    def readings(self) -> dict[str, float]:
        """`coverage` is the share of its weights that it has updated, estimated from a sample of them."""
        if self.options.device == "cuda":
            return {}  # the weights are out of sight until they are saved
        return {"coverage": float(np.mean(self._errors[::_SAMPLED, 1] > 0))}

    def save(self, folder: Path) -> None:
        self.save_weights(folder)
        visited = np.flatnonzero(self._errors[:, 1]).astype(np.uint32)
        exact = {
            "indices": visited,
            "weights": self._network.weights[visited],
            "errors": self._errors[visited],
        }
        exact["patch_size"] = np.array(self._network.patch_size)
        write_tensors(folder / _CHECKPOINT_FILE, _CHECKPOINT, exact)

    def save_weights(self, folder: Path) -> None:
        self._crew.hand_back()
        evidence = self._errors[:, 1]
        used = evidence[evidence > 0]
        dropped = len(used) - self.options.keep
        most_dropped = np.partition(used, dropped - 1)[dropped - 1] if dropped > 0 else 0
        save_network(folder / WEIGHTS_FILE, self._network, evidence > most_dropped, self.options.precision)

    def restore(self, folder: Path) -> None:
        exact = read_tensors(folder / _CHECKPOINT_FILE, _CHECKPOINT)
        if exact["patch_size"] != self._network.patch_size:
            raise InputError(
                f"the run in {folder} is not size={self.options.size}; resume it with its own size"
            )
        self._network.weights[exact["indices"]] = exact["weights"]
        self._errors[exact["indices"]] = exact["errors"]
