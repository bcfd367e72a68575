"""The Bandits lab's questions, on a real server."""

import numpy as np
import pytest
import requests
from scipy import stats

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game


@pytest.fixture
def ask(server):
    return lambda question, /, **asked: requests.post(f"{server.url}/api/lab/bandit/{question}", json=asked)


def test_a_person_learns_the_odds_and_the_regrets_only_after_the_last_pull(ask):
    playing, ended = (ask("run", pulls=4, moves=moves).json() for moves in ("123", "1233"))
    assert {arm["odds"] for arm in playing["arms"]} == {playing["next"]} == {None}
    assert {player["regrets"] for player in playing["players"].values()} == {None}
    odds = [arm["odds"] for arm in ended["arms"]]
    lost = sum(max(odds) - odds[arm] for arm in (0, 1, 2, 2)) / 100
    assert ended["players"]["you"]["regrets"][-1] == pytest.approx(lost)


def test_a_person_who_copies_an_agents_announced_pulls_is_paid_the_same(ask):
    moves = "".join(str(ask("run", agent="thompson", made=n).json()["next"]["arm"] + 1) for n in range(20))
    copied, own = ask("run", pulls=20, moves=moves).json(), ask("run", agent="thompson", made=20).json()
    assert copied["players"]["you"] == own["players"]["thompson"]
    assert (copied["arms"], copied["latest"]) == (own["arms"], own["latest"])


def test_a_belief_is_the_beta_posterior(ask):
    for arm in ask("run", agent="ucb", pulls=1000, made=700).json()["arms"]:
        posterior, belief = stats.beta(arm["wins"] + 1, arm["pulls"] - arm["wins"] + 1), arm["belief"]
        assert (belief["low"], belief["high"]) == pytest.approx(posterior.interval(0.9))
        odds, heights = np.array(belief["outline"]).T
        assert heights == pytest.approx(posterior.pdf(odds) / posterior.pdf(odds).max(), abs=0.02)


def test_the_usual_regret_is_that_of_the_first_seeds(ask):
    usual, game = ask("regrets", arms=3, hope=5).json(), make_game("bandit:machines=random,arms=3")
    totals = []
    for seed in range(usual["runs"]):
        state = game.new_state(seed)
        make_agent(game, "optimistic:hope=5").play(state, [0], seed, 100)
        totals.append(game.regrets(state) @ state["pulls"][:3])
    shown = usual["players"]["optimistic"]
    assert shown["means"][-1] == pytest.approx(np.mean(totals))
    assert shown["margin"] == pytest.approx(1.97 * stats.sem(totals), rel=0.01)
    assert shown["spread"] == pytest.approx(np.quantile(totals, [0.1, 0.9]))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"pulls": 1001}, "pulls"),
        ({"arms": 1}, "2 to 10"),
        ({"moves": "16"}, "arm 6, but there are 5"),
        ({"moves": "x"}, "moves"),
        ({"agent": "uct"}, "thompson"),
        ({"exploration": 2}, "0 to 1"),
        ({"arms": None}, "arms"),  # as the page sends a setting that is not a number
        ({"hope": None}, "hope"),
        ({"machines": "fruit"}, "double"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(ask, asked, cause):
    answer = ask("run", **asked)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
