"""What is known of a visitor's run, as it is stored and as it is shown."""

import shlex
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from ...agents.learn.checkpoints import ServedRuns, checkpoint_name
from ...agents.learn.run import Change
from ...engine.game import Json
from ...engine.specs import split_spec

RunState = Literal["queued", "running", "paused", "finished", "stopped", "diverged", "failed"]


class Wish(NamedTuple):
    """Everything that decides what a run learns. Equal wishes can share one."""

    game: str
    learner: str
    seconds: float
    seed: int


class Checkpoint(BaseModel):
    number: int
    seconds: float
    games: int
    steps: int
    score: float | None
    bytes: int
    kept: bool = False
    """A match or a link uses it, so it never expires."""
    keeper: str | None = None
    """The visitor whose room it takes. Never sent."""
    expired: bool = False


class Record(BaseModel):
    format: Literal[1] = 1
    id: str
    game: str
    learner: str
    initial: Json
    settings: Json
    seconds: float
    seed: int
    created: float
    state: RunState = "queued"
    reason: str | None = None
    changes: list[Change] = []
    checkpoints: list[Checkpoint] = []
    race: Json
    visitors: set[str] = set()
    """Everyone who has been a member. Never sent."""

    @property
    def wish(self) -> Wish:
        return Wish(self.game, self.learner, self.seconds, self.seed)

    @property
    def names(self) -> tuple[str, str]:
        """Of its game and its learner."""
        return split_spec(self.game)[0], split_spec(self.learner)[0]

    @property
    def folder(self) -> Path:
        return ServedRuns.folder(*self.names, self.id)

    @property
    def has_ended(self) -> bool:
        return self.state not in ("queued", "running", "paused")

    @property
    def weights_bytes(self) -> int:
        return sum(checkpoint.bytes for checkpoint in self.checkpoints if not checkpoint.expired)

    def agent(self, checkpoint: Checkpoint) -> str:
        return f"{self.names[1]}:weights={checkpoint_name(self.id, checkpoint.number)}"

    def file_name(self, checkpoint: Checkpoint) -> str:
        return f"{checkpoint_name(self.id, checkpoint.number)}.safetensors"

    def describe(self) -> Json:
        shown = self.model_dump(exclude={"format", "visitors", "checkpoints"})
        return shown | {"checkpoints": list(map(self.describe_checkpoint, self.checkpoints))}

    def describe_checkpoint(self, checkpoint: Checkpoint) -> Json:
        downloaded = f"{self.names[1]}:weights={self.file_name(checkpoint)}"
        return checkpoint.model_dump(exclude={"keeper"}) | {
            "agent": self.agent(checkpoint),
            "download": f"/api/runs/{self.id}/checkpoints/{checkpoint.number}/weights",
            "command": shlex.join(["qcade", "eval", self.game, downloaded]),
        }
