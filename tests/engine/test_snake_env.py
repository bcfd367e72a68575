"""What is Snake's own in its envs and in `qcade eval`: the observation, the opponent, and circling."""

import json

import gymnasium
import pytest

import qcade.engine.envs  # noqa: F401
from qcade.engine.errors import InputError
from qcade.engine.grid import DOWN, LEFT, RIGHT, UP
from qcade.server.cli.main import main

ENV_ID = "qcade/Snake-v0"
CURLED = {"position": ">v.*\nL<.."}
CIRCLER = "def act(turn):\n    return (2 + turn.stats['moves']) % 4"
CIRCLE = [UP, RIGHT, DOWN, LEFT] * 50


def test_the_observation_is_a_code_for_each_cell_and_the_reward_points():
    env = gymnasium.make(ENV_ID, width=4, height=2, bonus=True)
    observation, info = env.reset(seed=0, options={"position": "v#..\n>R*$"})
    assert observation.tolist() == [[6, 3, 0, 0], [5, 9, 1, 2]]
    assert info["action_mask"].tolist() == [1, 1, 1, 0]
    steps = [env.step(action)[1:4] for action in (LEFT, RIGHT, RIGHT, RIGHT)]
    assert steps == [(0, False, False), (1, False, False), (5, False, False), (0, True, False)]


def test_options_are_keyword_arguments_and_a_maze_may_be_a_path(tmp_path):
    (tmp_path / "mine.txt").write_text("....\n.##.\n....")
    options = {"maze": tmp_path / "mine.txt", "grow": False}
    assert gymnasium.make(ENV_ID, **options).unwrapped.game.spec == "snake:maze=4/1##1/4,grow=false"
    assert gymnasium.make_vec(ENV_ID, 2, **options).reset(seed=0)[0].shape == (2, 3, 4)


def test_circling_truncates_the_single_env():
    env = gymnasium.make(ENV_ID, width=4, height=2)
    env.reset(seed=0, options=CURLED)
    assert [env.step(action)[2:4] for action in CIRCLE] == [(False, False)] * 199 + [(False, True)]


def test_circling_truncates_the_batch_which_then_starts_again():
    envs = gymnasium.make_vec(ENV_ID, 1, width=4, height=2)
    envs.reset(seed=0, options=CURLED)
    ends = [[flags.item() for flags in envs.step([action])[2:4]] for action in [*CIRCLE, UP]]
    assert ends == [[False, False]] * 199 + [[False, True], [False, False]]
    assert envs.states["moves"].tolist() == [0]


def test_eval_reports_a_circling_agent_as_truncated(tmp_path, capsys):
    (tmp_path / "circler.py").write_text(CIRCLER)
    with pytest.raises(SystemExit):
        main(
            [
                "eval",
                "snake:width=8,height=8",
                str(tmp_path / "circler.py"),
                "--games=2",
                "--jobs=1",
                "--json",
            ]
        )
    episodes = json.loads(capsys.readouterr().out)["episodes"]
    assert [(each["moves"], each["truncated"], each["won"]) for each in episodes] == [(256, True, False)] * 2


@pytest.mark.parametrize(("options", "rounds"), [({}, 3), ({"wins": 1}, 1)])
def test_against_an_opponent_each_round_pays_and_the_last_terminates(options, rounds):
    env = gymnasium.make(ENV_ID, opponent="random", width=20, height=20, **options)
    observation, _ = env.reset(seed=0)
    assert {8, 18} <= set(observation.flat)  # the heads, facing up and down
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, truncated, _ = env.step(LEFT)
        assert not truncated
        rewards += [reward] if reward else []
    assert rewards == [-1] * rounds


def test_an_illegal_action_does_not_let_the_opponent_move():
    env = gymnasium.make(ENV_ID, opponent="random")
    observation, _ = env.reset(seed=0)
    assert observation.shape == (11, 11)
    assert env.step(DOWN)[0].tolist() == observation.tolist()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"snakes": 2}, "name the other with opponent=SPEC"),
        ({"opponent": "random", "snakes": 1}, "takes no opponent"),
        ({"opponent": "random", "wrap": True}, r"wrap does not apply to a duel \(with an opponent"),
    ],
)
def test_an_opponent_and_a_second_snake_go_together(options, error):
    with pytest.raises(InputError, match=error):
        gymnasium.make(ENV_ID, **options)
