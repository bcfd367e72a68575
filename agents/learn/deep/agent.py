"""An agent that asks a network once, and plays its favourite move or draws one."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from ....engine.errors import InputError
from ....engine.game import Game, State
from ....engine.jit import Array
from ....engine.rules import LEARNER
from ....engine.specs import Options
from ...agent import Agent
from ...decision import Candidate, Decision, Term
from ...weights_file import content_hash, find_weights_file
from .adapter import Adapter, Sight


class NetworkOptions(Options):
    weights: str
    temperature: float | None = Field(
        None,
        ge=0,
        le=100,
        description="0 plays its favourite move; higher draws others more often. "
        "By default it draws only where a useless move would leave it stuck",
    )


class Opinion(NamedTuple):
    """The network's, of one position."""

    sight: Sight
    actions: Array
    """The legal ones."""
    preferences: Array
    """For each of them. Only their differences count."""
    position_value: float


class NetworkAgent(Agent):
    adapter_type: ClassVar[type[Adapter]] = Adapter
    unit: ClassVar[str]
    unsticking_temperature: ClassVar[float]
    """The default in a game that can stall."""

    def __init__(self, game: Game, options: Any) -> None:
        super().__init__(game, options)
        self._weights_file = path = find_weights_file(game.name, self.name, options.weights)
        from .network_file import Judge, NetworkFile  # torch is slow to import

        self._adapter = adapter = self.adapter_type(game)
        self._judge, self._hash = Judge(NetworkFile(path, adapter, self.name)), content_hash(path)
        usual = self.unsticking_temperature if adapter.can_stall else 0
        self._temperature = usual if options.temperature is None else options.temperature

    @property
    def content_hash(self) -> str:
        return self._hash

    def pick(self, seen: State, player: int) -> int:
        return self._settle_on(self._ask(seen, player), seen)[0]

    def think(self, seen: State, player: int) -> Decision:
        return self._explain(self._ask(seen, player), seen, player)

    def _explain(self, opinion: Opinion, seen: State, player: int) -> Decision:
        action, chances = self._settle_on(opinion, seen)
        weighed = zip(opinion.actions.tolist(), self._values(opinion).tolist(), chances, strict=True)
        candidates = [
            Candidate(each, value, probability=chance, terms=self._terms(opinion, place), rated_after=None)
            for place, (each, value, chance) in enumerate(weighed)
        ]
        return Decision(
            action,
            candidates,
            unit=self.unit,
            note="It drew this move by lot, with the chances shown." if self._temperature else "",
            overlays=self._adapter.overlays(self.game.observe(seen, player)),
            inputs=self._adapter.pictures(opinion.sight.planes[0]),
        )

    def values(self, state: State, player: int, seed: int) -> Array:
        opinion = self._ask(self._seen(state, player, seed), player)
        values = np.full(self.game.action_count(player), -np.inf)
        values[opinion.actions] = self._values(opinion)
        return values

    @abstractmethod
    def _look(self, planes: Array, allowed: Array) -> tuple[float, Array]:
        """The position's value, and a preference for each of the network's outputs."""

    @abstractmethod
    def _values(self, opinion: Opinion) -> Array:
        """The preferences, in `unit`."""

    def _terms(self, opinion: Opinion, place: int) -> list[Term]:
        return []

    def _ask(self, seen: State, player: int) -> Opinion:
        game = self.game
        if game.action_count(player) != game.action_count(LEARNER):
            raise InputError(f"{self.name} cannot be the player who {game.roles[player]}")
        sight = self._adapter.see_plainly(game.observe(seen, player)[None])
        allowed = sight.allowed(game.legal_mask(seen, player)[None])
        value, preferences = self._look(sight.planes, allowed)
        return Opinion(sight, sight.actions[allowed], preferences[allowed[0]], value)

    def _settle_on(self, opinion: Opinion, seen: State) -> tuple[int, list[float | None]]:
        return self._draw(opinion.actions, opinion.preferences, lambda: np.random.default_rng(seen["rng"]))

    def _draw(
        self, actions: Array, preferences: Array, dice: Callable[[], np.random.Generator]
    ) -> tuple[int, list[float | None]]:
        """The action, and the chance that each had if there was a draw. Only a draw pays for making dice."""
        if not self._temperature:
            return int(actions[preferences.argmax()]), [None] * len(actions)
        chances = softmax(preferences, self._temperature)
        return int(dice().choice(actions, p=chances)), chances.tolist()


def softmax(preferences: Array, temperature: float = 1) -> Array:
    with np.errstate(over="ignore"):  # a tiny temperature sends all but the best to -inf, as it should
        weights: Array = np.exp((preferences - preferences.max(-1, keepdims=True)) / temperature)
    weights /= weights.sum(-1, keepdims=True)
    return weights
