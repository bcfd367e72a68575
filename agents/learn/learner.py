"""A learner trains in short slices, so that a run can report, pause, stop and resume between any two."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ...engine.errors import InputError, unknown
from ...engine.game import Game
from ...engine.specs import Options

_SCHEDULES = {"exploration": "half_life", "rate": "settling"}  # at 0, each holds its option still


class DivergedError(InputError):
    """Its numbers have run away, so what it learned last is not saved. The message says what to try."""


@dataclass(frozen=True)
class Slice:
    steps: int
    games: int
    """Training games that ended in it."""
    total_score: float


class Learner(ABC):
    name: ClassVar[str]
    """Also the name of the agent that plays its weights."""
    summary: ClassVar[str]
    options_type: ClassVar[type[Options]]
    live: ClassVar[tuple[str, ...]] = "rate", "exploration", "entropy"
    """The options that it reads afresh in every slice, where it has them."""
    not_for_clusters: ClassVar[str | None] = "it learns on one core, each step from the one before"
    """Why it cannot share out its work, or None if it can."""

    def __init__(self, game: Game, options: Any, jobs: int) -> None:
        self.game = game
        self.options = options
        self.jobs = jobs

    @abstractmethod
    def start(self, first_seed: int) -> None:
        """Get ready, after any `restore`, to train on games seeded from `first_seed` upwards."""

    @abstractmethod
    def learn(self, seconds: float) -> Slice:
        """Train for about this long. For 0 seconds, it takes its smallest step."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the weights that the agent plays, and whatever else `restore` needs."""

    @abstractmethod
    def restore(self, folder: Path) -> None: ...

    def readings(self) -> dict[str, float]:
        """Numbers worth watching as it learns, such as its exploration or its loss."""
        return {}

    def named_weights(self) -> dict[str, float]:
        """Its weights, where each belongs to a feature with a name."""
        return {}

    def save_weights(self, folder: Path) -> None:
        """Write at least the weights that the agent plays. Override this where the rest is slow to save."""
        self.save(folder)

    def adjust(self, changes: Mapping[str, object]) -> None:
        """Change live options between two slices."""
        self.options = self.adjusted(self.options, changes)

    @classmethod
    def live_options(cls) -> list[str]:
        return [key for key in cls.live if key in cls.options_type.model_fields]

    @classmethod
    def adjusted(cls, options: Options, changes: Mapping[str, object]) -> Options:
        """A value that is set by hand stays as it was set, so any schedule that it followed ends."""
        for key in changes:
            if key not in cls.live_options():
                raise unknown(f"live {cls.name} option", key, cls.live_options())
        settings = options.model_dump()
        held = {_SCHEDULES[key]: 0 for key in changes if _SCHEDULES.get(key) in settings}
        return cls.options_type.parse(cls.name, {**settings, **held, **changes})
