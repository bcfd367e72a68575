"""The `dqn` agent: one look by the network, and the legal move that it values most."""

from typing import ClassVar

import numpy as np

from ....engine.envs.kernels import LEARNER
from ....engine.errors import InputError
from ....engine.game import Game, State
from ....engine.jit import Array
from ....engine.specs import Options
from ...agent import Agent
from ...decision import Candidate, Decision, Term
from ...weights_file import content_hash, find_weights_file, weights_option
from .adapter import Adapter


class DqnOptions(Options):
    weights: str = weights_option("dqn")


class DqnAgent(Agent):
    name = "dqn"
    summary = "Asks a neural network what each move is worth (deep Q-network)"
    how = (
        "A network learned from its own games how much reward follows each move. It looks at the position "
        "once and plays the legal move that it values most, with no search."
    )
    options_type = DqnOptions
    adapter_type: ClassVar[type[Adapter]] = Adapter

    def __init__(self, game: Game, options: DqnOptions) -> None:
        super().__init__(game, options)
        path = find_weights_file(game.name, self.name, options.weights)
        from .network import Judge  # torch is slow to import

        self._adapter = self.adapter_type(game)
        self._judge, self._hash = Judge(path, self._adapter), content_hash(path)

    @property
    def content_hash(self) -> str:
        return self._hash

    def pick(self, seen: State, player: int) -> int:
        _, _, advantages = self._look(seen, player)
        return max(advantages, key=advantages.__getitem__)

    def think(self, seen: State, player: int) -> Decision:
        planes, value, advantages = self._look(seen, player)
        candidates = [
            Candidate(
                action,
                value + advantage,
                terms=[Term("the position", value), Term("this move's advantage", advantage)],
                rated_after=None,
            )
            for action, advantage in advantages.items()
        ]
        return Decision(
            max(advantages, key=advantages.__getitem__),
            candidates,
            unit="discounted reward",
            overlays=self._adapter.overlays(self.game.observe(seen, player)),
            inputs=self._adapter.pictures(planes),
        )

    def _look(self, seen: State, player: int) -> tuple[Array, float, dict[int, float]]:
        """The network's input, the position's value, and each legal action's advantage."""
        game = self.game
        if game.action_count(player) != game.action_count(LEARNER):
            raise InputError(f"dqn cannot be the player who {game.roles[player]}")
        sight = self._adapter.see(game.observe(seen, player)[None], np.zeros(1, np.int64))
        value, advantages = self._judge(sight.planes)
        legal = game.legal_mask(seen, player)
        rated = zip(sight.actions[0].tolist(), advantages, strict=True)
        return sight.planes[0], value, {action: advantage for action, advantage in rated if legal[action]}
