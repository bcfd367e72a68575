"""What the single and the vector env do alike."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from ..errors import InputError, shorten, unknown
from ..game import MAX_SEED, Game, State
from ..jit import Array
from ..registry import GAMES, game_type
from ..specs import split_spec

Frame = Array | str

GARBAGE_SENT = "sent"
"""A one-player game with this stat can be a duel of two boards."""

RENDERERS: dict[str, Callable[[Game, State], Frame]] = {
    "rgb_array": lambda game, state: game.picture(state),
    "ansi": lambda game, state: game.to_text(state),
}
METADATA: dict[str, Any] = {"render_modes": list(RENDERERS), "render_fps": 8}


def game_for(name: str, options: Mapping[str, object], *, opposed: bool) -> Game:
    """The game under these options. Those of a `format` fill in the rest, or else the env's own defaults."""
    kind, settings = game_type(name), dict(options)
    formats = {"solo": name} | {str(contest.name): contest.game for contest in kind.contests}
    wanted = settings.pop("format", None)
    if wanted is None:
        base = formats.get("duel", name) if opposed else f"{name}:{GAMES[name].env_options}"
    elif str(wanted) in formats:
        base = formats[str(wanted)]
    else:
        raise unknown("format", wanted, formats)
    try:
        game = kind(kind.options_type.parse(name, {**split_spec(base)[1], **settings}))
    except InputError as error:
        if not opposed:
            raise
        raise InputError(f"{error} (with an opponent, the game is {base})") from None
    if opposed and game.players == 1 and GARBAGE_SENT not in game.stats(game.new_state(0)):
        raise InputError(f"{game.spec} has one player and sends no garbage, so it takes no opponent")
    if not opposed and game.players > 1:
        raise InputError(f"{game.spec} has {game.players} players; name the other with opponent=SPEC")
    return game


def observation_space(game: Game) -> Box:
    observation = game.observation
    return Box(observation.low, observation.high, observation.shape, observation.dtype)  # type: ignore[arg-type]


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDERERS:
        raise unknown("render mode", mode, RENDERERS)
    return mode


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, not {shorten(seed)}")
    return int(seed)


def fresh_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(MAX_SEED, endpoint=True))


def position_in(options: Mapping[str, object] | None, *other_keys: str) -> str | None:
    """The position text among the options of `reset`, if there is one."""
    for key in options or {}:
        if key not in ("position", *other_keys):
            raise unknown("reset option", key, ("position", *other_keys))
    position = (options or {}).get("position")
    if not isinstance(position, str | None):
        raise InputError(f"a position is text, not {shorten(position)}")
    return position
