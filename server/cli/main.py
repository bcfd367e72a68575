"""The entry point. Each command imports what it needs when it runs, so that `--help` is instant."""

import sys
from collections.abc import Sequence

import typer

from ...engine.errors import InputError
from .replay import replay
from .serve import serve

_BAD_INPUT = 2

app = typer.Typer(
    help="Qcade: play against AI agents, measure them, and see why they moved.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(serve)
app.command()(replay)


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        app(arguments, prog_name="qcade")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(_BAD_INPUT)
