"""Agents that think in a kernel. The same kernel makes one choice, explains it, or plays a whole game."""

import threading
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..engine import rules
from ..engine.bits import lowest_one
from ..engine.game import Game, State
from ..engine.jit import Array, Record, kernel
from ..engine.rng import random_below
from .agent import MOVE, Agent
from .decision import Candidate, Decision


class Desk(NamedTuple):
    """One thread's scratch space for choosing."""

    seen: Array
    legal: Array
    values: Array


def weigh(brain: Any, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    """Write a value for each legal action. Each kind of brain, a NamedTuple of arrays, fills this in."""
    raise NotImplementedError


@kernel
def _pick(brain: Any, desk: Desk, seen: Record, tables: Record, player: int) -> int:
    """The action of highest value, with ties drawn by lot."""
    desk.legal[:] = False
    rules.mark_legal(seen, tables, player, desk.legal)
    weigh(brain, seen, tables, player, desk.legal, desk.values)
    best, ties = -1, 0
    for action in range(len(desk.legal)):
        if not desk.legal[action]:
            continue
        if best < 0 or desk.values[action] > desk.values[best]:
            best, ties = action, 1
        elif desk.values[action] == desk.values[best]:
            ties += 1
            if random_below(seen.rng, 0, ties) == 0:
                best = action
    return best


@kernel
def _play(
    brain: Any, desk: Desk, state: Record, tables: Record, players: int, seed: int, moves: Array
) -> int:
    made = 0
    while made < len(moves) and state.turn & players:
        player = lowest_one(state.turn & players)
        desk.seen[0] = state
        rules.conceal(desk.seen[0], tables, player, seed)
        action = _pick(brain, desk, desk.seen[0], tables, player)
        rules.step(state, tables, player, action)
        moves[made].player, moves[made].action = player, action
        made += 1
    return made


def most_actions(game: Game) -> int:
    return max(game.action_count(player) for player in range(game.players))


class CompiledAgent(Agent):
    def __init__(self, game: Game, options: Any) -> None:
        super().__init__(game, options)
        self._per_thread = threading.local()

    @abstractmethod
    def new_brain(self) -> Any:
        """The NamedTuple that `weigh` works with: settings, weights and scratch space."""

    @abstractmethod
    def explain(
        self, brain: Any, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        """Describe the choice that `brain` has just made. The brain is the decision's to keep."""

    def think(self, seen: State, player: int) -> Decision:
        brain, desk = self.new_brain(), self._new_desk()
        action = _pick(brain, desk, seen, self.game.tables, player)
        candidates = [
            Candidate(legal, float(desk.values[legal])) for legal in desk.legal.nonzero()[0].tolist()
        ]
        return self.explain(brain, seen, player, action, candidates)

    def pick(self, seen: State, player: int) -> int:
        brain, desk = self._workspace()
        return _pick(brain, desk, seen, self.game.tables, player)

    def values(self, state: State, player: int, seed: int) -> Array:
        brain, desk = self._workspace()
        _pick(brain, desk, self._seen(state, player, seed), self.game.tables, player)
        return np.where(desk.legal, desk.values, -np.inf)[: self.game.action_count(player)]

    def play(self, state: State, players: Sequence[int], seed: int, limit: int) -> Array:
        brain, desk = self._workspace()
        moves = np.empty(limit, MOVE)
        player_bits = sum(1 << player for player in players)
        return moves[: _play(brain, desk, state, self.game.tables, player_bits, seed, moves)]

    def _new_desk(self) -> Desk:
        actions = most_actions(self.game)
        return Desk(np.zeros(1, self.game.blank.dtype), np.zeros(actions, np.bool_), np.zeros(actions))

    def _workspace(self) -> tuple[Any, Desk]:
        if not hasattr(self._per_thread, "workspace"):
            self._per_thread.workspace = self.new_brain(), self._new_desk()
        workspace: tuple[Any, Desk] = self._per_thread.workspace
        return workspace
