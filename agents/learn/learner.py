"""A learner trains in short slices, so that a run can report, pause, stop and resume between any two."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ...engine.game import Game
from ...engine.specs import Options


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

    def __init__(self, game: Game, options: Any, jobs: int) -> None:
        self.game = game
        self.options = options
        self.jobs = jobs

    @abstractmethod
    def start(self, first_seed: int) -> None:
        """Get ready, after any `restore`, to train on games seeded from `first_seed` upwards."""

    @abstractmethod
    def learn(self, seconds: float) -> Slice:
        """Train for about this long."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the weights that the agent plays, and whatever else `restore` needs."""

    @abstractmethod
    def restore(self, folder: Path) -> None: ...

    def readings(self) -> dict[str, float]:
        """Numbers worth watching as it learns, such as its exploration or its loss."""
        return {}
