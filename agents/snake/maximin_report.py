"""Reading a finished duel search. Pruning left only bounds, so each branch is searched again."""

import threading
from collections.abc import Sequence

import numpy as np

from ...engine.game import Game, State
from ...engine.rules import CHANCE
from ...engine.snake.board import HEAD_ON, NONE, heading
from ...engine.snake.duel import closed_rings
from ..decision import Branch, Candidate, Overlay, Term
from .maximin import CANNOT_TURN, Search, list_moves, play_tick, turning_cost, worst_case
from .territory import DRAWN, DREADED, FEATURES, first_to_arrive, rate, rate_ending

_NO_BUDGET = 2**62
_ENDINGS = {DRAWN: "round drawn", DREADED: "a clash of heads, which it dreads"}


class MaximinReport:
    """A path alternates the snake's moves and its rival's replies."""

    def __init__(self, game: Game, search: Search, seen: State, player: int, chosen: int) -> None:
        self.game, self.search, self.seen = game, search, seen.copy()
        self.player, self.chosen = player, chosen
        self.depth = int(search.progress[0]["depth"])
        self._scratch_lock = threading.Lock()

    def tree(self, path: Sequence[int]) -> list[Branch]:
        """It stops where a fruit is due: the search played on without one, which the rules do not."""
        return self._branches(path) if len(path) < 2 or self._goes_on(path) else []

    def describe(self, candidate: Candidate) -> None:
        """Give it the terms of the board at the end of its expected line."""
        line, is_shown = [candidate.action], True
        while not self._is_leaf(line):
            is_shown &= len(line) < 2 or self._goes_on(line)
            line.append(next(branch.action for branch in self._branches(line) if branch.best))
        board, judge, ticks = self._board_after(line), self.search.judge, len(line) // 2
        if self._ends_round(board):
            worth = rate_ending(judge, board, self.player, ticks)
            lost = "lost head to head" if board["fate"][self.player] == HEAD_ON else "round lost"
            candidate.terms = [Term(_ENDINGS.get(worth, "round won" if worth > 0 else lost), worth)]
        else:
            rate(judge, board, self.game.tables, self.player, ticks)
            rated = zip(FEATURES, judge.features.tolist(), judge.weights.tolist(), strict=True)
            candidate.terms = [
                Term(name, feature * weight, feature, weight, option=name)
                for name, feature, weight in rated
                if weight
            ]
        if cost := self._turning_cost(candidate.action):
            candidate.terms.append(Term("cannot turn again so soon" if cost == CANNOT_TURN else "turn", cost))
        candidate.rated_after = len(line) if is_shown else None

    def territories(self) -> list[Overlay]:
        """The cells that each snake can reach first, as the board stands."""
        judge, tables, size = self.search.judge, self.game.tables, int(self.game.tables["size"])
        rate(judge, self.seen, tables, self.player, 0)
        lasts = tables["ring"][:size] >= closed_rings(int(self.seen["age"]) + judge.foresight, tables)
        own = first_to_arrive(self.seen, self.player) ^ self.player
        return [
            Overlay(name, "area", np.flatnonzero(lasts & (judge.reach.source[:size] == source)).tolist())
            for name, source in (("its territory", own), ("the rival's territory", 1 - own))
        ]

    def _branches(self, path: Sequence[int]) -> list[Branch]:
        is_reply = len(path) % 2
        mover = self.player ^ is_reply
        values = {move: self._value([*path, move]) for move in self._moves(path, mover)}
        ranked = sorted(values, key=values.__getitem__, reverse=not is_reply)
        best = ranked[0] if path else self.chosen  # a tie at the root was settled by lot
        return [
            Branch(mover, move, values[move], best=move == best, expandable=self._goes_on([*path, move]))
            for move in ranked
        ]

    def _moves(self, path: Sequence[int], snake: int) -> list[int]:
        if not path:
            return self.game.legal_actions(self.seen, snake)
        board, moves = self._board_after(path), np.zeros(3, np.int64)
        only_straight = snake != self.player and not self.search.habits.wary
        count = list_moves(board, self.game.tables, snake, heading(board, snake), only_straight, moves)
        return list(moves[:count].tolist())

    def _value(self, path: Sequence[int]) -> float:
        tick = (len(path) - 1) // 2
        move, reply, *_ = *path[2 * tick :], NONE
        with self._scratch_lock:
            self.search.boards[tick] = self._board_after(path[: 2 * tick])
            value = worst_case(
                self.search, self.game.tables, self.player, tick, move, reply, self.depth, _NO_BUDGET
            )
        return value + self._turning_cost(path[0])

    def _turning_cost(self, move: int) -> float:
        return turning_cost(self.search.habits, self.seen, self.game.tables, self.player, move)

    def _board_after(self, path: Sequence[int]) -> State:
        board = self.seen.copy()
        for move, reply in zip(path[::2], path[1::2], strict=False):
            play_tick(board, self.game.tables, self.player, move, reply)
        return board

    def _ends_round(self, board: State) -> bool:
        return bool(board["crashes"] > self.seen["crashes"])

    def _is_leaf(self, path: Sequence[int]) -> bool:
        return len(path) >= 2 * self.depth or self._ends_round(self._board_after(path))

    def _goes_on(self, path: Sequence[int]) -> bool:
        return not self._is_leaf(path) and bool(self._board_after(path)["turn"] != CHANCE)
