"""The gaits that the Crawler's planners and learner find."""

import numpy as np
import pytest

from qcade.agents.crawler.gaits import gait_of
from qcade.agents.crawler.learning import CrawlerQLearner, CrawlerTraining
from qcade.agents.roster import make_agent
from qcade.engine.crawler.rules import NO_POSE, POSES
from qcade.engine.registry import make_game
from qcade.server.lab.learning import q_table

GAME = make_game("crawler")
FOLLOWING, GAINS = GAME.tables["following"], GAME.tables["gains"]


def fastest_loop():
    """By Karp's theorem, which involves no discount."""
    furthest = [np.zeros(POSES)]
    for _ in range(POSES):
        furthest.append(np.where(FOLLOWING == NO_POSE, -np.inf, GAINS + furthest[-1][FOLLOWING]).max(axis=1))
    return np.min([(furthest[POSES] - furthest[k]) / (POSES - k) for k in range(POSES)], axis=0).max()


def planned_speed(discount, method="value"):
    game = make_game(f"crawler:discount={discount}")
    return gait_of(game, make_agent(game, f"champion:method={method}").planner.policy()).speed


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
@pytest.mark.parametrize("discount", [0.96, 0.99])
def test_a_far_sighted_planner_finds_the_fastest_loop(method, discount):
    assert planned_speed(discount, method) == pytest.approx(fastest_loop()) == pytest.approx(3.47, abs=0.005)


@pytest.mark.parametrize(("discount", "speed"), [(0.8, 1.76), (0.5, 0)])
def test_a_short_sighted_planner_settles_for_less(discount, speed):
    assert planned_speed(discount) == pytest.approx(speed, abs=0.005)


def test_q_learning_reaches_95_percent_of_the_best_gait_with_its_defaults():
    enough = 0.95 * fastest_loop()
    for seed in range(30):
        learner = CrawlerQLearner(GAME, CrawlerTraining(), 1)
        learner.start(seed)
        learner.practise(20_000)
        q = np.where(FOLLOWING == NO_POSE, -np.inf, q_table(learner, np.arange(POSES)))
        assert gait_of(GAME, q.argmax(axis=1)).speed >= enough


@pytest.mark.parametrize("agent", ["champion", "qlearning"])
def test_the_shipped_agents_walk_at_the_best_speed(agent):
    state = GAME.new_state(0)
    make_agent(GAME, agent).play(state, [0], 0, 1200)
    assert GAME.stats(state)["score"] / 1200 == pytest.approx(fastest_loop(), rel=0.005)
