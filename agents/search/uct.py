"""Monte Carlo tree search with upper confidence bounds (UCT), for any game.

Each simulation walks down the tree, adds one node, plays on at random, and credits the points gained to every
node that it passed. Chance's actions are nodes too, drawn with the agent's own dice.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field

from ...engine import rules
from ...engine.bits import lowest_one
from ...engine.game import State
from ...engine.jit import Array, Record, implements, inline, layout
from ...engine.rng import random_below
from ...engine.rules import CHANCE, OVER
from ...engine.specs import Options
from ..compiled import CompiledAgent, most_actions, weigh
from ..decision import Branch, Candidate, Decision, Term

_NONE = -1
_NODE = layout(
    player=np.int32,  # who played the action that leads here
    action=np.int32,
    parent=np.int32,
    first_child=np.int32,
    next_sibling=np.int32,
    visits=np.int32,
    points=np.float64,  # the root player's gains, summed over the visits
    rollout_points=np.float64,  # the part of them that came from random play below the tree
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
def _add_node(tree: Array, index: int, parent: int, player: int, action: int) -> None:
    node = tree[index]
    node.player, node.action, node.parent, node.first_child = player, action, parent, _NONE
    node.visits, node.points, node.rollout_points = 0, 0.0, 0.0
    if parent != _NONE:
        node.next_sibling, tree[parent].first_child = tree[parent].first_child, index


@inline
def _child(tree: Array, parent: int, action: int) -> int:
    child: int = tree[parent].first_child
    while child != _NONE and tree[child].action != action:
        child = tree[child].next_sibling
    return child


@inline
def _mark_legal(search: _Search, state: Record, tables: Record, player: int) -> None:
    for action in range(len(search.mask)):
        search.mask[action] = False
    rules.mark_legal(state, tables, player, search.mask)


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
        return _NONE
    skipped, action = random_below(streams, 0, marked), -1
    while skipped >= 0:
        action += 1
        skipped -= mask[action]
    return action


@inline
def _select(search: _Search, node: int, sign: float, spread: float) -> int:
    """An untried legal action if there is one, else the best mean plus a bonus for being little tried."""
    tree, best, best_bound = search.tree, _NONE, -np.inf
    child, doubt = tree[node].first_child, np.log(tree[node].visits + 1.0)
    while child != _NONE:
        option = tree[child]
        if search.mask[option.action]:
            search.mask[option.action] = False
            bonus = search.exploration * spread * np.sqrt(doubt / option.visits)
            bound = sign * option.points / option.visits + bonus
            if bound > best_bound:
                best, best_bound = option.action, bound
        child = option.next_sibling
    untried = _draw_marked(search.mask, search.walker[0].rng)
    return best if untried == _NONE else untried


@inline
def _roll_out(search: _Search, state: Record, tables: Record) -> None:
    rules.settle(state, tables)
    for _ in range(search.horizon):
        if state.turn == OVER:
            break
        player = lowest_one(state.turn)
        _mark_legal(search, state, tables, player)
        rules.step(state, tables, player, _draw_marked(search.mask, state.rng))


@implements(weigh, _Search)
def _weigh(search: _Search, seen: Record, tables: Record, me: int, legal: Array, values: Array) -> None:
    tree, state = search.tree, search.walker[0]
    _add_node(tree, 0, _NONE, me, _NONE)
    size, lowest, highest = 1, np.inf, -np.inf
    for _ in range(max(search.simulations, _count_marked(legal))):  # enough to try every action once
        search.walker[0] = seen
        node, grown = 0, False
        while not grown and state.turn != OVER:
            if state.turn == CHANCE:
                player, action = CHANCE, rules.sample_chance(state, tables)
            else:
                player = me if state.turn >> me & 1 else lowest_one(state.turn)
                _mark_legal(search, state, tables, player)
                # Anyone else is taken to want what is worst for us.
                action = _select(search, node, 1.0 if player == me else -1.0, max(highest - lowest, 1.0))
            rules.apply(state, tables, player, action)
            child = _child(tree, node, action)
            if child == _NONE:
                _add_node(tree, size, node, player, action)
                child, size, grown = size, size + 1, True
            node = child

        at_leaf = state.scores[me]
        _roll_out(search, state, tables)
        gained = float(state.scores[me] - seen.scores[me])
        lowest, highest = min(lowest, gained), max(highest, gained)
        while node != _NONE:
            tree[node].visits += 1
            tree[node].points += gained
            tree[node].rollout_points += state.scores[me] - at_leaf
            node = tree[node].parent
        for stream in range(len(seen.rng)):
            seen.rng[stream] = state.rng[stream]  # so that the next simulation rolls new dice

    for action in range(len(legal)):
        if legal[action]:
            option = tree[_child(tree, 0, action)]
            values[action] = option.points / option.visits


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
            np.zeros(max(self.options.simulations, actions) + 1, _NODE),
            np.zeros(1, self.game.blank.dtype),
            np.zeros(actions, np.bool_),
            self.options.simulations,
            self.options.exploration,
            self.options.horizon,
        )

    def explain(
        self, brain: _Search, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        top = _children(brain.tree, [])
        for candidate in candidates:
            node = top[candidate.action]
            candidate.visits = int(node["visits"])
            rollouts = float(node["rollout_points"] / node["visits"])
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
            tree=lambda path: _branches(brain.tree, path, action),
        )


def _children(tree: Array, path: Sequence[int]) -> dict[int, Record]:
    def below(parent: Record) -> dict[int, Record]:
        found, child = {}, parent["first_child"]
        while child != _NONE:
            found[int(tree[child]["action"])] = tree[child]
            child = tree[child]["next_sibling"]
        return found

    children = below(tree[0])
    for action in path:
        children = below(children[action]) if action in children else {}
    return children


def _branches(tree: Array, path: Sequence[int], chosen: int) -> list[Branch]:
    nodes = sorted(_children(tree, path).values(), key=lambda node: -node["visits"])
    return [
        Branch(
            int(node["player"]),
            int(node["action"]),
            float(node["points"] / node["visits"]),
            visits=int(node["visits"]),
            best=bool(rank == 0 if path else node["action"] == chosen),
            expandable=bool(node["first_child"] != _NONE),
        )
        for rank, node in enumerate(nodes)
    ]
