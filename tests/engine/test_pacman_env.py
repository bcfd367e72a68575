"""What is Pac-Man's own in its envs: the observation, the defaults and the opponent."""

import gymnasium

import qcade.engine.envs  # noqa: F401
from qcade.engine.grid import LEFT, RIGHT
from qcade.engine.pacman.board import STOP

ENV_ID = "qcade/Pacman-v0"
MAZE = "%%%%%%%%%\n%oP.  12%\n%%%%%%%%%"


def test_the_observation_is_a_byte_for_each_cell_and_the_reward_the_change_in_score():
    env = gymnasium.make(ENV_ID, maze=MAZE)
    ghosts = "ghost-1: row 2, column 6, right, scared 5\nghost-2: row 2, column 7, left\n"
    observation, info = env.reset(seed=0, options={"position": ghosts + MAZE})
    assert observation[1].tolist() == [3, 2, 4, 1, 0, 16 + 64 * RIGHT, 8 + 64 * LEFT, 0, 3]
    assert info["action_mask"].tolist() == [0, 1, 0, 1, 1]
    assert [env.step(action)[1:3] for action in (0, STOP, RIGHT)] == [(0, False), (-1, False), (509, True)]


def test_fruit_shows_in_the_observation():
    env = gymnasium.make(ENV_ID, rules="arcade", maze=MAZE)
    observation, _ = env.reset(seed=0, options={"position": f"fruit: 5\npacman: row 2, column 5\n{MAZE}"})
    assert observation[1, 2] == 32


def test_the_default_is_the_classroom_on_the_full_size_maze():
    env = gymnasium.make(ENV_ID)
    assert (env.unwrapped.game.spec, env.observation_space.shape) == ("pacman:rules=classroom", (31, 28))
    assert gymnasium.make(ENV_ID, rules="arcade").unwrapped.game.options.ghosts == "arcade"


def test_each_episode_of_a_batch_has_a_new_random_maze():
    envs = gymnasium.make_vec(ENV_ID, 2, maze="random", max_episode_steps=1)
    boards = [envs.reset(seed=0)[0], *(envs.step([STOP, STOP])[0] for _ in range(2))]
    assert len({(board == 3).tobytes() for batch in boards for board in batch}) == 4


def test_an_opponent_steers_the_first_ghost():
    env = gymnasium.make(ENV_ID, opponent="random")
    env.reset(seed=0)
    env.step(STOP)
    view = env.unwrapped.game.view(env.unwrapped.state)
    assert (view["age"], [ghost["steered"] for ghost in view["ghosts"]]) == (1, [True, False, False, False])
