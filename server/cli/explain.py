"""`qcade explain`."""

import contextlib
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import AgentSpec, GameSpec
from .output import JsonFlag, print_json, stdout_kept_clean
from .progress import progress

if TYPE_CHECKING:
    from ...engine.game import Game

_STDIN = "-"
_MOST_CHARACTERS = 100_000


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
        rules = _game_for(game, text)
        state = rules.new_state(seed, text)
        if rules.is_over(state):
            raise InputError("the game is over in this position, so there is no move to explain")
        report = describe_decision(make_agent(rules, agent), state, rules.to_move(state)[0], seed)
    (print_json if as_json else print_decision)(report)


def _game_for(spec: str, position: str | None) -> "Game":
    """Unless the spec names a maze, a position that does not fit the default one brings its own."""
    from ...engine.registry import make_game
    from ...engine.specs import join_spec, split_spec

    game, (name, settings) = make_game(spec), split_spec(spec)
    if position is None or "maze" in settings:
        return game
    with contextlib.suppress(InputError):
        game.from_text(position)
        return game
    with contextlib.suppress(InputError):
        return make_game(join_spec(name, settings | {"maze": game.maze_option(position)}))
    return game  # which will say what is wrong with the position


def _read(source: str) -> str:
    from ...engine.grid_text import read_file, read_stream

    try:
        if source == _STDIN:
            return read_stream(sys.stdin.buffer, _MOST_CHARACTERS)
        return read_file(source, _MOST_CHARACTERS)
    except InputError as error:
        raise InputError(f"{'stdin' if source == _STDIN else source}: {error}") from None
