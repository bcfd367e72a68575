"""Minimax, alpha-beta and expectimax for any game: one depth-first search, with a stack for its recursion.

We take the highest value, and every other player the lowest. Chance is one more enemy, except to expectimax,
which weighs its actions by their odds. A round runs from one of our moves to the next.
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine import rules
from ...engine.bits import lowest_one
from ...engine.jit import Array, Record, implements, inline, kernel, layout, widen
from ...engine.rules import CHANCE, OVER
from ..compiled import weigh

NONE = -1
MAX, MIN, AVERAGE, LEAF = range(4)
NO_LIMIT = 2**62

NODE = layout(
    # With its position, these four are all that the search below a node depends on.
    rounds=np.int64,  # moves of ours still to search
    room=np.int64,  # levels of the stack below it
    alpha=np.float64,  # we can get this much elsewhere,
    beta=np.float64,  # and the enemy can hold us to this much
    kind=np.int64,
    player=np.int64,
    action=np.int64,  # the latest that it tried
    best=np.int64,
    value=np.float64,  # of the actions so far
    odds=np.float64,  # of those actions together
    nodes=np.int64,  # positions examined below it
    was_cut=np.bool_,  # pruning skipped an action here or below
)


class Search(NamedTuple):
    judge: Any
    """A game's NamedTuple for `prepare` and `evaluate`."""
    by_score: bool
    prunes: bool
    averages: bool
    depth: int
    budget: int
    stack: Array
    """A node for each level."""
    states: Array
    legal: Array
    """Levels × actions."""
    odds: Array
    """Levels × actions."""
    children: Array
    """Of the top node, by action, as each was when its search ended."""


def prepare(judge: Any, seen: Record, tables: Record) -> None:
    """Get ready to evaluate positions that follow from this one."""
    raise NotImplementedError


def evaluate(judge: Any, state: Record, tables: Record, player: int) -> float:
    """How good a position is for a player. The game may be over."""
    raise NotImplementedError


@kernel
def _open(search: Search, tables: Record, me: int, level: int) -> None:
    """Work out what kind of node this is, and rate it if it is a leaf."""
    node, state = search.stack[level], search.states[level]
    node.action = node.best = NONE
    node.nodes, node.odds, node.was_cut = 0, 0.0, False
    if state.turn == CHANCE:
        node.player, node.kind = CHANCE, AVERAGE if search.averages else MIN
    elif state.turn >> me & 1:  # where several move at once, the others get to see our move
        node.player, node.kind = me, MAX
    else:
        node.player, node.kind = lowest_one(state.turn), MIN

    if state.turn == OVER or node.room == 0 or (node.kind == MAX and node.rounds == 0):
        node.kind = LEAF
        node.value = state.scores[me] if search.by_score else evaluate(search.judge, state, tables, me)
        return
    node.value = 0.0
    for action in range(search.legal.shape[1]):
        search.legal[level, action], search.odds[level, action] = False, 0.0
    rules.mark_legal(state, tables, node.player, search.legal[level])
    if node.kind == AVERAGE:
        rules.list_outcomes(state, tables, search.odds[level])


@inline
def _next_action(search: Search, level: int) -> int:
    node = search.stack[level]
    if node.kind != LEAF:
        for action in range(node.action + 1, search.legal.shape[1]):
            if search.legal[level, action]:
                return action
    return NONE


@inline
def _window(node: Record) -> tuple[float, float]:
    """Alpha and beta, narrowed by what this node has found so far."""
    if node.best == NONE or node.kind == AVERAGE:
        return node.alpha, node.beta
    if node.kind == MAX:
        return max(node.alpha, node.value), node.beta
    return node.alpha, min(node.beta, node.value)


@inline
def _back_up(search: Search, level: int) -> None:
    """Take in the value of the child that has just been searched."""
    node, child, odds = search.stack[level], search.stack[level + 1], search.odds[level]
    node.nodes += 1 + child.nodes
    node.was_cut |= child.was_cut
    if node.kind == AVERAGE:
        node.odds += odds[node.action]
        if node.odds > 0:  # a running mean, so that equal values come out exactly equal
            node.value += (child.value - node.value) * (odds[node.action] / node.odds)
        if node.best == NONE or odds[node.action] > odds[node.best]:
            node.best = node.action
    elif node.best == NONE or (child.value > node.value if node.kind == MAX else child.value < node.value):
        node.best, node.value = node.action, child.value


@kernel
def search_below(search: Search, tables: Record, me: int, is_root: np.bool_, budget: int) -> bool:
    """Search from the node and the state on top of the stack. False if the budget ran out first."""
    level = 0
    _open(search, tables, me, widen(level))
    while True:
        node, action = search.stack[level], _next_action(search, level)
        alpha, beta = _window(node)
        if is_root and level == 0:
            # A hair less, so that a move as good as the best gets its true value, and no bound can tie.
            alpha = np.nextafter(alpha, -np.inf)
        if action != NONE and search.prunes and alpha >= beta:
            node.was_cut, action = True, NONE

        if action != NONE:
            if budget == 0:
                return False
            budget -= 1
            node.action, level = action, level + 1
            search.states[level] = search.states[level - 1]
            rules.apply(search.states[level], tables, node.player, action)
            child = search.stack[level]
            child.rounds, child.room = node.rounds - (node.kind == MAX), node.room - 1
            child.alpha, child.beta = alpha, beta
            _open(search, tables, me, level)
        elif level > 0:
            level -= 1
            _back_up(search, level)
            if level == 0:
                search.children[search.stack[0].action] = search.stack[1]
        else:
            return True


@kernel
def search_from(search: Search, seen: Record, tables: Record, me: int, depth: int, budget: int) -> bool:
    root = search.stack[0]
    root.rounds, root.room, root.alpha, root.beta = depth, len(search.stack) - 1, -np.inf, np.inf
    search.states[0] = seen
    return search_below(search, tables, me, np.bool_(True), budget)


@implements(weigh, Search)
def _weigh(search: Search, seen: Record, tables: Record, me: int, legal: Array, values: Array) -> None:
    prepare(search.judge, seen, tables)
    if not search_from(search, seen, tables, me, search.depth, search.budget):
        # Fall back on the greatest depth that fits. One round is searched whatever it costs.
        depth = widen(1)
        while depth + 1 < search.depth and search_from(search, seen, tables, me, depth + 1, search.budget):
            depth += 1
        search_from(search, seen, tables, me, depth, widen(NO_LIMIT))
    for action in range(len(legal)):
        values[action] = search.children[action].value
