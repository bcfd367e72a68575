"""What the arcade promises of every agent. Nothing here pins how one plays."""

import functools
import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from qcade.agents.past import note_turn
from qcade.agents.roster import make_agent, make_visitors_agent, roster
from qcade.engine.registry import GAMES, game_type, make_game
from qcade.engine.rules import CHANCE

from .subjects import PAIRINGS, sample_moves, spread, with_other_future

SEED = 11
TURNS_PER_PLAYER = 5


@pytest.fixture(scope="module", params=PAIRINGS, ids=" ".join)
def agent(request):
    game_spec, agent_spec = request.param
    return make_agent(make_game(game_spec), agent_spec)


@pytest.fixture(scope="module")
def decisions(agent):
    """(state, player, decision), from the first move of a game to the last, for each player."""
    turns = []
    for player in range(agent.game.players):
        states = [state for state, mover, _, _ in sample_moves(agent.game) if mover == player]
        turns += [(state, player) for state in spread(states, TURNS_PER_PLAYER)]
    return [(state, player, agent.decide(state, player, SEED)) for state, player in turns]


def account(decision):
    """Everything that a decision says, as plain data."""
    said = [decision.action, decision.unit, decision.note, decision.nodes]
    said += map(asdict, [*decision.overlays, *decision.inputs])
    for candidate in decision.candidates:
        said += [asdict(candidate), [asdict(branch) for branch in decision.line(candidate.action)]]
    return said


def close(value):
    return pytest.approx(value, rel=1e-6, abs=1e-6)


def test_the_best_candidate_is_chosen_unless_by_lot_or_visits_and_all_are_legal(agent, decisions):
    for state, player, decision in decisions:
        actions = [candidate.action for candidate in decision.candidates]
        values = [candidate.value for candidate in decision.candidates]
        assert actions[0] == decision.action
        assert sorted(actions) == agent.game.legal_actions(state, player)
        chosen = decision.candidates[0]
        by_value = not chosen.probability and chosen.prior is None
        assert values[not by_value :] == sorted(values[not by_value :], reverse=True)
        if chosen.prior is not None:
            assert chosen.visits == max(candidate.visits for candidate in decision.candidates)


def test_changing_the_real_future_changes_no_decision(agent, decisions):
    for state, player, decision in decisions:
        assert account(agent.decide(with_other_future(state), player, SEED)) == account(decision)
        assert agent.choose(with_other_future(state), player, SEED) == decision.action
        assert agent.play(with_other_future(state), [player], SEED, 1).tolist() == [(player, decision.action)]


def test_thinking_leaves_the_state_alone(agent, decisions):
    for state, player, _ in decisions:
        lent = state.copy()
        agent.decide(lent, player, SEED)
        agent.choose(lent, player, SEED)
        assert lent == state


def test_decide_choose_and_play_make_the_same_game(agent):
    game = agent.game
    played, stepped = game.new_state(SEED), game.new_state(SEED)
    moves = agent.play(played, range(game.players), SEED, 8).tolist()
    assert len(moves) == 8 or game.is_over(played)
    past = {}
    agent = agent.recalling(past)
    for player, action in moves:
        assert agent.decide(stepped, player, SEED).action == agent.choose(stepped, player, SEED) == action
        note_turn(past, stepped, player)
        game.step(stepped, player, action)
    assert stepped == played


def test_play_moves_only_the_players_that_it_is_given(agent):
    state = agent.game.new_state(SEED)
    player = agent.game.to_move(state)[0]
    moves = agent.play(state, [player], SEED, 3)
    assert set(moves["player"]) == {player}
    assert len(moves) == 3 or player not in agent.game.to_move(state)


def test_a_decision_does_not_depend_on_earlier_thoughts(agent, decisions):
    newcomer = make_agent(agent.game, agent.resolved_spec)
    assert newcomer.fingerprint == agent.fingerprint
    newcomer.play(agent.game.new_state(SEED + 1), range(agent.game.players), SEED + 1, 10)
    for state, player, decision in reversed(decisions):
        assert newcomer.choose(state, player, SEED) == decision.action
        assert account(newcomer.decide(state, player, SEED)) == account(decision)


def test_a_decision_keeps_its_tree_while_the_agent_thinks_on(agent, decisions):
    state, player, _ = decisions[0]
    decision = agent.decide(state, player, SEED)
    at_first = account(decision)
    state, player, _ = decisions[1]
    agent.decide(state, player, SEED)
    agent.choose(state, player, SEED)
    assert account(decision) == at_first


def test_threads_that_share_an_agent_decide_as_one_thread_does(agent, decisions):
    def play_on(turn, limit=12):
        state, player, _ = turn
        moves = agent.play(state.copy(), range(agent.game.players), SEED, limit).tolist()
        return moves, agent.choose(state, player, SEED)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play_on, decisions * 2)) == list(map(play_on, decisions)) * 2


def test_terms_add_up_to_the_value(decisions):
    for candidate in (candidate for _, _, decision in decisions for candidate in decision.candidates):
        if candidate.terms:
            assert math.fsum(term.value for term in candidate.terms) == close(candidate.value)
        for term in candidate.terms:
            assert (term.feature is None) == (term.weight is None)
            assert term.weight is None or term.feature * term.weight == close(term.value)


def test_probabilities_are_all_given_and_sum_to_one_or_none_is(decisions):
    for _, _, decision in decisions:
        probabilities = [candidate.probability for candidate in decision.candidates]
        assert set(probabilities) == {None} or sum(probabilities) == close(1)


def test_a_decision_survives_json_and_names_its_unit(decisions):
    for _, _, decision in decisions:
        assert decision.unit
        assert json.loads(json.dumps(account(decision), allow_nan=False))[0] == decision.action


def test_the_top_of_the_tree_is_the_candidates(decisions):
    for _, player, decision in decisions:
        if decision.tree:
            top = decision.tree([])
            assert {(b.player, b.action): (b.value, b.visits) for b in top} == {
                (player, c.action): (close(c.value), c.visits) for c in decision.candidates
            }
            assert [branch.action for branch in top if branch.best] == [decision.action]


def test_the_tree_holds_legal_play_with_the_games_own_odds(agent, decisions):
    def check_below(tree, state, path):
        branches, odds = tree(path), agent.game.outcomes(state)
        assert len({branch.action for branch in branches}) == len(branches)
        assert sum(branch.best for branch in branches) == 1
        for branch in branches:
            after = agent.game.after(state, branch.player, branch.action)  # refuses what is not legal
            if branch.player == CHANCE and branch.probability is not None:
                assert branch.probability == close(odds[branch.action])
            if not branch.expandable:
                assert tree([*path, branch.action]) == []
            elif branch.best or not path:
                check_below(tree, after, [*path, branch.action])

    for state, player, decision in decisions:
        if decision.tree:
            check_below(decision.tree, agent.game.concealed(state, player, SEED), [])


def test_each_line_starts_with_its_candidate_and_follows_the_tree(agent, decisions):
    for state, player, decision in decisions:
        seen = agent.game.concealed(state, player, SEED)
        for candidate in decision.candidates:
            line = decision.line(candidate.action)
            actions = [branch.action for branch in line]
            assert actions[:1] == ([candidate.action] if decision.tree else [])
            assert all(branch in decision.tree(actions[:depth]) for depth, branch in enumerate(line))
            assert all(branch.best for branch in line[1:])
            functools.reduce(lambda at, step: agent.game.after(at, step.player, step.action), line, seen)


def test_a_visitor_may_ask_for_it(agent):
    assert make_visitors_agent(agent.game, agent.spec).fingerprint == agent.fingerprint


@pytest.mark.parametrize("name", GAMES)
def test_a_roster_has_the_common_agents_and_five_rungs_for_each_contest(name):
    assert {"random", "uct", "champion"} <= {agent.name for agent in roster(name).agents}
    rungs = {contest: len({rung.name for rung in ladder}) for contest, ladder in roster(name).ladders.items()}
    assert rungs == {contest.name: 5 for contest in game_type(name).contests}
