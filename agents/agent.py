"""An agent: a position and a seed in, a choice out. It keeps nothing, so any move can be recomputed."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np

from ..engine.game import Game, State
from ..engine.jit import Array
from ..engine.specs import Options
from .decision import Decision
from .past import Past

MOVE = np.dtype([("player", np.int32), ("action", np.int32)])


class Agent(ABC):
    name: ClassVar[str]
    summary: ClassVar[str]
    """What it does in plain words, with the textbook term beside them."""
    how: ClassVar[str]
    options_type: ClassVar[type[Options]] = Options
    revision: ClassVar[int] = 1
    """Raise this with any change to the code that changes a decision."""

    def __init__(self, game: Game, options: Any) -> None:
        self.game = game
        self.options = options
        self.spec: str = options.spec(self.name)
        self.resolved_spec: str = options.spec(self.name, resolved=True)

    @classmethod
    def for_game(cls, game: Game) -> type["Agent"]:
        """Override this where the game's options call for another agent under the same name."""
        return cls

    @property
    def content_hash(self) -> str:
        """A hash of the files that it plays from."""
        return ""

    @property
    def fingerprint(self) -> str:
        """Equal fingerprints decide alike."""
        identity = f"{self.resolved_spec} {self.revision} {self.content_hash}"
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    def recalling(self, past: Past) -> Self:
        """This agent, shown what led up to the position. Few look; one that does adds to it in `play`."""
        return self

    @abstractmethod
    def think(self, seen: State, player: int) -> Decision:
        """Decide from a concealed copy of the state, whose RNG is the agent's own."""

    def pick(self, seen: State, player: int) -> int:
        """`think` without the explanation."""
        return self.think(seen, player).action

    def decide(self, state: State, player: int, seed: int) -> Decision:
        """The choice and its reasons. `player` must be to move."""
        return self.think(self._seen(state, player, seed), player)

    def choose(self, state: State, player: int, seed: int) -> int:
        """The action of `decide`, sooner."""
        return self.pick(self._seen(state, player, seed), player)

    def values(self, state: State, player: int, seed: int) -> Array:
        """The values behind `decide`, one for each action: -inf where it gave none."""
        values = np.full(self.game.action_count(player), -np.inf)
        for candidate in self.decide(state, player, seed).candidates:
            values[candidate.action] = candidate.value
        return values

    def play(self, state: State, players: Sequence[int], seed: int, limit: int) -> Array:
        """Move in place while one of `players` is to move, at most `limit` times. Returns the MOVEs made."""
        moves: list[tuple[int, int]] = []
        while len(moves) < limit and (movers := [p for p in self.game.to_move(state) if p in players]):
            moves.append((movers[0], self.choose(state, movers[0], seed)))
            self._step(state, *moves[-1])
        return np.array(moves, MOVE)

    def _step(self, state: State, player: int, action: int) -> None:
        self.game.step(state, player, action)

    def _seen(self, state: State, player: int, seed: int) -> State:
        self.game.check_turn(state, player)
        return self.game.concealed(state, player, seed)
