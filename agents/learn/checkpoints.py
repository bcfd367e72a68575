"""Checkpoints: a run's weights as they were at some moment. They are numbered from 0, and never change."""

import re
from pathlib import Path

from ...engine.specs import split_spec

_NAME = re.compile(r"run-([0-9a-z]{10})-(0|[1-9][0-9]{0,3})")


def checkpoint_folder(run_folder: Path, number: int) -> Path:
    return run_folder / "checkpoints" / str(number)


def checkpoint_name(run_id: str, number: int) -> str:
    """The `weights` option that stands for a checkpoint of a server's run."""
    return f"run-{run_id}-{number}"


def split_checkpoint_name(name: str) -> tuple[str, int] | None:
    return (found[1], int(found[2])) if (found := _NAME.fullmatch(name)) else None


def checkpoints_in(agent_spec: str) -> list[tuple[str, int]]:
    return list(filter(None, map(split_checkpoint_name, split_spec(agent_spec)[1].values())))


class ServedRuns:
    """Where this process's server keeps its visitors' runs. Outside a server, nowhere."""

    root: Path | None = None

    @classmethod
    def folder(cls, game: str, learner: str, run_id: str) -> Path:
        assert cls.root is not None
        return cls.root / game / learner / run_id
