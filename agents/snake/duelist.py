"""The agent for the duel, and how it accounts for a move."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field

from ...engine.game import Game, State
from ...engine.rules import CHANCE
from ...engine.snake.board import NONE
from ...engine.snake.rules import closed_rings
from ...engine.specs import Options
from ..agent import Agent
from ..compiled import CompiledAgent
from ..decision import Branch, Candidate, Decision, Overlay, Term
from .maximin import DEEPEST, Search, list_moves, new_search, play_tick, worst_case
from .racer import Racer
from .reach import new_reach
from .territory import DRAWN, FEATURES, Judge, first_to_arrive, rate, rate_ending

_NO_BUDGET = 2**62


def _weight(default: float, description: str) -> Any:
    return Field(default, ge=-50, le=50, description=description)


class DuelistOptions(Options):
    nodes: int = Field(
        6000,
        ge=9,
        le=10_000_000,
        description="The most boards that it looks at for one move",
        json_schema_extra={"visitor_maximum": 20_000},
    )
    depth: int = Field(DEEPEST, ge=1, le=DEEPEST, description="The most moves that it looks ahead")
    wary: bool = Field(True, description="Whether it expects the worst reply, or the rival to go straight on")
    sight: int = Field(80, ge=1, le=80, description="How many moves away it sees territory and fruit")
    foresight: int = Field(10, ge=0, le=100, description="Moves before a ring closes that it gives it up")
    territory: float = _weight(1, "Worth of a cell that it can reach before its rival")
    length: float = _weight(8, "Worth of being a cell longer")
    claim: float = _weight(6, "Worth of being first to the fruit, the sooner the more")
    approach: float = _weight(0, "Worth of being a cell nearer to the fruit, whoever is first")
    hunger: float = _weight(-2, "Worth of each move by which its health may fall short of the next meal")
    centre: float = _weight(1, "Worth of being a ring further from the edge")


class _Account:
    """A finished search's tree. Pruning left only bounds, so each branch is searched again for its value."""

    def __init__(self, game: Game, search: Search, seen: State, player: int, chosen: int) -> None:
        self.game, self.search, self.seen, self.player, self.chosen = (
            game,
            search,
            seen.copy(),
            player,
            chosen,
        )
        self.depth = int(search.progress[0]["depth"])
        self._scratch_lock = threading.Lock()

    def tree(self, path: Sequence[int]) -> list[Branch]:
        """It stops where a fruit is eaten: the search played on without one, which the rules do not."""
        board = self._board_after(path)
        if len(path) > 1 and (board["turn"] == CHANCE or self._is_leaf(board, len(path) // 2)):
            return []
        return self._branches(path)

    def describe(self, candidate: Candidate) -> None:
        """Give it the terms and the territory of the board at the end of its expected line."""
        line, is_shown = [candidate.action], True
        while True:
            reply = next(branch for branch in self._branches(line) if branch.best)
            line.append(reply.action)
            if self._is_leaf(board := self._board_after(line), len(line) // 2):
                break
            is_shown &= reply.expandable
            line.append(next(branch.action for branch in self._branches(line) if branch.best))
        if board["crashes"] > self.seen["crashes"]:
            worth = rate_ending(board, self.player, len(line) // 2)
            ending = "drawn" if worth == DRAWN else "won" if worth > 0 else "lost"
            candidate.terms, candidate.rated_after = [Term(f"round {ending}", worth)], None
            return
        judge = self.search.judge
        rate(judge, board, self.game.tables, self.player, len(line) // 2)
        candidate.terms = [
            Term(name, feature * weight, feature, weight, option=name)
            for name, feature, weight in zip(
                FEATURES, judge.features.tolist(), judge.weights.tolist(), strict=True
            )
            if weight
        ]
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

    def _board_after(self, path: Sequence[int]) -> State:
        board = self.seen.copy()
        for move, reply in zip(path[::2], path[1::2], strict=False):
            play_tick(board, self.game.tables, self.player, move, reply)
        return board

    def _is_leaf(self, board: State, ticks: int) -> bool:
        return ticks >= self.depth or bool(board["crashes"] > self.seen["crashes"])

    def _moves(self, board: State, snake: int) -> list[int]:
        moves, straight = np.zeros(3, np.int64), int(board["cells"][board["head"][snake]] % 4)
        only_straight = snake != self.player and not self.search.wary
        return list(
            moves[: list_moves(board, self.game.tables, snake, straight, only_straight, moves)].tolist()
        )

    def _value(self, board: State, tick: int, move: int, reply: int) -> float:
        with self._scratch_lock:
            self.search.boards[tick] = board
            return worst_case(
                self.search, self.game.tables, self.player, tick, move, reply, self.depth, _NO_BUDGET
            )

    def _branches(self, path: Sequence[int]) -> list[Branch]:
        board, tick, rival = self._board_after(path), len(path) // 2, 1 - self.player
        if len(path) % 2 == 0:
            moves = self._moves(board, self.player) if path else self.game.legal_actions(board, self.player)
            values = {move: self._value(board, tick, move, NONE) for move in moves}
            moves.sort(key=lambda move: -values[move])
            best = moves[0] if path else self.chosen
            return [
                Branch(self.player, move, values[move], best=move == best, expandable=True) for move in moves
            ]
        values = {reply: self._value(board, tick, path[-1], reply) for reply in self._moves(board, rival)}
        replies, branches = sorted(values, key=values.__getitem__), []
        for reply in replies:
            after = self._board_after([*path, reply])
            goes_on = after["turn"] != CHANCE and not self._is_leaf(after, tick + 1)
            branches.append(
                Branch(rival, reply, values[reply], best=reply == replies[0], expandable=bool(goes_on))
            )
        return branches


class Duelist(CompiledAgent):
    name = "duelist"
    summary = "Fights for territory, and expects the worst reply (maximin search over simultaneous moves)"
    how = (
        "Both snakes move at once, so it pairs each of its moves with each of its rival's, several moves "
        "deep, and takes the move whose worst case is best. It rates a board by the cells that each snake "
        "can reach first (a Voronoi diagram), and by length, fruit, health and the closing walls."
    )
    options_type = DuelistOptions

    @classmethod
    def for_game(cls, game: Game) -> type[Agent]:
        return cls if game.players == 2 else _LoneDuelist

    def new_brain(self) -> Search:
        options, cells = self.options, int(self.game.tables["size"])
        weights = np.array([getattr(options, name) for name in FEATURES], np.float64)
        judge = Judge(new_reach(), np.zeros_like(weights), weights, options.sight, options.foresight)
        return new_search(judge, self.game.blank, cells, options.depth, options.nodes, options.wary)

    def explain(
        self, brain: Search, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        nodes, account = int(brain.progress[0]["nodes"]), _Account(self.game, brain, seen, player, action)
        for candidate in candidates:
            account.describe(candidate)
        moves = "one move" if account.depth == 1 else f"{account.depth} moves"
        rival = "the worst reply each time" if brain.wary else "its rival to go straight on while it can"
        note = f"It looked {moves} ahead, and expected {rival}."
        return Decision(action, candidates, "board rating", note, nodes, account.tree, account.territories())


class _LoneDuelist(Racer):
    name = "duelist"
    summary = "With no rival to fight, it plays as the racer does (breadth-first search)"
