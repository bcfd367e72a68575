"""Getting each game's kernels compiled and its weights loaded before anybody plays.

Compiling holds the GIL, so the server runs this module in a child process, which prints its progress.
"""

import json
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ..agents.roster import make_visitors_agent, roster
from ..engine.cache import kernel_folder
from ..engine.game import Game, State
from ..engine.registry import GAMES, make_game
from . import designer
from .lab.registry import LABS
from .live.channels import rehearse
from .matches.analysis import ask_of_position, describe_decision


def stage_count(game_name: str) -> int:
    return 2 + len(roster(game_name).agents)


def warm_up(game_name: str) -> Iterator[None]:
    """Do once everything that a match or a lab can ask of this game, pausing after each stage."""
    game = make_game(game_name)
    start = game.new_state(0, game.to_text(game.new_state(0)))
    player = game.to_move(start)[0]
    game.step(start.copy(), player, game.legal_actions(start, player)[0])
    if game.timing:
        game.timing.play_keys(start, [])
    yield
    for agent_type in roster(game_name).agents:
        _try_out(game, start, agent_type.name)
        yield
    for contest in game.contests:  # under its options an agent may think with other kernels
        contested = make_game(contest.game)
        for rung in roster(game_name).ladders[contest.name]:
            _try_out(contested, contested.new_state(0), rung.agent)
    if game.contests:
        rehearse(game_name)
    if game_name in LABS:
        LABS[game_name].warm_up()
    if game_name == designer.GAME:
        designer.warm_up()
    yield


def _try_out(game: Game, start: State, agent: str) -> None:
    describe_decision(ask_of_position(game, start, agent))
    make_visitors_agent(game, agent).play(start.copy(), range(game.players), 0, game.players)


def compiled_marker(game_name: str) -> Path:
    return kernel_folder("agents", GAMES[game_name].folder) / "compiled"


def _compile(game_name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server needs no traceback from here
    console, total = Console(stderr=True), stage_count(game_name)
    console.print(f"Compiling {game_name}. This happens once.", highlight=False)
    with Progress(console=console, transient=True, redirect_stdout=False) as progress:
        for done, _ in enumerate(progress.track(warm_up(game_name), total, description=game_name), start=1):
            sys.stdout.write(json.dumps({"done": done}) + "\n")
            sys.stdout.flush()
    compiled_marker(game_name).touch()


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        _compile(name)
