"""Every game, by name. Nothing here imports Numba until a game is asked for."""

import functools
import importlib
from typing import TYPE_CHECKING, NamedTuple

from .errors import unknown
from .specs import Options, split_spec

if TYPE_CHECKING:
    from .game import Game


class Listing(NamedTuple):
    folder: str
    """Its folder in both engine/ and agents/."""
    env_id: str
    env_options: str = ""
    """Where Gymnasium's defaults differ from the arcade's."""
    lab: bool = False
    """It is worked on its lab page alone: it has no contests, no matches and no card on the home page."""


GAMES = {
    "2048": Listing("g2048", "qcade/2048-v0"),
    "tetris": Listing("tetris", "qcade/Tetris-v0", "rules=simple"),
    "snake": Listing("snake", "qcade/Snake-v0"),
    "pacman": Listing("pacman", "qcade/Pacman-v0", "rules=classroom"),
    "match3": Listing("match3", "qcade/Match3-v0"),
    "gridworld": Listing("gridworld", "qcade/Gridworld-v0", lab=True),
    "bandit": Listing("bandit", "qcade/Bandit-v0", lab=True),
    "crawler": Listing("crawler", "qcade/Crawler-v0", lab=True),
}
ARCADE_GAMES = [name for name, listing in GAMES.items() if not listing.lab]


def game_type(name: str) -> type["Game"]:
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    found: type[Game] = importlib.import_module(f".{GAMES[name].folder}.game", __package__).GAME
    return found


def make_game(spec: str) -> "Game":
    """Any game, on a maze in the user's own file too. Never call this with a visitor's text."""
    return _make_game(spec, files=True)


def make_visitors_game(spec: str) -> "Game":
    return _make_game(spec, files=False)


def _make_game(spec: str, *, files: bool) -> "Game":
    name, settings = split_spec(spec)
    return _shared_game(name, game_type(name).options_type.parse(name, settings, files=files))


@functools.lru_cache(maxsize=256)
def _shared_game(name: str, options: Options) -> "Game":
    return game_type(name)(options)
