"""A Gymnasium env with images and discrete actions, named as `[MODULE:]ID[:key=value,…]`."""

import contextlib
import importlib
import json
from typing import Any, NamedTuple, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from ...engine.errors import InputError, shorten
from ...engine.game import Game
from ...engine.jit import Array
from ...engine.registry import GAMES
from ...engine.specs import join_spec, split_spec
from ..learn.deep.adapter import BRIGHTEST
from ..learn.pixels.frames import frame_of
from .spec import ENV_SPEC

_CHANNELS = 1, 3, 4  # grey, RGB and RGBA
_HALF_AN_HOUR = 27_000  # moves of an Atari game


class Step(NamedTuple):
    frame: Array
    points: float
    terminated: bool
    truncated: bool


class GymGame:
    """Making one can import any module, so never give it a visitor's text."""

    players = 1

    def __init__(self, spec: str) -> None:
        parts = ENV_SPEC.fullmatch(spec.strip())
        if not parts:
            raise InputError(f"{shorten(spec)} is not a Gymnasium id, such as ALE/Pong-v5")
        self.name, self._module = parts["id"], parts["module"] or ""
        settings = dict(sorted(split_spec(parts["settings"] or "")[1].items()))
        self.spec = self._module + join_spec(self.name, settings)
        self._arguments = {key: _typed(value) for key, value in settings.items()}
        with contextlib.closing(Console(self)) as console:
            self._buttons, self.move_limit = console.buttons, console.step_limit or _HALF_AN_HOUR

    def action_count(self, player: int) -> int:
        return self._buttons

    def as_game(self) -> Game:
        """For `pixel-dqn` alone, which asks only for a name, a spec, and the players and their actions."""
        return cast(Game, self)

    def new_env(self) -> gymnasium.Env[Any, Any]:
        if self.name.startswith("qcade/"):
            raise InputError(f"{self.name} is a game of Qcade's own; name it as one of: {', '.join(GAMES)}")
        has_atari = _register_atari()
        try:
            return gymnasium.make(self._module + self.name, **self._arguments)
        except Exception as error:  # noqa: BLE001 - an env may refuse its arguments with any error
            reason = str(error).partition(" was raised from the environment creator")[0]
            is_unknown = isinstance(error, gymnasium.error.UnregisteredEnv)
            if is_unknown and not has_atari:
                hint = "Atari games need the ale-py package: pip install '.[atari]'"
                reason = hint if self.name.startswith("ALE/") else f"{reason} {hint}"
            raise InputError(f"cannot make {shorten(self.spec, 80)}: {reason}") from None


class Console:
    """One env, as frames and buttons numbered from 0."""

    def __init__(self, game: GymGame) -> None:
        self._env = env = game.new_env()
        seen, actions = env.observation_space, env.action_space
        if not (isinstance(seen, Box) and _is_image(seen)):
            env.close()
            raise InputError(
                f"{game.name} does not show images: it observes {shorten(seen, 80)}. An image is grey, RGB "
                "or RGBA, with values from 0 to 255 or floats from 0 to 1"
            )
        if not isinstance(actions, Discrete):
            env.close()
            raise InputError(f"{game.name} has no discrete actions: it takes {shorten(actions, 80)}")
        self.buttons, self._first_action = int(actions.n), int(actions.start)
        self.step_limit = env.spec.max_episode_steps if env.spec else None
        self._scale = BRIGHTEST / float(seen.high.max())

    def begin(self, seed: int | None) -> Array:
        """The first frame of a game. With no seed, the env's dice roll on from the game before."""
        return self._frame(self._env.reset(seed=seed)[0])

    def press(self, button: int) -> Step:
        image, points, terminated, truncated, _ = self._env.step(self._first_action + button)
        return Step(self._frame(image), float(points), bool(terminated), bool(truncated))

    def close(self) -> None:
        self._env.close()

    def _frame(self, image: Array) -> Array:
        if image.dtype != np.uint8:
            image = np.rint(image * self._scale).clip(0, BRIGHTEST).astype(np.uint8)
        if image.ndim == 3 and image.shape[2] not in _CHANNELS:
            image = np.moveaxis(image, 0, 2)
        return frame_of(image[..., 0] if image.shape[2:] == (1,) else image)


def _is_image(space: Box) -> bool:
    shape, is_float = space.shape, np.issubdtype(space.dtype, np.floating)
    has_layout = len(shape) == 2 or (len(shape) == 3 and (shape[2] in _CHANNELS or shape[0] in _CHANNELS))
    whites = (1, BRIGHTEST) if is_float else (BRIGHTEST,)
    return has_layout and not space.low.any() and any((space.high == white).all() for white in whites)


def _register_atari() -> bool:
    """Importing the package is what tells Gymnasium of its games."""
    try:
        atari = importlib.import_module("ale_py")
    except ImportError:
        return False
    atari.ALEInterface.setLoggerMode(atari.LoggerMode.Error)  # or it greets us once for each console
    return True


def _typed(value: str) -> Any:
    """A number, true, false or null where it reads as one, and otherwise text."""
    try:
        return json.loads(value)
    except ValueError:
        return value
