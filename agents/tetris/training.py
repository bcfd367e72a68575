"""What Tetris's learners share: a choice of features, weights to start from, and what they keep on disk."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from ...engine.errors import InputError, unknown
from ...engine.game import Game
from ...engine.jit import Array, Record
from ..learn.learner import DivergedError, Learner, Slice
from ..weights_file import find_weights_file, read_tensors, write_tensors
from ..workers import rehearse
from .crew import Crew, Plan, Task
from .features import FEATURES
from .judge import new_judge
from .learned import load_weights, save_weights
from .published import BCTS, DELLACHERIE
from .splitting import SplitGame
from .trials import TrialGame

_CHECKPOINT_FILE = "checkpoint.safetensors"
_SEEDS = 2**39

_SURFACE = (
    *("diversity", "bumpiness", "no_spot_for_o", "no_spot_for_s_or_z", "level_steps", "cliffs"),
    *("open_wells", "deep_wells"),
)
_DIGGING = ("rows_with_holes", "highest_hole", "gaps_to_dig", "buried_gaps")

FEATURE_SETS = {
    "dellacherie": tuple(DELLACHERIE),
    "bcts": tuple(BCTS),
    "nine": (*BCTS, "diversity"),
    "broad": (
        *DELLACHERIE,
        *("lines", "piece_cells_cleared", "off_centre", "filled_cells", "mean_height", "mean_height_change"),
        *("height_range", "height_deviation", "bumpiness_squared"),
    ),
    "surface": _SURFACE,
    "digging": _DIGGING,
    "rich": (
        *(*BCTS, *_SURFACE, *_DIGGING),
        *("lines", "max_height", "mean_squared_height", "side_heights", "crowding", "middle_crowding"),
        *("columns_with_holes", "rows_to_dig"),
    ),
    "fine": (
        *("scarce_spots", "deepest_well", "open_wells_squared", "crowding_squared"),
        *("lid_cells", "columns_to_raise", "thin_covers", "overhangs", "digging_rounds"),
    ),
}

STARTS: dict[str, Mapping[str, float]] = {
    "zero": {},
    "poor": {"landing_height": -1.0},
    "dellacherie": DELLACHERIE,
    "bcts": BCTS,
}


def features_option(default: str) -> Any:
    return Field(default, description=f"Features or sets of them ({', '.join(FEATURE_SETS)}), joined by +")


def start_option(default: str) -> Any:
    return Field(default, description=f"The first weights: {', '.join(STARTS)}, or another run's folder")


def pieces_option() -> Any:
    return Field(200_000, ge=10, le=10**9, description="A game is cut off after this many pieces")


def splitting_option() -> Any:
    description = "Estimate a game's length from `pieces` pieces, on this many boards for each stack height"
    return Field(0, ge=0, le=1000, description=f"{description}; 0 plays it out")


def chosen_features(text: str) -> list[str]:
    names: list[str] = []
    for name in map(str.strip, text.split("+")):
        if name not in FEATURE_SETS and name not in FEATURES:
            raise unknown("feature", name, [*FEATURE_SETS, *FEATURES])
        names += FEATURE_SETS.get(name, [name])
    return list(dict.fromkeys(names))


def _plain_judge(game: Game, features: list[str]) -> Record:
    return new_judge(dict.fromkeys(features, 0.0), game.blank)


def _warm_up(judge: Callable[[], Record], tasks: list[Task]) -> None:
    for task in tasks:
        task(judge())


class WeightsLearner(Learner):
    """Learns one weight for each feature. Its options include the four that are defined above."""

    not_for_clusters = None
    collapse: ClassVar[str]
    """Why its linear algebra can fail, and what to try."""

    def __init__(self, game: Game, options: Any, jobs: int) -> None:
        super().__init__(game, options, jobs)
        if game.blank["modern"]:
            raise InputError(f"{self.name} learns under the simple rules; train it on tetris:rules=simple")
        self.features = chosen_features(options.features)
        start = STARTS.get(options.start)
        if start is None:
            start = load_weights(self._weights_file(options.start))
        self.first_weights = np.array([start.get(name, 0.0) for name in self.features])

    @property
    @abstractmethod
    def weights(self) -> Array:
        """What the agent would play by now."""

    @abstractmethod
    def memory(self) -> dict[str, Array]:
        """The arrays that a checkpoint holds. Restoring writes into them."""

    @abstractmethod
    def plan(self) -> Plan[None]:
        """The algorithm. It never ends."""

    def start(self, first_seed: int) -> None:
        self._first_seed, self.rng = first_seed, np.random.default_rng(first_seed)
        judge = functools.partial(_plain_judge, self.game, self.features)
        _warm_up(judge, self.rehearsal())
        rehearse(self.jobs, _warm_up, judge, self.rehearsal())
        self._crew = Crew(self.plan(), judge, self.jobs)

    def rehearsal(self) -> list[Task]:
        """Tasks that call each of its kernels, to compile them off the training clock."""
        return [self._trial(self.game, self.first_weights, seed=0, limit=1)]

    def try_out(self, game: Game, vectors: Array, games: int) -> Plan[Array]:
        """Each vector plays games of its own. The result is each one's mean count of pieces placed.

        Pieces rank players as lines do, and also tell apart those that clear none.
        """
        seeds = self.new_seeds(len(vectors), games)
        trials = yield [
            self._trial(game, weights, seed, self.options.pieces)
            for weights, own_seeds in zip(vectors, seeds.tolist(), strict=True)
            for seed in own_seeds
        ]
        means: Array = np.reshape([trial.pieces for trial in trials], seeds.shape).mean(axis=1)
        return means

    def _trial(self, game: Game, weights: Array, seed: int, limit: int) -> Task:
        if self.options.splitting:
            return SplitGame(game, weights, seed, limit, self.options.splitting)
        return TrialGame(game, weights, seed, limit)

    def learn(self, seconds: float) -> Slice:
        try:
            return self._crew.work(seconds)
        except np.linalg.LinAlgError:
            raise DivergedError(f"training diverged: {self.collapse}") from None

    def named_weights(self) -> dict[str, float]:
        return dict(zip(self.features, self.weights.tolist(), strict=True))

    def new_seeds(self, *shape: int) -> Array:
        return self._first_seed + self.rng.integers(_SEEDS, size=shape)

    def save(self, folder: Path) -> None:
        write_tensors(folder / _CHECKPOINT_FILE, self._kind, self.memory() | {"features": self._names})
        save_weights(folder, self.named_weights())

    def restore(self, folder: Path) -> None:
        saved = read_tensors(folder / _CHECKPOINT_FILE, self._kind)
        if not np.array_equal(saved.get("features", []), self._names):
            raise InputError(f"the run in {folder} has other features; resume it with its own")
        for name, array in self.memory().items():
            if name not in saved or saved[name].shape != array.shape or not np.isfinite(saved[name]).all():
                raise InputError(f"{folder / _CHECKPOINT_FILE} is damaged")
            array[...] = saved[name]

    @property
    def _kind(self) -> str:
        return f"tetris {self.name} checkpoint"

    @property
    def _names(self) -> Array:
        return np.frombuffer("+".join(self.features).encode(), np.uint8)

    def _weights_file(self, name: str) -> Path:
        try:
            return find_weights_file(self.game.name, self.name, name)
        except InputError as error:
            raise InputError(f"{self.name} option start: {error}, {', '.join(STARTS)}") from None
