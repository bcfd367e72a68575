"""`qcade explain`."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import AgentSpec, GameSpec
from .output import JsonFlag, print_json, stdout_kept_clean
from .progress import progress

if TYPE_CHECKING:
    from ...engine.game import Game, State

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
    from .decision_report import describe_decision, print_decision

    text = None if position is None else _read(position)
    with stdout_kept_clean(), progress("Thinking"):
        rules, state = _set_up(game, seed, text)
        if rules.is_over(state):
            raise InputError("the game is over in this position, so there is no move to explain")
        report = describe_decision(make_agent(rules, agent), state, rules.to_move(state)[0], seed)
    (print_json if as_json else print_decision)(report)


def _set_up(spec: str, seed: int, text: str | None) -> tuple["Game", "State"]:
    """A maze file that does not fit the game's default maze becomes its maze."""
    from ...engine.registry import make_game
    from ...engine.specs import join_spec, split_spec

    game, (name, settings) = make_game(spec), split_spec(spec)
    try:
        return game, game.new_state(seed, text)
    except InputError:
        if text and "maze" not in settings:
            with contextlib.suppress(InputError):
                game = make_game(join_spec(name, settings | {"maze": game.maze_option(text)}))
                return game, game.new_state(seed, text)
        raise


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
