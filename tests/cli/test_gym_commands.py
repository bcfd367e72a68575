"""`qcade train`, `eval` and `compare` on other people's Gymnasium envs."""

import shlex
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from qcade.agents.gym.game import Console, GymGame
from qcade.agents.gym.learner import make_gym_learner

from .screens import LAYOUTS

SMALL = "pixel-dqn:envs=8,batch=16,units=16,memory=1000,half_life=300,steps=1,lag=5,discount=0.5"


def test_it_learns_what_only_an_earlier_frame_shows(qcade):
    learner = make_gym_learner("Blink-v0", SMALL, jobs=1)
    learner.start(1_000_000)
    slices = [learner.learn(0) for _ in range(270)]
    learner.save(Path())
    assert sum(each.games for each in slices) == 8 * 30  # 8 moves, and a step to begin again
    assert 10 < sum(each.total_score for each in slices[-45:]) / 40 <= 12

    chance, learned = qcade("compare Blink-v0 random pixel-dqn:weights=. --games 30 --json").json["agents"]
    assert (learned["mean"], learned["means"]["moves"], learned["truncated"]) == (12, 8, 0)
    assert 4 < chance["mean"] < 8


def test_a_run_resumes_and_the_command_that_it_prints_plays_it(qcade):
    train = f"train Blink-v0:rounds=2 {SMALL} --out run --seconds 0.05 --json"
    first, second = qcade(train).json, qcade(train).json
    assert (first["resumed"], second["resumed"], second["game"]) == (False, True, "Blink-v0:rounds=2")
    assert second["steps"] > first["steps"]
    report = qcade("", *shlex.split(second["eval_command"])[1:], "--games", "3")
    assert ("mean score" in report.out, "won" in report.out) == (True, False)
    assert qcade(train.replace("=2 ", "=3 ")).refuses("holds a run on Blink-v0:rounds=2")


@pytest.mark.subprocess
def test_an_env_in_the_users_own_module_scores_alike_on_any_number_of_jobs(start, qcade, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=":")
    rest = "random --games 5 --max-moves 6 --json"
    episodes = qcade(f"eval Blink-v0 {rest}").json["episodes"]
    assert start(f"eval screens:Blink-v0 {rest} --jobs 2").outcome().json["episodes"] == episodes
    assert {(game["moves"], game["truncated"], game["won"]) for game in episodes} == {(6, True, None)}


def test_every_layout_of_an_image_gives_the_same_frame():
    frames = [Console(GymGame(f"Blink-v0:layout={layout}")).begin(0) for layout in LAYOUTS]
    assert all(np.array_equal(frame, frames[0]) for frame in frames)
    assert np.count_nonzero(frames[0] == 200) == 60 * 40


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train ALE/Pong-v5 pixel-dqn --out run", "pip install '.[atari]'"),
        ("train Nonesuch-v0 pixel-dqn --out run", "`Nonesuch` doesn't exist"),
        ("train nonesuch:Blink-v0 pixel-dqn --out run", "No module named 'nonesuch'"),
        ("train CartPole-v1 pixel-dqn --out run", "does not show images"),
        ("train Blink-v0:analogue=true pixel-dqn --out run", "no discrete actions"),
        ("train Blink-v0:colour=red pixel-dqn --out run", "'colour'"),
        ("train Blink-v0 ppo --out run", "only pixel-dqn"),
        ("train qcade/Pacman-v0 pixel-dqn --out run", "Qcade's own"),
        ("train snake:Blink-v0 pixel-dqn --out run", "expected key=value"),  # a game's name is no module's
        ("eval Blink-v0 champion", "choose from: random, pixel-dqn"),
        ("eval Blink-v0 pixel-dqn", "give a folder that `qcade train` wrote"),
        ("eval Blink-v0 random --opponent random", "no opponent"),
    ],
)
def test_what_does_not_fit_is_refused_and_leaves_nothing_behind(qcade, monkeypatch, words, cause):
    monkeypatch.setitem(sys.modules, "ale_py", None)  # as if it were not installed
    monkeypatch.delitem(gymnasium.registry, "ALE/Pong-v5", raising=False)
    assert qcade(words).refuses(cause)
    assert not list(Path().iterdir())


def test_an_atari_game_trains_and_plays_where_its_extra_is_installed(qcade):
    pytest.importorskip("ale_py")
    assert qcade("train ALE/Pong-v5 pixel-dqn:envs=2 --out run --seconds 0.05 --json").json["steps"] > 0
    scores = qcade("compare ALE/Pong-v5 pixel-dqn:weights=run pixel-dqn --games 1 --max-moves 600 --json")
    untrained, shipped = (agent["mean"] for agent in scores.json["agents"])
    assert untrained < -9 < -4 < shipped


def test_training_cuts_off_a_game_that_never_ends():
    learner = make_gym_learner("Blink-v0:rounds=1000000", SMALL, jobs=1)
    learner.game.move_limit = 5
    learner.start(1_000_000)
    assert [learner.learn(0).games for _ in range(11)] == [0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 8]
