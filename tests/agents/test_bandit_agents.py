"""The bandit agents, held to theory."""

import math

import numpy as np
import pytest
from scipy import stats

from qcade.agents.roster import make_agent, make_learner, roster
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

PAIR = make_game("bandit:machines=random,arms=2")
RECORD = "1: ? 6/8\n2: ? 1/2"


def ratings(spec, position=RECORD, seed=0):
    return make_agent(PAIR, spec).values(PAIR.new_state(0, position), 0, seed).tolist()


def mean_regrets(game_spec, agent_spec, runs, position=None):
    """For each pull, over these runs."""
    game = make_game(game_spec)
    agent, states = make_agent(game, agent_spec), [game.new_state(seed, position) for seed in range(runs)]
    pulled = [agent.play(state, [0], seed, game.options.pulls)["action"] for seed, state in enumerate(states)]
    return np.mean([game.regrets(state)[arms] for state, arms in zip(states, pulled, strict=True)], axis=0)


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
def test_a_planner_expects_150_from_the_double_bandit(method):
    game = make_game("bandit")
    decision = make_agent(game, f"champion:method={method}").decide(game.new_state(0), 0, 0)
    assert [(each.action, each.value) for each in decision.candidates] == [
        (1, pytest.approx(150)),
        (0, pytest.approx(1 + 99 * 1.5)),
    ]


def test_q_learning_finds_what_the_planner_is_told():
    learner = make_learner(make_game("bandit:odds=hidden"), "qlearning", 1)
    learner.start(0)
    learner.practise(20_000)
    assert learner.table.values.tolist() == [[1, pytest.approx(1.5, abs=0.03)]]
    assert mean_regrets("bandit:odds=hidden", "qlearning", 3).sum() == 0
    with pytest.raises(InputError, match="new odds in every game"):
        make_learner(PAIR, "qlearning", 1)


def test_each_rating_is_its_textbook_formula():
    assert ratings("epsilon-greedy:exploration=0") == [6 / 8, 1 / 2]
    assert ratings("optimistic:hope=2") == pytest.approx([8 / 10, 3 / 4])
    assert ratings(f"ucb:boldness={math.sqrt(2)}") == pytest.approx(
        [6 / 8 + math.sqrt(2 * math.log(10) / 8), 1 / 2 + math.sqrt(2 * math.log(10) / 2)]
    )
    assert ratings("ucb", "1: ? 9/9\n2: ? 0/0") == [0, 1]


def test_the_champion_explores_early_and_not_on_its_last_pull():
    assert np.argmax(ratings("champion", "1: ? 5/8\n2: ? 0/0")) == 1
    assert ratings("champion", "1: ? 60/99\n2: ? 0/0") == pytest.approx([61 / 101, 1 / 2])


def test_epsilon_greedy_strays_epsilon_of_the_time_and_says_so():
    agent, state = make_agent(PAIR, "epsilon-greedy:exploration=0.3"), PAIR.new_state(0, RECORD)
    decisions = [agent.decide(state, 0, seed) for seed in range(1500)]
    by_lot = [decision.action for decision in decisions if "by lot" in decision.note]
    assert len(by_lot) / 1500 == pytest.approx(0.3, abs=0.04)
    assert np.mean(by_lot) == pytest.approx(0.5, abs=0.08)
    assert sum(decision.action for decision in decisions) == sum(by_lot)


def test_thompson_draws_from_the_beta_posteriors():
    agent, state = make_agent(PAIR, "thompson"), PAIR.new_state(0, "1: ? 30/40\n2: ? 0/1")
    draws = np.array([agent.values(state, 0, seed) for seed in range(4000)])
    assert stats.kstest(draws[:, 0], stats.beta(31, 11).cdf).pvalue > 0.001
    assert stats.kstest(draws[:, 1], stats.beta(1, 2).cdf).pvalue > 0.001


@pytest.mark.parametrize("name", ["ucb", "thompson"])
def test_regret_bends_below_epsilon_greedys_line(name):
    game, machines = "bandit:machines=random,arms=3,pulls=4000", "1: 30% 0/0\n2: 50% 0/0\n3: 70% 0/0"
    line, bent = (mean_regrets(game, agent, 60, machines) for agent in ("epsilon-greedy", name))
    slope = 0.1 * (0.4 + 0.2 + 0) / 3  # ε × the mean regret of a pull drawn by lot
    assert line[2000:3000].mean() == pytest.approx(slope, rel=0.1)
    assert line[3000:].mean() == pytest.approx(slope, rel=0.1)
    assert bent[2000:].mean() < slope / 5
    assert bent.sum() < line.sum() / 2


@pytest.mark.parametrize("agent", roster("bandit").agents, ids=lambda agent: agent.name)
def test_no_agent_profits_from_hidden_odds(agent):
    player = make_agent(PAIR, agent.name)
    one, other = (PAIR.new_state(0, f"1: {odds}% 2/3\n2: {100 - odds}% 1/4") for odds in (1, 99))
    assert player.decide(one, 0, 5).candidates == player.decide(other, 0, 5).candidates
