"""LSPI and the cross-entropy method: their mathematics, and that they learn Tetris."""

import statistics

import numpy as np
import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.learn.cross_entropy import Cloud
from qcade.agents.learn.least_squares import equations, solve
from qcade.agents.roster import make_agent, make_learner
from qcade.agents.tetris.judge import LOSS, new_judge
from qcade.agents.tetris.published import BCTS
from qcade.agents.tetris.samples import expect_next, gather
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

SHORT = make_game("tetris:rules=simple,height=6")
TALL = make_game("tetris:rules=simple")
QUICK = {
    "cem": "cem:features=bcts,population=40",
    "lspi": "lspi:start=poor,batches=2,games=20,trial_height=6",
}
GAME_OF = {"cem": SHORT, "lspi": TALL}


def trained(name, games, jobs=1):
    """With no time, a slice is one task on each thread, so the clock plays no part."""
    learner = make_learner(GAME_OF[name], QUICK[name], jobs)
    learner.start(2**52)
    while games > 0:
        games -= learner.learn(0).games
    return learner


def mean_lines(learner, folder):
    learner.save(folder)
    trial = Trial(SHORT.spec, f"{learner.name}:weights={folder}")
    return statistics.fmean(episode.score for episode in trial.play(range(100)))


def test_least_squares_finds_the_exact_values_of_a_chain():
    # Three states in a row pay 1, 2 and 4, and then the game ends.
    system = equations(np.eye(3), np.array([1.0, 2.0, 4.0]), np.eye(3, k=1), discount=0.5)
    assert solve(system, ridge=0) == pytest.approx([3, 4, 4])


def test_least_squares_shares_a_weight_between_copies_of_a_feature():
    system = equations(np.ones((1, 2)), np.array([4.0]), np.zeros((1, 2)), discount=0.9)
    assert solve(system, ridge=1e-7) == pytest.approx([2, 2])


def test_the_cloud_finds_a_peak_far_outside_its_first_spread():
    cloud, rng, peak = Cloud(np.zeros(3), np.eye(3)), np.random.default_rng(0), np.array([20, -5, 1])
    for _ in range(80):
        tried = cloud.draw(51, rng)
        cloud.refit(tried, -((tried - peak) ** 2).sum(axis=1), elite=0.2, rate=0.3, noise=0.01)
    assert cloud.mean == pytest.approx(peak, abs=0.05)


def test_samples_and_their_next_features_are_those_that_the_agent_sees():
    agent, judge, count = make_agent(SHORT, "bcts"), new_judge(BCTS, SHORT.blank), 6
    features, lines, afters = np.ones((count, 9)), np.zeros(count), np.zeros((count, 10), np.uint32)
    gather(judge, SHORT.new_state(1), SHORT.tables, 1, features, lines, afters)
    expected = np.zeros_like(features)
    expect_next(judge, afters, expected, np.ones(9), np.zeros(10, np.uint32))

    def greedy(state):
        best = min(agent.decide(state, 0, 0).candidates, key=lambda c: (-round(c.value, 9), c.action))
        return best.action, np.array([*(term.feature for term in best.terms[:8]), 1]) * (
            best.value > LOSS / 2
        )

    state = SHORT.new_state(1)
    for sample in range(count):
        action, described = greedy(state)
        after = SHORT.after(state, 0, action)
        assert features[sample] == pytest.approx(described)
        assert lines[sample] == after["lines"] - state["lines"]
        assert afters[sample].tolist() == after["columns"].tolist()
        following = [greedy(SHORT.after(after, CHANCE, piece))[1] for piece in range(7)]
        assert expected[sample] == pytest.approx(np.mean(following, axis=0))
        SHORT.step(state, 0, action)


@pytest.mark.parametrize(("name", "games"), [("cem", 1200), ("lspi", 200)])
def test_it_learns_from_a_poor_start(name, games, tmp_path):
    assert mean_lines(trained(name, 0), tmp_path) < 5
    assert mean_lines(trained(name, games), tmp_path) > 30


@pytest.mark.parametrize(("name", "games"), [("cem", 120), ("lspi", 60)])
def test_the_weights_do_not_depend_on_the_jobs(name, games):
    alone, shared = trained(name, games).weights, trained(name, games, jobs=2).weights
    assert alone.any()
    assert alone.tolist() == shared.tolist()


def test_cem_learns_from_estimated_games_too(tmp_path):
    learner = make_learner(SHORT, "cem:features=bcts,population=30,splitting=4,pieces=200", 1)
    learner.start(2**52)
    for _ in range(600):
        learner.learn(0)
    assert mean_lines(learner, tmp_path) > 30


@pytest.mark.parametrize("name", QUICK)
def test_a_checkpoint_restores_everything_but_only_for_its_own_features(name, tmp_path):
    learner, resumed = trained(name, 80), make_learner(GAME_OF[name], QUICK[name], 1)
    learner.save(tmp_path)
    resumed.restore(tmp_path)
    np.testing.assert_equal(resumed.memory(), learner.memory())
    with pytest.raises(InputError, match="other features"):
        make_learner(GAME_OF[name], f"{name}:features=holes+wells", 1).restore(tmp_path)


def test_a_run_can_start_from_another_runs_weights(tmp_path):
    learner = trained("lspi", 60)
    learner.save(tmp_path)
    assert make_learner(TALL, f"lspi:start={tmp_path}", 1).weights == pytest.approx(learner.weights)


def test_lspi_gathers_samples_even_where_the_mess_would_end_the_game():
    learner = make_learner(SHORT, "lspi:mess=100,batches=1,games=1", 1)
    learner.start(2**52)
    steps = [learner.learn(0).steps for _ in range(8)]
    assert 2000 in steps
    assert learner.weights.tolist() != learner.first_weights.tolist()


def test_a_slice_can_end_in_the_middle_of_a_long_game():
    learner = make_learner(TALL, "cem:start=bcts,spread=0.01,pieces=50000", 1)
    learner.start(2**52)
    slices = [learner.learn(0) for _ in range(3)]
    assert [(part.steps, part.games) for part in slices] == [(20_000, 0), (20_000, 0), (10_000, 1)]


@pytest.mark.parametrize(
    ("game", "spec", "cause"),
    [
        ("tetris", "cem", "rules=simple"),
        (TALL.spec, "lspi:features=holes+luck", "luck"),
        (TALL.spec, "lspi:features=", "feature"),
        (TALL.spec, "cem:start=nowhere", "zero, poor"),
    ],
)
def test_bad_settings_are_refused(game, spec, cause):
    with pytest.raises(InputError, match=cause):
        make_learner(make_game(game), spec, 1)
