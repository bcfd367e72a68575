"""How a node makes its own copy of a game or an agent: from the spec, and any files that this names."""

import contextlib
import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.registry import make_game
from ...engine.specs import join_spec, split_spec
from ..agent import Agent
from ..own import OwnAgent
from ..roster import make_agent, roster
from ..weights_file import WEIGHTS_FILE, find_weights_file, is_shipped
from ..workers import Bulk, ClusterError
from .parcel import Parcel, packed


def recipe_for(guest: Game | Agent | Bulk[Any]) -> Callable[[], Any]:
    if isinstance(guest, Game):
        return functools.partial(_game_from, _pack_game(guest))
    if isinstance(guest, Agent):
        return functools.partial(_agent_from, _pack_game(guest.game), _pack_agent(guest), guest.content_hash)
    return functools.partial(Bulk, guest.contents)


def _pack_game(game: Game) -> Parcel:
    """A single maze or level needs no file, as a spec holds it on one line."""
    name, settings = split_spec(game.spec)
    files: dict[str, Path] = {}
    for option, paths in roster(name).folders(game).items():
        settings[option] = f"./{option}"
        files |= {f"{option}/{path.name}": path for path in paths}
    return packed(join_spec(name, settings), files)


def _pack_agent(agent: Agent) -> Parcel:
    if isinstance(agent, OwnAgent):
        # The parcel mirrors this machine's folders, so that the agent's relative paths lead where they did.
        script, here = agent.script, Path.cwd()
        files = {_mirrored(path): path for path in script.files()}
        return packed(os.path.relpath(script.file, here), files, _mirrored(here))
    name, settings = split_spec(agent.spec)
    files = {}
    for option, rule in agent.options_type.model_json_schema()["properties"].items():
        if "weights_of" in rule and option in settings:
            with contextlib.suppress(InputError):  # under its other options, it reads no weights
                path = find_weights_file(agent.game.name, rule["weights_of"], settings[option])
                if not is_shipped(path):
                    settings[option], files[f"{option}/{WEIGHTS_FILE}"] = f"./{option}", path
    return packed(join_spec(name, settings), files)


def _mirrored(path: Path) -> str:
    return path.relative_to(path.anchor).as_posix()


def _game_from(parcel: Parcel) -> Game:
    with parcel.opened() as spec:
        return make_game(spec)


def _agent_from(game_parcel: Parcel, parcel: Parcel, content_hash: str) -> Agent:
    game = _game_from(game_parcel)
    with parcel.opened() as spec:
        agent = make_agent(game, spec)
    if agent.content_hash != content_hash:
        raise ClusterError(f"the files of the agent {agent.name} changed while the command was starting")
    return agent
