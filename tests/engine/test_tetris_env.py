"""What is Tetris's own in its env: the defaults, the observation, and a duel of two boards."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import qcade.engine.envs  # noqa: F401
from qcade.engine.errors import InputError

from .stacks import FOUR_READY, MODERN, position

ENV_ID = "qcade/Tetris-v0"
UPRIGHT_ON_THE_RIGHT = 249


def duel_from(text, opponent="random"):
    env = gymnasium.make(ENV_ID, opponent=opponent)
    env.reset(seed=0, options={"position": text.replace("/", "\n")})
    return env


def rivals_board(env):
    return env.unwrapped._opponent._board


def test_the_default_is_the_simple_rules_and_the_reward_lines():
    env = gymnasium.make(ENV_ID)
    observation, _ = env.reset(seed=0, options={"position": "piece: I\n#.........\n######...."})
    assert observation.shape == (21, 10)
    assert np.argwhere(observation).tolist() == [[0, 0], [19, 0], *([20, x] for x in range(6))]
    assert env.step(6)[1] == 1
    assert gymnasium.make_vec(ENV_ID, 2).game.spec == "tetris:rules=simple"


def test_a_modern_observation_shows_the_queue_the_hold_and_the_garbage():
    text = "piece: T\nnext: IJLOS\nhold: Z\npending: 2\n.........#"
    observation, _ = gymnasium.make(ENV_ID, rules="modern").reset(seed=0, options={"position": text})
    assert observation.shape == (32, 10)
    assert np.argwhere(observation).tolist() == [
        *map(list, enumerate([5, 0, 1, 2, 3, 4, 6])),
        *([7, 0], [7, 1], [31, 9]),
    ]


def test_an_opponent_brings_the_battles_rules_and_passes_gymnasiums_checker():
    env = gymnasium.make(ENV_ID, opponent="random").unwrapped
    assert env.game.spec == MODERN.spec
    check_env(env)


def test_the_simple_rules_take_no_opponent():
    with pytest.raises(InputError, match=r"needs rules=modern \(with an opponent"):
        gymnasium.make(ENV_ID, opponent="random", rules="simple")


def test_the_opponent_draws_its_own_pieces():
    env = gymnasium.make(ENV_ID, opponent="random")
    env.reset(seed=0)
    assert not np.isin(rivals_board(env)["rng"], env.unwrapped.state["rng"]).any()


def test_the_opponent_places_one_piece_for_each_legal_action_and_gets_each_attack_once():
    env = duel_from(f"piece: I/next: O/sent: 30/{FOUR_READY}")
    seen = []
    for action in 5759, UPRIGHT_ON_THE_RIGHT, 5759, 4:
        assert env.step(action)[1] == 0
        seen.append([MODERN.stats(rivals_board(env))[stat] for stat in ("moves", "received")])
    assert seen == [[0, 0], [1, 4], [1, 4], [2, 4]]


def test_the_opponents_attack_shows_in_the_same_step():
    env = duel_from("piece: I")
    walled_in = "####..####/####..####" + "/#########." * 20
    env.unwrapped._opponent._board = position(walled_in, piece="O", hold="O", next="O", combo=12)
    observation = env.step(0)[0]
    assert observation[7].sum() == MODERN.stats(env.unwrapped.state)["received"] == 1 + 5


def test_topping_out_pays_minus_one_once():
    env = duel_from("piece: O/" + "##......../" * 20)
    assert [env.step(200)[1:3] for _ in range(2)] == [(-1, True), (0, True)]


def test_outlasting_the_opponent_pays_one_once():
    env, rewards, terminated = duel_from("piece: O"), [], False
    while not terminated:
        _, reward, terminated, _, info = env.step(env.unwrapped.action_masks().argmax())
        env.unwrapped.state["columns"] = 0
        rewards.append(reward)
    assert rewards == [0] * (len(rewards) - 1) + [1]
    assert not info["action_mask"].any()
    assert env.step(0)[1:3] == (0, True)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_has_an_opponents_board_of_its_own(clone):
    env = duel_from("piece: O/next: O")
    env.step(0)
    twin = clone(env)
    twin.step(2)
    assert rivals_board(env)["moves"] == 1
    env.step(2)
    assert rivals_board(env) == rivals_board(twin)
