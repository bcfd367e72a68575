"""`qcade list`."""

from typing import Annotated

import typer

from .output import JsonFlag, print_json


def list_games(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the games, agents and learners, with their options.

    \b
    Example:
      qcade list 2048
    """
    from ...engine.registry import GAMES
    from ...engine.specs import split_spec
    from .catalogue import describe_game, print_game

    games = [describe_game(name) for name in (GAMES if game is None else [split_spec(game)[0]])]
    if as_json:
        print_json({"games": games})
    else:
        for described in games:
            print_game(described)
