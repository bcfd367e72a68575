"""The agent that plays the other side of a duel: on the learner's board, or on one of its own."""

import pkgutil
from collections.abc import Sequence
from typing import Self

from .. import rules
from ..errors import InputError, shorten
from ..game import Game, State
from ..records import copy_of
from ..rules import LEARNER, OVER, RIVAL
from .common import GARBAGE_SENT
from .kernels import episode_seed

_MOST_MOVES_IN_A_ROW = 1000
_RIVALS_EPISODE = -1  # no episode of the learner's has this number, so the boards never share their luck


class _Agent:
    def __init__(self, game: Game, spec: str) -> None:
        self._game, self._spec = game, spec
        # Agents are built on the engine, so the engine may not import them. This is the one place where it
        # needs one, and it looks the factory up by name, only when a user asks for an opponent.
        self._agent = pkgutil.resolve_name("qcade.agents.roster:make_agent")(game, spec)

    def __reduce__(self) -> tuple[type[Self], tuple[Game, str]]:
        """An agent keeps nothing between moves, so a copy of an env can make its own from the spec."""
        return type(self), (self._game, self._spec)

    def play(self, state: State, players: Sequence[int], seed: int, limit: int) -> None:
        self._agent.play(state, players, seed, limit)


class OtherPlayer:
    """Takes every turn on the learner's board that is not the learner's."""

    def __init__(self, game: Game, spec: str) -> None:
        self._agent, self._seed = _Agent(game, spec), 0
        self._players = [player for player in range(game.players) if player != LEARNER]

    def begin(self, state: State, seed: int) -> None:
        self._seed = seed
        self.reply(state, 0)

    def reply(self, state: State, points: float) -> float:
        """Answer a step in which the learner scored `points`, and return the whole step's reward."""
        score_before = state["scores"][LEARNER]
        self._agent.play(state, self._players, self._seed, _MOST_MOVES_IN_A_ROW)
        return points + float(state["scores"][LEARNER] - score_before)


class OtherBoard:
    """Plays a board of its own, move for move. The two trade garbage, and the first to end decides."""

    def __init__(self, game: Game, spec: str) -> None:
        self._game, self._agent, self._seed = game, _Agent(game, spec), 0
        self._board = self._answered = copy_of(game.blank)

    def begin(self, state: State, seed: int) -> None:
        self._seed = episode_seed(seed, _RIVALS_EPISODE)
        self._board, self._answered = self._game.new_state(self._seed), copy_of(state)

    def reply(self, state: State, points: float) -> float:
        """1 for a win and -1 for a loss. Paid in points, a learner would keep its opponent alive."""
        game, board = self._game, self._board
        if state["moves"] == self._answered["moves"]:
            return 0  # the action was illegal
        if not game.is_over(state):
            self._send_garbage(self._answered, state, to=board)
            before = copy_of(board)
            self._agent.play(board, [LEARNER], self._seed, 1)
            if not game.is_over(board):
                self._send_garbage(before, board, to=state)
        self._answered = copy_of(state)
        if game.is_over(board):
            state["turn"] = OVER
            return -1 if game.won(board) else 1
        if game.is_over(state):
            return 1 if game.won(state) else -1
        return 0

    def _send_garbage(self, before: State, after: State, *, to: State) -> None:
        amount = self._game.stats(after)[GARBAGE_SENT] - self._game.stats(before)[GARBAGE_SENT]
        rules.step(to, self._game.tables, RIVAL, amount)


def make_opponent(game: Game, spec: object) -> OtherPlayer | OtherBoard:
    if not isinstance(spec, str):
        raise InputError(f'an opponent is an agent\'s spec, such as "random", not {shorten(spec)}')
    return OtherPlayer(game, spec) if game.players > 1 else OtherBoard(game, spec)
