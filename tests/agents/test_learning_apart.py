"""Learners whose tasks work on copies, as on a cluster, but in this process and so a step at a time."""

import functools
import pickle
from concurrent.futures import Executor, Future

import numpy as np
import pytest
import torch

from qcade.agents.cluster import wire
from qcade.agents.g2048.td import learn_stretches
from qcade.agents.learn.run import FIRST_TRAINING_SEED, Run
from qcade.agents.roster import make_learner
from qcade.agents.workers import ClusterError, sending_to
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game


class OnCopies(Executor):
    def __init__(self):
        self.results = []

    def submit(self, task, /, *args):
        guests, future = [], Future()
        result = wire.loads(wire.dumps(functools.partial(task, *args), guests), guests)()
        self.results.append(result)
        future.set_result(wire.loads(wire.dumps(result, guests), guests))
        return future


@pytest.fixture
def cluster():
    with sending_to(executor := OnCopies()):
        yield executor


def started(game, spec, jobs):
    learner = make_learner(make_game(game), spec, jobs)
    learner.start(FIRST_TRAINING_SEED)
    return learner


def test_a_worker_of_a3c_learns_alike_wherever_it_plays():
    def taught():
        learner = started("match3", "a3c:envs=4,device=cpu", 2)
        for worker in learner.workers * 3:
            worker.take_lesson(learner.options)
        return learner.steps, learner._trainee.everything()

    here = taught()
    with sending_to(OnCopies()):
        torch.testing.assert_close(taught(), here, rtol=0, atol=0)


def test_ppo_becomes_the_mean_of_its_jobs_whose_games_go_on(cluster):
    learner = started("match3", "ppo:envs=4,steps=2", 2)
    assert [learner.learn(0).steps for _ in range(2)] == [2 * 4 * 2] * 2
    one, other = (study.everything for study in cluster.results[-2:])
    assert any(not torch.equal(one[name], other[name]) for name in one)
    mean = {name: (one[name] + other[name]) / 2 for name in one}
    torch.testing.assert_close(learner._trainee.everything(), mean)


def test_an_ntuple_weight_moves_by_the_mean_change_of_the_jobs_that_changed_it(cluster):
    learner = started("2048", "ntuple:size=small", 2)
    learner.learn(0)
    one, other = (dict(zip(each.indices, each.weights, strict=True)) for each in cluster.results[-2:])
    assert one.keys() & other.keys()
    assert one.keys() ^ other.keys()
    expected = np.zeros_like(learner._network.weights)
    for index in one.keys() | other.keys():
        expected[index] = np.mean([changes[index] for changes in (one, other) if index in changes])
    np.testing.assert_allclose(learner._network.weights, expected, atol=1e-5)


def test_a_run_is_saved_when_its_cluster_fails(cluster, tmp_path, monkeypatch):
    def fail(*_):
        raise ClusterError("it has gone")

    with Run(make_learner(make_game("tetris:rules=simple,height=6"), "cem", 2), tmp_path, 0) as run:
        points = run.train(1000)
        next(points)
        monkeypatch.setattr(cluster, "submit", fail)
        with pytest.raises(InputError, match=r"it has gone\. The run so far is saved"):
            next(points)
    assert (tmp_path / "weights.safetensors").exists()


def test_a_kernel_is_never_sent():
    with pytest.raises(pickle.PicklingError, match="learn_stretches"):
        wire.dumps([learn_stretches], [])
