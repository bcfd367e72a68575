"""The arguments that several commands share."""

import math
import os
from pathlib import Path
from typing import Annotated

import typer

from ...engine.errors import InputError

GameSpec = Annotated[str, typer.Argument(metavar="GAME", help="Such as 2048 or 2048:start=crowded.")]
AgentSpec = Annotated[
    str, typer.Argument(metavar="AGENT", help="Such as greedy, expectimax:depth=2 or my_agent.py.")
]
Jobs = Annotated[int, typer.Option(metavar="J", min=1, max=256, help="How many cores to use.")]
EachTraining = Annotated[float, typer.Option(metavar="T", help="How long each training lasts.")]
PlotFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the results to a .png, .svg or .pdf file.")
]


def check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: it is a folder, or you may not write there")


def check_seconds(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise InputError(f"--seconds is a number above 0, not {seconds:g}")
