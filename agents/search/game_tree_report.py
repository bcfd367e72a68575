"""A finished game-tree search, opened level by level for whoever looks.

The search keeps no tree. But what happens below a node depends only on its position, its depth and its alpha
and beta, so searching again from those retraces the very steps that made the choice.
"""

import functools
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...engine.game import Game, State
from ...engine.jit import Array, Record
from ..decision import Branch
from .game_tree import AVERAGE, LEAF, MAX, MIN, NO_LIMIT, Search, search_below

_CHOOSERS: dict[int, Literal["max", "min", "chance"]] = {MAX: "max", MIN: "min", AVERAGE: "chance"}
_REMEMBERED = 256


@dataclass(frozen=True)
class Opened:
    """A node whose search has ended, with its children by action."""

    state: State
    node: Record
    legal: list[int]
    odds: list[float]
    children: Array

    def was_searched(self, action: int) -> bool:
        return action in self.legal and bool(action <= self.node["action"])

    def leads_on(self, action: int) -> bool:
        return self.was_searched(action) and bool(self.children[action]["kind"] != LEAF)


class Retraced:
    """A decision's `tree`. It takes over a search that has just chosen."""

    def __init__(
        self, game: Game, search: Search, chosen: int, actor: Callable[[State, int], str | None]
    ) -> None:
        self._game, self._search, self._chosen, self._actor = game, search, chosen, actor
        self.root = self._copy_top()
        self._lock = threading.Lock()  # two viewers may share a decision, and it has one stack
        self._open = functools.lru_cache(_REMEMBERED)(self._search_again)

    def __call__(self, path: Sequence[int]) -> list[Branch]:
        opened = self._open(tuple(path))
        if opened is None:
            return []
        best = int(opened.node["best"]) if path else self._chosen
        return [self._branch(opened, action, action == best) for action in opened.legal]

    def _search_again(self, path: tuple[int, ...]) -> Opened | None:
        if not path:
            return self.root
        parent, action, search = self._open(path[:-1]), path[-1], self._search
        if parent is None or not parent.leads_on(action):
            return None
        with self._lock:
            search.states[0] = self._game.after(parent.state, int(parent.node["player"]), action)
            search.stack[0] = parent.children[action]
            search_below(search, self._game.tables, int(self.root.node["player"]), np.False_, NO_LIMIT)
            return self._copy_top()

    def _copy_top(self) -> Opened:
        search = self._search
        legal, odds = search.legal[0].nonzero()[0].tolist(), search.odds[0].tolist()
        return Opened(search.states[0].copy(), search.stack[0].copy(), legal, odds, search.children.copy())

    def _branch(self, opened: Opened, action: int, best: bool) -> Branch:
        player, kind, child = int(opened.node["player"]), int(opened.node["kind"]), opened.children[action]
        chooser, actor = _CHOOSERS[kind], self._actor(opened.state, player)
        if not opened.was_searched(action):
            return Branch(player, action, None, chooser=chooser, actor=actor, pruned=True)
        return Branch(
            player,
            action,
            float(child["value"]),
            probability=opened.odds[action] if kind == AVERAGE else None,
            best=best,
            expandable=opened.leads_on(action),
            chooser=chooser,
            actor=actor,
            bound=bound_of(child),
            nodes=int(child["nodes"]),
        )


def bound_of(node: Record) -> Literal["at most", "at least"] | None:
    """A value is exact if it lies between alpha and beta, or if nothing below it was skipped."""
    if not node["was_cut"] or node["alpha"] < node["value"] < node["beta"]:
        return None
    return "at most" if node["value"] <= node["alpha"] else "at least"
