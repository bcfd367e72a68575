"""A run's curve as a TensorBoard log."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.errors import InputError

if TYPE_CHECKING:
    from ...agents.learn.run import Point, Run

FOLDER = "tensorboard"


def writer_type() -> Any:
    try:
        from tensorboard.summary import Writer
    except ImportError:
        raise InputError("--tensorboard needs the tensorboard extra: pip install '.[tensorboard]'") from None
    return Writer


@contextlib.contextmanager
def tensorboard_log(run: "Run") -> Iterator[Callable[["Point"], None]]:
    """Gives a function that logs each new point, against the run's steps."""
    folder: Path = run.folder / FOLDER
    games = run.latest.games

    def log(point: "Point") -> None:
        nonlocal games
        numbers = {"seconds": point.seconds, "games": point.games, **point.readings}
        numbers |= {f"weights/{name}": weight for name, weight in point.weights.items()}
        if point.games > games:  # or else the slice has no score
            numbers["score"], games = point.mean_score, point.games
        for name, value in numbers.items():
            writer.add_scalar(name, value, point.steps)
        writer.flush()

    try:
        writer = writer_type()(str(folder))
    except OSError as error:
        raise InputError(f"cannot write a log into {folder}: {error.strerror}") from None
    with contextlib.closing(writer):
        yield log
