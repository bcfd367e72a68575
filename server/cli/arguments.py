"""The arguments that several commands share."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ...engine.errors import InputError
from .output import counted, stdout_kept_clean

GameSpec = Annotated[str, typer.Argument(metavar="GAME", help="Such as 2048 or 2048:start=crowded.")]
AgentSpec = Annotated[
    str, typer.Argument(metavar="AGENT", help="Such as greedy, expectimax:depth=2 or my_agent.py.")
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="J", min=1, max=256, help="How many cores to use: 1, or all of a cluster's."),
]
RayAddress = Annotated[
    str | None,
    typer.Option("--ray", metavar="ADDRESS", help="Run on this Ray cluster: HOST:PORT, or auto."),
]
EachTraining = Annotated[float, typer.Option(metavar="T", help="How long each training lasts.")]
PlotFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the results to a .png, .svg or .pdf file.")
]


@contextlib.contextmanager
def cores(jobs: int | None, ray: str | None) -> Iterator[int]:
    """How many jobs to run. With an address they run on that cluster, and results are printed afterwards."""
    if ray is None:
        yield jobs or 1
        return
    from ...agents.cluster.connection import cluster_at

    with stdout_kept_clean(), cluster_at(ray) as offered:  # Ray prints its news to stdout
        jobs = jobs or offered
        typer.echo(f"Running {counted(jobs, 'job')} on a cluster of {counted(offered, 'core')}.", err=True)
        yield jobs


def check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: it is a folder, or you may not write there")


def check_seconds(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise InputError(f"--seconds is a number above 0, not {seconds:g}")
