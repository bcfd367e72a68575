"""The single env, through 2048. What holds for every game is in tests/conformance."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import qcade.engine.envs  # noqa: F401
from qcade.agents.roster import make_agent
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

from .boards import DOWN, GAME, LEFT, RIGHT, STUCK, UP, text_of

ENV_ID = "qcade/2048-v0"


def env_at(board, **settings):
    env = gymnasium.make(ENV_ID, **settings)
    env.reset(seed=0, options={"position": text_of(board)})
    return env


def test_the_reward_is_the_points_and_the_observation_the_exponents():
    observation, reward, terminated, truncated, _ = env_at("8 8 2 2").step(LEFT)
    assert observation[0, :2].tolist() == [4, 2]
    assert np.count_nonzero(observation) == 3
    assert (reward, terminated, truncated) == (20, False, False)


def test_an_illegal_action_leaves_the_board_alone_and_counts_towards_the_limit():
    env = env_at("2 4 . .", max_episode_steps=3)
    before = env.unwrapped.state.copy()
    assert [env.step(UP)[1:4] for _ in range(3)] == [(0, False, False), (0, False, False), (0, False, True)]
    assert env.unwrapped.state == before


def test_the_last_move_terminates_with_an_empty_mask():
    _, _, terminated, _, info = env_at("2 4 2 4 / 4 2 4 2 / 2 4 2 32 / . 8 16 8").step(LEFT)
    assert terminated is True
    assert not info["action_mask"].any()


def test_an_episode_that_starts_lost_ends_at_its_first_step():
    assert env_at(STUCK).step(UP)[1:3] == (0, True)


def test_both_masks_suit_discrete_sample():
    env = env_at("2 4 . .")
    env.action_space.seed(0)
    for mask in (env.step(UP)[4]["action_mask"], env.get_wrapper_attr("action_masks")()):
        assert {env.action_space.sample(mask=mask) for _ in range(40)} == {RIGHT, DOWN}


def test_writing_on_a_mask_cannot_make_an_action_legal():
    env = env_at("2 4 . .")
    before = env.unwrapped.state.copy()
    env.step(UP)[4]["action_mask"][:] = 1
    env.step(UP)
    assert env.unwrapped.state == before


@pytest.mark.parametrize("action", [LEFT, np.int8(LEFT), np.uint64(LEFT), np.array(LEFT)])
def test_any_kind_of_integer_is_an_action(action):
    assert env_at("2 2 . .").step(action)[1] == 4


@pytest.mark.parametrize("action", [-1, 4, 2**70, 1.0, "left", None, np.array([0, 1])])
def test_anything_else_is_refused(action):
    with pytest.raises(InputError, match="an action is an integer, 0 to 3"):
        env_at("2 2 . .").step(action)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"strat": "crowded"}, "unknown 2048 option 'strat'; choose from: start"),
        ({"start": "full"}, "'empty' or 'crowded'"),
        ({"tiles": "placed"}, "opponent=SPEC"),
        ({"tiles": "random", "opponent": "greedy"}, "takes no opponent"),
        ({"opponent": "nobody"}, "unknown 2048 agent 'nobody'; choose from: random"),
        ({"opponent": 3}, "an opponent is an agent's spec"),
    ],
)
def test_bad_settings_are_refused_with_the_choices(settings, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(ENV_ID, **settings)


def test_an_unknown_render_mode_is_refused():
    with pytest.warns(UserWarning, match="render_mode"), pytest.raises(InputError, match="rgb_array, ansi"):
        gymnasium.make(ENV_ID, render_mode="svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "a seed is a whole number"),
        ({"seed": 2**53}, "a seed is a whole number"),
        ({"seed": 1.5}, "a seed is a whole number"),
        ({"options": {"board": ""}}, "unknown reset option 'board'; choose from: position"),
        ({"options": {"position": [[2, 2]]}}, "a position is text"),
        ({"seed": 9, "options": {"position": text_of("2 3 . .")}}, "line 1, column 3"),
    ],
)
def test_a_refused_reset_changes_nothing(arguments, message):
    env, untouched = env_at("2 2 . ."), env_at("2 2 . .")
    with pytest.raises(InputError, match=message):
        env.reset(**arguments)
    assert np.array_equal(env.step(LEFT)[0], untouched.step(LEFT)[0])
    assert np.array_equal(env.reset()[0], untouched.reset()[0])


def test_neighbouring_seeds_never_trade_episodes():
    env, futures = gymnasium.make(ENV_ID), set()
    for seed in range(30):
        for episode in range(30):
            env.reset(seed=None if episode else seed)
            futures.add(env.unwrapped.state["rng"].tobytes())
    assert len(futures) == 30 * 30


def test_unseeded_envs_differ():
    first, second = gymnasium.make(ENV_ID), gymnasium.make(ENV_ID)
    first.reset()
    second.reset()
    assert first.unwrapped.state != second.unwrapped.state


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponent", [None, "greedy"])
def test_a_copy_has_the_same_future_and_leaves_the_original_alone(clone, opponent):
    env = env_at("2 2 . .", opponent=opponent)
    twin = clone(env)
    ahead = [twin.step(action)[0].tolist() for action in (LEFT, DOWN, RIGHT)]
    assert [env.step(action)[0].tolist() for action in (LEFT, DOWN, RIGHT)] == ahead


def test_ansi_text_is_a_position_to_reset_to():
    env = env_at("2 2 . 64", render_mode="ansi")
    observation = env.step(LEFT)[0]
    assert np.array_equal(env.reset(options={"position": env.render()})[0], observation)


def test_an_opponent_brings_the_duels_options_unless_they_are_given():
    duel = next(contest for contest in GAME.contests if contest.name == "duel")
    assert gymnasium.make(ENV_ID, opponent="random").unwrapped.game.spec == make_game(duel.game).spec
    assert gymnasium.make(ENV_ID, opponent="random", start="empty").unwrapped.game.options.start == "empty"


def test_the_opponent_answers_each_move_as_that_agent_would():
    env = gymnasium.make(ENV_ID, opponent="expectimax:depth=1")
    _, info = env.reset(seed=3)
    game = env.unwrapped.game
    placer, state, total = make_agent(game, "expectimax:depth=1"), game.new_state(3), 0
    while not game.is_over(state):
        action = int(info["action_mask"].argmax())
        observation, reward, terminated, _, info = env.step(action)
        total += reward
        game.step(state, 0, action)
        game.step(state, 1, placer.choose(state, 1, 3))
        assert np.array_equal(observation, game.observe(state, 0))
        assert (total, terminated) == (game.stats(state)["score"], game.is_over(state))
    assert total > 0


def test_the_opponent_moves_first_where_a_position_awaits_its_tile():
    env = gymnasium.make(ENV_ID, opponent="random")
    observation, info = env.reset(seed=0, options={"position": "next: tile\n" + text_of("2 . . .")})
    assert np.count_nonzero(observation) == 2
    assert info["action_mask"].any()


def test_the_opponent_does_not_answer_an_illegal_action():
    assert np.count_nonzero(env_at("2 4 . .", opponent="random").step(UP)[0]) == 2
