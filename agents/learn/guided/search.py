"""UCT's tree, with a network in place of random play (PUCT).

The network's policy says which moves deserve a look, and its value says what a new position is worth. A
search is cut where it needs the network, so that many can ask it together:

    plant, (ask), take_answer, then for each simulation: descend, (ask), take_answer
"""

from typing import Any, NamedTuple

import numpy as np

from ....engine import rules
from ....engine.bits import count_ones
from ....engine.jit import Array, Record, inline, kernel, layout
from ....engine.rules import CHANCE, OVER
from ...compiled import most_actions
from ...search.tree import NONE, add_node, credit, find_child, keep_dice, mark_legal, next_mover, node_layout
from .lens import Lens, lead, look_afresh, reward

_NODE = node_layout(
    prior=np.float32,
    draws=np.int32,  # how often chance has drawn this action
    position=np.int32,  # its place among the priors, once the network has seen it
)
_PROGRESS = layout(
    me=np.int64,
    nodes=np.int64,
    positions=np.int64,
    lowest=np.float64,  # of any simulation's gain
    highest=np.float64,
    instinct=np.float64,  # the network's value for the root
    leaf=np.int64,  # where the latest simulation stopped,
    is_whole=np.bool_,  # whether the tree holds all of the luck that led there,
    earned=np.float64,  # its discounted rewards so far,
    weight=np.float64,  # and the discount on what follows
)
_LEAST_PRIOR = 1e-9  # so that 0 can mean illegal
_MOST_NEW_LUCK = 8  # nodes in one simulation. A longer run of luck enters the tree over several


class Searches(NamedTuple):
    """Up to `answers`, each array is by search; and from `inputs` on, then by player."""

    trees: Array
    progress: Array
    roots: Array
    walkers: Array
    priors: Array
    """By position, player and action."""
    inputs: Array
    actions: Array
    answers: Array
    """The network's value, then its preference for each output."""
    mask: Array
    eyes: Any
    players: int
    exploration: float
    discount: float


def new_searches(lens: Lens, count: int, simulations: int, exploration: float, discount: float) -> Searches:
    game, players, actions = lens.game, lens.game.players, most_actions(lens.game)
    most_simulations = max(simulations, actions)  # each move at the root is tried once
    return Searches(
        np.zeros((count, 1 + most_simulations * (players + _MOST_NEW_LUCK)), _NODE),
        np.zeros(count, _PROGRESS),
        np.zeros(count, game.blank.dtype),
        np.zeros(count, game.blank.dtype),
        np.zeros((count, 1 + simulations, players, actions), np.float32),
        np.zeros((count, players, lens.inputs), np.uint8),
        np.zeros((count, players, lens.outputs), np.int64),
        np.zeros((count, players, 1 + lens.outputs), np.float32),
        np.zeros(actions, np.bool_),
        lens.new_eyes(),
        players,
        exploration,
        discount,
    )


@kernel
def _show_movers(searches: Searches, index: int, tables: Record) -> None:
    state = searches.walkers[index]
    for player in range(searches.players):
        if state.turn >> player & 1:
            inputs, actions = searches.inputs[index, player], searches.actions[index, player]
            look_afresh(searches.eyes, state, tables, player, 0, inputs, actions)


@inline
def plant(searches: Searches, index: int, tables: Record, me: int) -> None:
    """Begin a search from its root, which must be a concealed state."""
    progress = searches.progress[index]
    progress.me, progress.nodes, progress.positions, progress.leaf, progress.is_whole = me, 1, 0, 0, True
    progress.lowest, progress.highest = np.inf, -np.inf
    add_node(searches.trees[index], 0, NONE, me, NONE)
    searches.walkers[index] = searches.roots[index]
    _show_movers(searches, index, tables)


@inline
def _select(tree: Array, node: int, priors: Array, sign: float, expected: float, curiosity: float) -> int:
    """The best mean, plus a bonus for being likely and little tried. An untried move is worth `expected`."""
    best, best_bound, doubt = NONE, -np.inf, curiosity * np.sqrt(max(tree[node].visits, 1))
    for action in range(len(priors)):
        if priors[action] != 0:
            child = find_child(tree, node, action)
            if child == NONE:
                if node == 0:  # each move that it could really play is tried once
                    return action
                bound = sign * expected + doubt * priors[action]
            else:
                option = tree[child]
                bound = sign * option.gains / option.visits + doubt * priors[action] / (1 + option.visits)
            if best == NONE or bound > best_bound:  # a damaged network may answer NaN
                best, best_bound = action, bound
    return best


@inline
def _outcome_to_revisit(tree: Array, node: int) -> int:
    """Of chance's past draws, the one that is owed a visit; or NONE when it is time for a new draw.

    n visits get about √n draws, or no outcome would come up often enough to be searched below.
    """
    owed, least, draws, child = NONE, np.inf, 0, tree[node].first_child
    while child != NONE:
        outcome = tree[child]
        draws += outcome.draws
        if outcome.visits < least * outcome.draws:
            owed, least = outcome.action, outcome.visits / outcome.draws
        child = outcome.next_sibling
    return NONE if draws * draws <= tree[node].visits else owed


@kernel
def descend(searches: Searches, index: int, tables: Record) -> None:
    """Walk down to a position that the network has not seen, or to the game's end."""
    tree, progress, state = searches.trees[index], searches.progress[index], searches.walkers[index]
    searches.walkers[index] = searches.roots[index]
    me, curiosity = progress.me, searches.exploration * max(progress.highest - progress.lowest, 1.0)
    node, position, expected, points = 0, 0, progress.instinct, lead(state, me, searches.players)
    progress.earned, progress.weight, progress.is_whole = 0.0, 1.0, True
    new_luck = 0
    while position != NONE:
        if tree[node].visits:
            expected = tree[node].gains / tree[node].visits
        prior, is_drawn, others_to_choose = 0.0, False, False
        if state.turn == CHANCE:
            player, action = CHANCE, _outcome_to_revisit(tree, node)
            if action == NONE:
                action, is_drawn = rules.sample_chance(state, tables), True
        else:
            player, others_to_choose = next_mover(state, me), count_ones(state.turn) > 1
            priors = searches.priors[index, position, player]
            action = _select(tree, node, priors, 1.0 if player == me else -1.0, expected, curiosity)
            prior = priors[action]
        rules.apply(state, tables, player, action)

        parent, node = node, find_child(tree, node, action)
        if node == NONE:
            node, progress.nodes = progress.nodes, progress.nodes + 1
            add_node(tree, node, parent, player, action)
            tree[node].prior, tree[node].draws, tree[node].position = prior, 0, NONE
            new_luck += player == CHANCE
            if new_luck == _MOST_NEW_LUCK and state.turn == CHANCE:
                rules.settle(state, tables)
                progress.is_whole = False
        tree[node].draws += is_drawn

        if state.turn != CHANCE and not others_to_choose:
            before, points = points, lead(state, me, searches.players)
            progress.earned += progress.weight * reward(searches.eyes, state, points - before)
            progress.weight *= searches.discount
            position = tree[node].position
    progress.leaf = node
    keep_dice(searches.roots[index], state)
    _show_movers(searches, index, tables)


@inline
def _write_priors(priors: Array, preferences: Array, actions: Array, legal: Array) -> None:
    """A softmax over the legal moves."""
    best, total = -np.inf, 0.0
    for output in range(len(actions)):
        if legal[actions[output]]:
            best = max(best, preferences[output])
    priors[:] = 0
    for output in range(len(actions)):
        if legal[actions[output]]:
            priors[actions[output]] = max(np.exp(preferences[output] - best), _LEAST_PRIOR)
            total += priors[actions[output]]
    for action in range(len(priors)):
        if legal[action]:
            priors[action] /= total


@kernel
def take_answer(searches: Searches, index: int, tables: Record) -> None:
    """Keep the leaf's priors, and credit its value. Where two are to move, each one's view has a say."""
    tree, progress, state = searches.trees[index], searches.progress[index], searches.walkers[index]
    value, answers, priors = 0.0, searches.answers[index], searches.priors[index]
    is_kept = progress.is_whole and state.turn != OVER and progress.positions < len(priors)
    for player in range(searches.players):
        if state.turn >> player & 1:
            value += answers[player, 0] * (1 if player == progress.me else -1) / count_ones(state.turn)
            if is_kept:
                mark_legal(searches.mask, state, tables, player)
                preferences, actions = answers[player, 1:], searches.actions[index, player]
                _write_priors(priors[progress.positions, player], preferences, actions, searches.mask)
    if is_kept:
        tree[progress.leaf].position = progress.positions
        progress.positions += 1
    if progress.leaf == 0:
        progress.instinct = value
        return
    gained = progress.earned + progress.weight * value
    progress.lowest, progress.highest = min(progress.lowest, gained), max(progress.highest, gained)
    credit(tree, progress.leaf, gained, progress.weight * value)


@inline
def merit(option: Record) -> float:
    """A move is ranked by its visits, and between equals by its mean."""
    return float(option.visits + np.arctan(option.gains / option.visits) / np.pi)
