"""`qcade explain`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...engine.errors import InputError
from .arguments import AgentSpec, GameSpec
from .output import JsonFlag, print_json, stdout_kept_clean
from .progress import progress

_STDIN = "-"
_MAX_BYTES = 100_000


def explain(
    game: GameSpec,
    agent: AgentSpec,
    position: Annotated[
        str | None, typer.Option(metavar="FILE", help="A position as text, or - to read it from stdin.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="For the start, and for the agent's own dice.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Show one decision, and the numbers that made it.

    Without --position it is the first move of a game.

    \b
    Examples:
      qcade explain 2048 expectimax
      qcade explain 2048 champion --position board.txt
    """
    from ...agents.roster import make_agent
    from ...engine.registry import make_game
    from .decision_report import describe_decision, print_decision

    text = None if position is None else _read(position)
    with stdout_kept_clean(), progress("Thinking"):
        rules = make_game(game)
        state = rules.new_state(seed, text)
        if rules.is_over(state):
            raise InputError("the game is over in this position, so there is no move to explain")
        report = describe_decision(make_agent(rules, agent), state, rules.to_move(state)[0], seed)
    (print_json if as_json else print_decision)(report)


def _read(source: str) -> str:
    try:
        with (
            contextlib.nullcontext(sys.stdin.buffer) if source == _STDIN else Path(source).open("rb") as file
        ):
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    name = "stdin" if source == _STDIN else source
    if len(data) > _MAX_BYTES:
        raise InputError(f"{name} is too large to be a position: it has over {_MAX_BYTES:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text (see byte {error.start + 1}); save it as UTF-8") from None
