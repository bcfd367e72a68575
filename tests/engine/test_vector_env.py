"""The compiled batch, through 2048. tests/conformance holds it to Gymnasium's own vectoriser."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import qcade.engine.envs  # noqa: F401
from qcade.engine.errors import InputError

from .boards import DOWN, LEFT, RIGHT, UP, text_of

ENV_ID = "qcade/2048-v0"


def batch_at(board, **settings):
    batch = gymnasium.make_vec(ENV_ID, 3, **settings)
    batch.reset(seed=0, options={"position": text_of(board)})
    return batch


def test_the_step_after_an_end_restarts_and_ignores_its_action():
    batch = batch_at("2 4 2 4 / 4 2 4 2 / 2 4 2 32 / . 8 16 8")
    assert batch.step([LEFT, UP, UP])[2].tolist() == [True, False, False]
    observations, rewards, terminated, _, _ = batch.step([LEFT, UP, UP])
    assert np.count_nonzero(observations, axis=(1, 2)).tolist() == [2, 15, 15]
    assert not rewards.any()
    assert not terminated.any()


def test_no_later_step_overwrites_what_was_handed_out():
    batch = batch_at("2 2 . .", max_episode_steps=2)
    first = batch.step([LEFT, LEFT, LEFT])
    snapshot = copy.deepcopy(first)
    for action in (DOWN, RIGHT, UP):
        batch.step([action] * 3)
    assert data_equivalence(first, snapshot, exact=True)


def test_writing_on_a_mask_cannot_make_an_action_legal():
    batch = batch_at("2 4 . .")
    before = batch.states.copy()
    batch.step([UP] * 3)[4]["action_mask"][:] = 1
    batch.step([UP] * 3)
    assert np.array_equal(batch.states, before)


def test_the_masks_suit_the_batched_action_space():
    batch = batch_at("2 4 . .")
    assert set(batch.action_space.sample(mask=tuple(batch.action_masks()))) <= {RIGHT, DOWN}


@pytest.mark.parametrize(
    "actions",
    [(LEFT,) * 3, np.full(3, LEFT, np.uint8), np.full(6, LEFT)[::2], np.broadcast_to(LEFT, 3)],
    ids=["tuple", "bytes", "strided", "read-only"],
)
def test_any_array_of_integers_holds_actions(actions):
    assert batch_at("2 2 . .").step(actions)[1].tolist() == [4, 4, 4]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([3, 3, 4], "env 2 was given 4"),
        ([3, -1, 3], "env 1 was given -1"),
        (np.array([3, 3, 2**64 - 1], np.uint64), "env 2 was given 18446744073709551615"),
        ([3, 3], r"shape \(3,\), not int64 of shape \(2,\)"),
        ([[3], [3], [3]], r"not int64 of shape \(3, 1\)"),
        (3, r"not int64 of shape \(\)"),
        ([3.0, 3.0, 3.0], "not float64"),
        ([True, False, True], "not bool"),
    ],
)
def test_bad_actions_are_refused_before_any_env_moves(actions, message):
    batch = batch_at("2 2 . .")
    before = batch.states.copy()
    with pytest.raises(InputError, match=message):
        batch.step(actions)
    assert np.array_equal(batch.states, before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": [1, 2]}, "one for each of the 3 envs"),
        ({"seed": [1, 2, -3]}, "a seed is a whole number"),
        ({"seed": 2**53 - 2}, "a seed is a whole number"),
        ({"options": {"reset_mask": [0, 2]}}, "one bool for each"),
        ({"options": {"position": "2 2"}}, "a row has 4 cells"),
    ],
)
def test_a_refused_reset_changes_nothing(arguments, message):
    batch = batch_at("2 2 . .")
    before = batch.states.copy()
    with pytest.raises(InputError, match=message):
        batch.reset(**arguments)
    assert np.array_equal(batch.states, before)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"num_envs": 0}, "num_envs is a whole number from 1 up"),
        ({"max_episode_steps": 0}, "max_episode_steps is a whole number from 1 up"),
        ({"autoreset_mode": "never"}, "choose from: NextStep, SameStep, Disabled"),
        ({"opponent": "greedy"}, 'vectorization_mode="sync"'),
    ],
)
def test_bad_settings_are_refused_with_what_to_use(settings, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(ENV_ID, **settings)


def test_opponents_play_under_the_vectoriser_that_the_refusal_names():
    batch = batch_at("2 2 . .", opponent="greedy", vectorization_mode="sync")
    assert np.count_nonzero(batch.step(np.full(3, LEFT))[0], axis=(1, 2)).tolist() == [2, 2, 2]


def test_nothing_is_stepped_before_every_env_is_reset():
    batch = gymnasium.make_vec(ENV_ID, 2)
    with pytest.raises(ResetNeeded):
        batch.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(ResetNeeded):
        batch.step([UP, UP])


def test_without_autoreset_an_ended_episode_is_not_stepped():
    batch = batch_at("2 2 . .", autoreset_mode="Disabled", max_episode_steps=1)
    batch.step([LEFT] * 3)
    with pytest.raises(ResetNeeded, match="reset_mask"):
        batch.step([LEFT] * 3)


def test_unseeded_envs_all_differ():
    batch = gymnasium.make_vec(ENV_ID, 50)
    batch.reset()
    assert len(np.unique(batch.states["rng"])) == 50


def test_gymnasiums_statistics_agree_with_the_games():
    batch = RecordEpisodeStatistics(gymnasium.make_vec(ENV_ID, 8))
    _, info = batch.reset(seed=0)
    episodes = 0
    while episodes < 20:
        _, _, terminated, _, info = batch.step(info["action_mask"].argmax(axis=1))
        if terminated.any():
            ended = batch.unwrapped.states[terminated]
            assert np.array_equal(info["episode"]["r"][terminated], ended["scores"][:, 0])
            assert np.array_equal(info["episode"]["l"][terminated], ended["moves"])
            episodes += len(ended)
