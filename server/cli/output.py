"""Results go to stdout and everything else to stderr, so that a command can be piped."""

import atexit
import contextlib
import json
import math
import os
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]

_STDOUT, _STDERR = 1, 2
_LONGEST_NAME = 40
_NARROWEST = 80  # below this, wrapped lines read better than squeezed tables


def print_json(document: object) -> None:
    """JSON has no NaN or infinity, so they are written as null."""
    try:
        text = json.dumps(document, allow_nan=False)
    except ValueError:
        text = json.dumps(json.loads(json.dumps(document), parse_constant=lambda _: None))
    print(text, flush=True)


def console(*, stderr: bool = False) -> "Console":
    """A console that prints text as it is: a file may well be called `[red]:smile:.py`."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not stderr and made.width < _NARROWEST:
        made.width = _NARROWEST
    return made


def number(value: float, *, signed: bool = False) -> str:
    """Whole from 1,000 up, and otherwise to four significant digits."""
    sign = "+" if signed and value else ""
    if not math.isfinite(value) or abs(value) >= 1000 or value == 0:
        return f"{value:{sign}z,.0f}"
    return f"{Decimal(f'{value:.4g}'):{sign},f}" if abs(value) >= 1e-6 else f"{value:{sign}.1e}"


def abridged(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:15]}…{name[16 - _LONGEST_NAME :]}"


def spec_title(spec: str) -> str:
    """For a heading. A maze of one's own is a value that can fill a screen."""
    return ",".join(map(abridged, spec.split(",")))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextlib.contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """Send whatever a user's agent prints to stderr, even from a C library or a child process."""
    sys.stdout.flush()
    real_stdout = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(real_stdout, _STDOUT)
        os.close(real_stdout)
        # The last handler registered runs first: before the agent's own, and before C flushes its buffers.
        atexit.register(os.dup2, _STDERR, _STDOUT)
