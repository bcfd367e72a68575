"""The entry point. Each command imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from ...engine.errors import InputError
from .bot import bot
from .evaluate import compare, evaluate
from .explain import explain
from .host import backup, prune, remove_nickname, restore
from .listing import list_games
from .mazes import mazes
from .policy_tests import match3_tests
from .rate import rate
from .replay import replay
from .serve import serve
from .solve import solve
from .study import study
from .train import train

_BAD_INPUT = 2
_OBJECTS_TO_A_COLLECTION = 50_000

app = typer.Typer(
    help="Qcade: play against AI agents, measure them, and see why they moved.",
    epilog="\b\nExample:\n  qcade compare 2048 greedy expectimax:depth=2",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


# Typer's own --help would load pydantic on the way to each command's, and double its time.
@app.callback(invoke_without_command=True, add_help_option=False)
def _overview(
    context: typer.Context,
    wanted: Annotated[bool, typer.Option("-h", "--help", help="Show this message and exit.")] = False,
) -> None:
    if wanted or context.invoked_subcommand is None:
        typer.echo(context.get_help())
        raise typer.Exit


app.command()(serve)
app.command("list")(list_games)
app.command("eval")(evaluate)
app.command()(compare)
app.command()(explain)
app.command()(train)
app.command()(study)
app.command()(mazes)
app.command()(rate)
app.command("match3-tests")(match3_tests)
app.command()(solve)
app.command()(replay)
app.command()(bot)
app.command()(backup)
app.command()(restore)
app.command()(prune)
app.command("remove-nickname")(remove_nickname)


def _spare_the_collector() -> None:
    """Scanning Numba's many objects over and over, and again at exit, is much of a short command's time."""
    gc.set_threshold(_OBJECTS_TO_A_COLLECTION)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        _spare_the_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's default encoding may have no bars to draw with
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="qcade")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(_BAD_INPUT)
