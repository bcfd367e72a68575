"""Monte Carlo tree search with upper confidence bounds (UCT), for any game.

Each simulation walks down the tree, adds one node, plays on at random, and credits the points gained to every
node that it passed. Chance's actions are nodes too, drawn with the agent's own dice.
"""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine import rules
from ...engine.bits import lowest_one
from ...engine.game import State
from ...engine.jit import Array, Record, implements, inline
from ...engine.rng import random_below
from ...engine.rules import CHANCE, OVER
from ...engine.specs import Options
from ..compiled import CompiledAgent, most_actions, weigh
from ..decision import Candidate, Decision, Term
from .tree import (
    NONE,
    add_node,
    branches,
    children,
    credit,
    find_child,
    keep_dice,
    mark_legal,
    next_mover,
    node_layout,
)


class _Search(NamedTuple):
    tree: Array
    walker: Array
    """The one state that a simulation moves."""
    mask: Array
    simulations: int
    exploration: float
    horizon: int


@inline
def _count_marked(mask: Array) -> int:
    marked = 0
    for action in range(len(mask)):
        marked += mask[action]
    return marked


@inline
def _draw_marked(mask: Array, streams: Array) -> int:
    marked = _count_marked(mask)
    if marked == 0:
        return NONE
    skipped, action = random_below(streams, 0, marked), -1
    while skipped >= 0:
        action += 1
        skipped -= mask[action]
    return action


@inline
def _select(search: _Search, node: int, sign: float, spread: float) -> int:
    """An untried legal action if there is one, else the best mean plus a bonus for being little tried."""
    tree, best, best_bound = search.tree, NONE, -np.inf
    child, doubt = tree[node].first_child, np.log(tree[node].visits + 1.0)
    while child != NONE:
        option = tree[child]
        if search.mask[option.action]:
            search.mask[option.action] = False
            bonus = search.exploration * spread * np.sqrt(doubt / option.visits)
            bound = sign * option.gains / option.visits + bonus
            if bound > best_bound:
                best, best_bound = option.action, bound
        child = option.next_sibling
    untried = _draw_marked(search.mask, search.walker[0].rng)
    return best if untried == NONE else untried


@inline
def _roll_out(search: _Search, state: Record, tables: Record) -> None:
    rules.settle(state, tables)
    for _ in range(search.horizon):
        if state.turn == OVER:
            break
        player = lowest_one(state.turn)
        mark_legal(search.mask, state, tables, player)
        rules.step(state, tables, player, _draw_marked(search.mask, state.rng))


@implements(weigh, _Search)
def _weigh(search: _Search, seen: Record, tables: Record, me: int, legal: Array, values: Array) -> None:
    tree, state = search.tree, search.walker[0]
    add_node(tree, 0, NONE, me, NONE)
    size, lowest, highest = 1, np.inf, -np.inf
    for _ in range(max(search.simulations, _count_marked(legal))):  # enough to try every action once
        search.walker[0] = seen
        node, grown = 0, False
        while not grown and state.turn != OVER:
            if state.turn == CHANCE:
                player, action = CHANCE, rules.sample_chance(state, tables)
            else:
                player = next_mover(state, me)
                mark_legal(search.mask, state, tables, player)
                # Anyone else is taken to want what is worst for us.
                action = _select(search, node, 1.0 if player == me else -1.0, max(highest - lowest, 1.0))
            rules.apply(state, tables, player, action)
            child = find_child(tree, node, action)
            if child == NONE:
                add_node(tree, size, node, player, action)
                child, size, grown = size, size + 1, True
            node = child

        at_leaf = state.scores[me]
        _roll_out(search, state, tables)
        gained = float(state.scores[me] - seen.scores[me])
        lowest, highest = min(lowest, gained), max(highest, gained)
        credit(tree, node, gained, state.scores[me] - at_leaf)
        keep_dice(seen, state)

    for action in range(len(legal)):
        if legal[action]:
            option = tree[find_child(tree, 0, action)]
            values[action] = option.gains / option.visits


class UctOptions(Options):
    simulations: int = Field(
        500,
        ge=1,
        le=1_000_000,
        description="Games imagined for each move",
        json_schema_extra={"visitor_maximum": 5000},
    )
    exploration: float = Field(
        0.7, ge=0, le=10, description="How much it favours moves that it has tried little"
    )
    horizon: int = Field(
        40,
        ge=0,
        le=10_000,
        description="Random moves in each imagined game",
        json_schema_extra={"visitor_maximum": 200},
    )


class UctAgent(CompiledAgent):
    name = "uct"
    summary = "Imagines hundreds of random games (Monte Carlo tree search)"
    how = (
        "It knows only the rules. It plays many quick random games from here, spends more of them on the "
        "moves that have gone well, and takes the move with the best average."
    )
    options_type = UctOptions
    options: UctOptions

    def new_brain(self) -> _Search:
        actions = most_actions(self.game)
        return _Search(
            np.zeros(max(self.options.simulations, actions) + 1, node_layout()),
            np.zeros(1, self.game.blank.dtype),
            np.zeros(actions, np.bool_),
            self.options.simulations,
            self.options.exploration,
            self.options.horizon,
        )

    def explain(
        self, brain: _Search, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        top = children(brain.tree, [])
        for candidate in candidates:
            node = top[candidate.action]
            candidate.visits = int(node["visits"])
            rollouts = float(node["guessed"] / node["visits"])
            candidate.terms = [
                Term("points inside the search tree", candidate.value - rollouts),
                Term("points in random play after it", rollouts),
            ]
        games = int(brain.tree[0]["visits"])
        note = f"It imagined {games:,} games, each ending in up to {brain.horizon} random moves."
        return Decision(
            action,
            candidates,
            "mean points in imagined games",
            note,
            nodes=1 + int(np.count_nonzero(brain.tree["visits"][1:])),
            tree=lambda path: branches(brain.tree, path, action),
        )
