"""The compiled game-tree search, held to a plain recursive one on two games."""

import math
from collections import Counter

import pytest

from qcade.agents.roster import make_agent, make_visitors_agent
from qcade.agents.search.game_tree_agents import AlphaBeta, Expectimax, Minimax, TreeOptions
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

LOOP = "%%%%%%%/%.oP._%/%_%_%G%/%G_._.%/%%%%%%%"
CLASSROOM = f"pacman:rules=classroom,maze={LOOP}"
GAMES = {
    CLASSROOM: 3,
    f"{CLASSROOM},ghosts=directional": 2,
    f"pacman:maze={LOOP},players=2": 2,
    "2048:start=crowded": 2,
    "2048:start=crowded,tiles=placed": 2,
}
"""Each with the depth to search it to."""
GENERIC = {agent.name: agent for agent in (Minimax, AlphaBeta, Expectimax)}


def searcher(game, name, depth, **options):
    if game.name == "pacman":
        return make_agent(game, TreeOptions(depth=depth, **options).spec(name))
    return GENERIC[name](game, TreeOptions(depth=depth, **options))


def turns(game, count=6):
    """The first few of a game of random moves, as their players see them."""
    state, dice = game.new_state(1), make_agent(game, "random")
    for _ in range(count):
        if game.is_over(state):
            return
        player = game.to_move(state)[-1]
        yield game.concealed(state, player, 0), player
        game.step(state, player, dice.choose(state, player, 0))


def plain_value(game, state, me, rounds, averages=False, tally=None):
    """The value of a position that has just been reached."""
    if tally is not None:
        tally["nodes"] += 1
    movers = game.to_move(state)
    if not movers or (me in movers and not rounds):
        return int(state["scores"][me])
    player = me if me in movers else movers[0]
    values = {
        action: plain_value(
            game, game.after(state, player, action), me, rounds - (player == me), averages, tally
        )
        for action in game.legal_actions(state, player)
    }
    if player == CHANCE and averages:
        return sum(odds * values[action] for action, odds in game.outcomes(state).items())
    return (max if player == me else min)(values.values())


def walk(game, tree, state, path=()):
    """Yields every branch, with its path and the state that it leads to."""
    for branch in tree(path):
        after = game.after(state, branch.player, branch.action)
        yield branch, (*path, branch.action), after
        yield from walk(game, tree, after, (*path, branch.action))


@pytest.mark.parametrize("name", ["minimax", "expectimax"])
@pytest.mark.parametrize("spec", GAMES)
def test_values_and_counts_are_those_of_a_plain_recursive_search(spec, name):
    game, depth = make_game(spec), GAMES[spec]
    for state, me in turns(game):
        decision, tally = searcher(game, name, depth, eval="score").decide(state, me, 0), Counter()
        for candidate in decision.candidates:
            after = game.after(state, me, candidate.action)
            expected = plain_value(game, after, me, depth - 1, name == "expectimax", tally)
            assert candidate.value == pytest.approx(expected)
        assert decision.nodes == tally["nodes"]


@pytest.mark.parametrize("evaluation", ["score", "heuristic"])
@pytest.mark.parametrize("spec", GAMES)
def test_pruning_changes_neither_the_move_nor_its_value(spec, evaluation):
    game, saved = make_game(spec), 0
    plain, pruning = (searcher(game, name, GAMES[spec], eval=evaluation) for name in ("minimax", "alphabeta"))
    for seed, (state, me) in enumerate(turns(game, 12)):
        full, pruned = plain.decide(state, me, seed), pruning.decide(state, me, seed)
        truth = {candidate.action: candidate.value for candidate in full.candidates}
        assert pruned.action == full.action
        for candidate in pruned.candidates:
            if candidate.caveat:
                assert truth[candidate.action] <= candidate.value < truth[full.action]
            else:
                assert candidate.value == truth[candidate.action]
        assert pruned.unpruned_nodes == full.nodes
        saved += full.nodes - pruned.nodes
    assert saved > 0


def test_the_tree_on_show_is_the_search_that_chose_and_its_bounds_are_true():
    game, depth, kinds = make_game(CLASSROOM), 3, Counter()
    for state, me in turns(game):
        decision = searcher(game, "alphabeta", depth, eval="score").decide(state, me, 0)
        searched = 0
        for branch, path, after in walk(game, decision.tree, state):
            kinds[branch.chooser, "pruned" if branch.pruned else branch.bound] += 1
            if branch.pruned:
                assert (branch.value, branch.best, branch.expandable) == (None, False, False)
                continue
            searched += 1
            below = [child for child in decision.tree(path) if not child.pruned]
            assert branch.nodes == sum(1 + child.nodes for child in below)
            truth = plain_value(game, after, me, depth - int(after["moves"] - state["moves"]))
            least, most = {"at most": (-math.inf, 0), "at least": (0, math.inf), None: (0, 0)}[branch.bound]
            assert least <= truth - branch.value <= most
        assert searched == decision.nodes
    assert {("max", "pruned"), ("min", "pruned"), ("max", "at most"), ("min", "at least")} <= set(kinds)


def test_a_chance_node_is_the_mean_of_its_branches_and_names_its_ghost():
    game = make_game(f"{CLASSROOM},ghosts=directional")
    state = game.new_state(0)
    decision = make_agent(game, "expectimax:depth=2").decide(state, 0, 0)
    for branch, path, _ in walk(game, decision.tree, state):
        below = decision.tree(path)
        if below and below[0].chooser == "chance":
            assert branch.value == pytest.approx(sum(child.probability * child.value for child in below))
    assert [(step.actor, step.chooser) for step in decision.line(decision.action)[:4]] == [
        ("Pac-Man", "max"),
        ("ghost 1", "chance"),
        ("ghost 2", "chance"),
        ("Pac-Man", "max"),
    ]


def test_expectimax_takes_a_gamble_that_minimax_refuses():
    game = make_game("pacman:rules=classroom,maze=gamble")
    state = game.new_state(0)
    moves = [
        make_agent(game, f"{name}:depth=2,eval=score").choose(state, 0, 0)
        for name in ("minimax", "expectimax")
    ]
    assert [game.label(0, move) == "right" for move in moves] == [False, True]


def test_a_search_too_large_falls_back_on_the_deepest_that_fits_and_says_so():
    game = make_game(CLASSROOM)
    state = game.new_state(0)
    fitting = make_agent(game, "minimax:depth=3").decide(state, 0, 0)
    capped = make_agent(game, f"minimax:depth=30,nodes={fitting.nodes}").decide(state, 0, 0)
    assert [(c.action, c.value) for c in capped.candidates] == [
        (c.action, c.value) for c in fitting.candidates
    ]
    assert "looked 3 rounds" in capped.note
    assert "Depth 30 needs more" in capped.note
    assert (
        "looked 2 rounds"
        in make_agent(game, f"minimax:depth=3,nodes={fitting.nodes - 1}").decide(state, 0, 0).note
    )


def test_plain_minimax_is_not_counted_for_ever():
    game = make_game(CLASSROOM)
    state = game.new_state(0)
    counted = make_agent(game, "alphabeta:depth=8,eval=score").decide(state, 0, 0)
    assert counted.unpruned_nodes > 10 * counted.nodes
    uncounted = make_agent(game, f"alphabeta:depth=8,eval=score,nodes={counted.nodes}").decide(state, 0, 0)
    assert (uncounted.nodes, uncounted.unpruned_nodes) == (counted.nodes, None)
    assert f"more than {10 * counted.nodes:,} positions" in uncounted.note


def test_a_visitor_cannot_ask_for_any_depth():
    with pytest.raises(InputError, match="at most 8"):
        make_visitors_agent(make_game(CLASSROOM), "minimax:depth=9")
