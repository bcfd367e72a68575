"""PPO and A3C: advantages, the clip, asynchrony, runs, and that both learn a game that is not Match-3."""

import threading

import numpy as np
import pytest
import torch

from qcade.agents.learn.a3c.learner import A3cLearner, A3cTraining
from qcade.agents.learn.deep.practice import Outcome
from qcade.agents.learn.learner import DivergedError
from qcade.agents.learn.policy.agent import A3cAgent, PpoAgent
from qcade.agents.learn.policy.rollout import draw, estimate_advantages
from qcade.agents.learn.ppo.learner import PpoLearner
from qcade.agents.learn.ppo.lesson import clipped_gains
from qcade.agents.learn.ppo.options import PpoTraining
from qcade.agents.learn.run import Run
from qcade.agents.snake.dqn import SnakeAdapter, SnakeDqnTraining
from qcade.agents.weights_file import WEIGHTS_FILE, read_tensors
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

TUNING_SEED = 1_000_000
PATIENCE = 60  # seconds before a test that would otherwise hang gives up
KINDS = {"ppo": (PpoLearner, PpoTraining, PpoAgent), "a3c": (A3cLearner, A3cTraining, A3cAgent)}

each_learner = pytest.mark.parametrize("name", KINDS)


class PlainlyRewardedSnake(SnakeAdapter):
    def rewards(self, points, states, options):
        return super().rewards(points, states, SnakeDqnTraining())


def for_snake(kind):
    return type(kind.__name__, (kind,), {"adapter_type": PlainlyRewardedSnake})


def new_learner(name, jobs=1, game="snake:width=6,height=6", **settings):
    learner_type, options_type, _ = KINDS[name]
    options = options_type(**{"units": 16, "envs": 8, **settings})
    return for_snake(learner_type)(make_game(game), options, jobs)


def started(name, jobs=1, **settings):
    learner = new_learner(name, jobs, **settings)
    learner.start(TUNING_SEED)
    return learner


def practise(learner, rounds):
    return [learner.learn(0) for _ in range(rounds)]


def checkpoint(learner, folder):
    learner.save(folder)
    return read_tensors(folder / "checkpoint.safetensors", f"snake {learner.name} checkpoint")


def advantages(marks, trace):
    """Every move earns 8 and every position is valued at 4, at a discount of a half.

    A mark is . for a move, x for a fatal one and | for the step that begins the next game.
    """
    outcomes = [Outcome(np.array([8]), np.array([mark == "x"]), np.array([mark == "|"])) for mark in marks]
    return estimate_advantages(outcomes, np.full((len(marks) + 1, 1), 4.0), 0.5, trace).ravel().tolist()


def test_the_trace_runs_from_one_steps_surprise_to_the_whole_return():
    assert advantages("...", trace=0) == [6, 6, 6]
    assert advantages("...", trace=0.5) == [6 + 6 / 4 + 6 / 16, 6 + 6 / 4, 6]
    assert advantages("...", trace=1)[0] == 8 + 4 + 2 + 4 / 8 - 4


def test_a_fatal_move_has_no_future_and_one_that_is_cut_off_has():
    assert advantages(".x|.", trace=1) == [8, 4, 0, 6]
    assert advantages("..|.", trace=1) == [9, 6, 0, 6]


def test_moves_are_drawn_by_their_chances():
    drawn = draw(np.tile(np.float32([0, 0.25, 0, 0.75, 0]), (4000, 1)), np.random.default_rng(0))
    assert set(drawn) == {1, 3}
    assert (drawn == 3).mean() == pytest.approx(0.75, abs=0.03)


def test_the_clip_ends_the_gain_from_a_change_but_never_hides_a_loss():
    ratios = torch.tensor([0.5, 1.1, 1.5] * 2, requires_grad=True)
    clipped_gains(ratios, torch.tensor([1.0] * 3 + [-1.0] * 3), 0.2).sum().backward()
    assert ratios.grad.tolist() == [1, 1, 0, 0, -1, -1]


@each_learner
def test_it_learns_snake(name, tmp_path):
    def mean_fruit():
        learner.save(tmp_path)
        agent_type = for_snake(KINDS[name][2])
        agent = agent_type(learner.game, agent_type.options_type(weights=str(tmp_path)))
        states = [learner.game.new_state(TUNING_SEED - seed) for seed in range(1, 21)]
        for state in states:
            agent.play(state, [0], 0, 60)
        return np.mean([state["scores"][0] for state in states])

    learner = started(name, units=64, envs=64, steps=5, rate=0.003, discount=0.9)
    before = mean_fruit()
    practise(learner, 150)
    assert before < 1 < 3 < mean_fruit()


@each_learner
def test_a_slice_counts_real_moves_and_finished_games(name):
    learner = started(name, envs=1, steps=1, game="snake:width=4,height=4")
    slices = practise(learner, 60)
    steps, games = sum(each.steps for each in slices), sum(each.games for each in slices)
    assert steps == learner.steps
    assert 3 < games - learner.jobs <= 60 * learner.jobs - steps <= games  # a step goes on each restart


@each_learner
def test_rate_and_entropy_can_change_between_slices(name, tmp_path):
    def after(rounds, **changes):
        learner.options = learner.options.model_copy(update=changes)
        practise(learner, rounds)
        learner.save(tmp_path)
        return learner.readings()["entropy"], (tmp_path / WEIGHTS_FILE).read_bytes()

    learner = started(name, envs=32)
    decided, weights = after(40, rate=0.01, entropy=0)
    assert after(2, rate=0)[1] == weights
    assert after(40, rate=0.01, entropy=10)[0] > max(decided + 0.1, 0.95 * np.log(3))


@each_learner
def test_a_run_resumes_exactly_where_it_stopped(name, tmp_path):
    with Run(new_learner(name), tmp_path, seed=0) as run:
        practise(run.learner, 3)
        run.save()
        saved = checkpoint(run.learner, tmp_path)
    with Run(new_learner(name), tmp_path, seed=1) as run:
        assert run.learner.steps == saved["steps"] > 0
        np.testing.assert_equal(checkpoint(run.learner, tmp_path), saved)
        practise(run.learner, 1)
        later = checkpoint(run.learner, tmp_path)
    assert [key for key in saved if np.array_equal(saved[key], later[key])] == ["size"]
    with pytest.raises(InputError, match="has units=16,layers=2"):
        Run(new_learner(name, units=8), tmp_path, seed=0)


@each_learner
def test_a_run_that_diverges_stops_and_says_why(name):
    with pytest.raises(DivergedError, match=r"diverged .* lower rate than 1\."):
        practise(started(name, rate=1, units=64), 100)


@each_learner
def test_a_game_for_two_is_refused(name):
    with pytest.raises(InputError, match=f"{name} learns games for one player"):
        new_learner(name, game="snake:snakes=2")


@pytest.mark.parametrize(("jobs", "workers"), [(1, 2), (3, 3)])
def test_each_job_is_a_worker_with_games_of_its_own_and_none_outlives_a_slice(jobs, workers):
    learner, threads = started("a3c", jobs, game="snake"), threading.active_count()
    boards = {practice.observations.tobytes() for practice in learner._practices}
    learner.learn(0)
    assert [worker.updates for worker in learner.workers] == [1] * len(boards) == [1] * workers
    assert threading.active_count() == threads


def test_workers_update_one_network_without_waiting_for_each_other(tmp_path, monkeypatch):
    """One worker is held in mid-lesson until the other has made five updates."""
    learner, held, overtaken = started("a3c"), threading.Event(), threading.Event()
    slow, quick = learner.workers
    step, take_lesson = learner._practices[0].step, quick.take_lesson

    def step_slowly(*arguments):
        held.set()
        assert overtaken.wait(PATIENCE)
        return step(*arguments)

    def take_five_lessons(options):
        assert held.wait(PATIENCE)
        for _ in range(5):
            take_lesson(options)
        overtaken.set()

    monkeypatch.setattr(learner._practices[0], "step", step_slowly)
    monkeypatch.setattr(quick, "take_lesson", take_five_lessons)
    learner.learn(0)
    assert (slow.updates, quick.updates, learner.readings()["staleness"]) == (1, 5, 5)
    assert checkpoint(learner, tmp_path)["adam.head.bias.step"] == 1 + 6


def test_one_workers_error_stops_them_all(monkeypatch):
    learner = started("a3c")
    monkeypatch.setattr(learner.workers[1], "take_lesson", lambda options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        learner.learn(10**6)
