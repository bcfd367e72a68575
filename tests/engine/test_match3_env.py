"""What Match-3's Gymnasium env shows and pays."""

import gymnasium
import numpy as np

import qcade.engine.envs  # noqa: F401


def test_the_observation_pads_to_nine_by_nine_and_adds_a_code_for_each_special():
    env = gymnasium.make("qcade/Match3-v0")
    position = "colors: 4\nrow-clearers: a1\ncolumn-clearers: b1\nbombs: a2\nrrgr\nb#y*"
    observation, info = env.reset(seed=0, options={"position": position})
    assert observation[:2, :4].tolist() == [[9, 17, 2, 1], [27, 0, 4, 32]]
    assert np.count_nonzero(observation) == 7
    assert info["action_mask"].nonzero()[0].tolist() == [0, 2, 10, 72, 75]


def test_with_any_swap_only_the_valid_ones_pay_and_an_episode_is_100_moves():
    env = gymnasium.make("qcade/Match3-v0", swaps="any")
    _, info = env.reset(seed=0)
    game, total = env.unwrapped.game, 0
    for action in range(100):
        assert info["action_mask"].all()
        is_valid = game.valid_swaps(env.unwrapped.state)[action]
        _, reward, terminated, _, info = env.step(action)
        assert (reward > 0, terminated) == (is_valid, action == 99)
        total += reward
    assert total == game.stats(env.unwrapped.state)["score"] > 0


def test_against_an_opponent_a_step_pays_the_learners_tiles_less_the_replys():
    env = gymnasium.make("qcade/Match3-v0", opponent="greedy", moves=5)
    _, info = env.reset(seed=0)
    total = 0
    for number in range(1, 6):
        _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        total += reward
        stats = env.unwrapped.game.stats(env.unwrapped.state)
        assert (stats["moves"], terminated) == (2 * number, number == 5)
        assert total == stats["score"] - stats["rival_score"]
