"""The agent that plays the other side of a duel."""

import pkgutil
from typing import Self

from ..errors import InputError, shorten
from ..game import Game, State
from .kernels import LEARNER

_MOST_MOVES_IN_A_ROW = 1000


class Opponent:
    def __init__(self, game: Game, spec: object) -> None:
        if not isinstance(spec, str):
            raise InputError(f'an opponent is an agent\'s spec, such as "random", not {shorten(spec)}')
        self._game, self._spec = game, spec
        self._players = [player for player in range(game.players) if player != LEARNER]
        # Agents are built on the engine, so the engine may not import them. This is the one place where it
        # needs one, and it looks the factory up by name, only when a user asks for an opponent.
        self._agent = pkgutil.resolve_name("qcade.agents.roster:make_agent")(game, spec)

    def __reduce__(self) -> tuple[type[Self], tuple[Game, str]]:
        """An agent keeps nothing between moves, so a copy of an env can make its own from the spec."""
        return type(self), (self._game, self._spec)

    def reply(self, state: State, seed: int) -> None:
        """Move for as long as it is the opponent's turn."""
        self._agent.play(state, self._players, seed, _MOST_MOVES_IN_A_ROW)
