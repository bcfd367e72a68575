"""The Crawler's geometry, its position text and its env."""

import math

import gymnasium
import pytest

import qcade.engine.envs  # noqa: F401 - registers the ids
from qcade.engine.crawler.body import advance, joints
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

GAME = make_game("crawler")
ARM_UP, HAND_OUT, ARM_DOWN, HAND_IN = range(4)


def gain(arm, hand, action):
    state = GAME.from_text(f"arm: {arm}\nhand: {hand}")
    return GAME.stats(GAME.after(state, 0, action))["score"]


def test_both_angles_are_measured_from_the_body():
    assert joints(4, 12) == ((80, 40), (140, 40), (180, 40))
    assert joints(0, 0)[-1] == pytest.approx((80 + 20 * math.sqrt(3) / 2, -10))


def test_a_tip_in_the_air_moves_nothing():
    assert [gain(6, 6, action) for action in range(4)] == [0, 0, 0, 0]


def test_a_planted_tip_drags_the_body_by_the_fall_in_its_distance():
    assert advance((120, -50), (80, -60)) == 30
    assert gain(2, 5, HAND_IN) == -gain(2, 4, HAND_OUT) > 8


def test_only_the_part_of_a_path_under_the_ground_counts():
    assert advance((160, 150), (120, -50)) == 0
    assert advance((140, 60), (80, -60)) == 10
    assert advance((80, -60), (140, 60)) == -10


def test_a_joint_stops_at_its_last_notch():
    assert GAME.legal_actions(GAME.from_text("arm: 8\nhand: 0"), 0) == [HAND_OUT, ARM_DOWN]
    assert GAME.legal_actions(GAME.from_text("arm: 0\nhand: 12"), 0) == [ARM_UP, HAND_IN]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("arm: 9", "line 1, column 6: expected a whole number from 0 to 8"),
        ("arm: 1\nscore: nan", "line 2, column 8: expected a number"),
        ("leg: 1", "unknown key"),
        ("\n4 6", "line 2, column 1: a position is lines such as"),
    ],
)
def test_a_bad_position_is_refused_by_its_place(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.from_text(text)


def test_the_env_pays_distance_and_is_only_ever_truncated():
    env = gymnasium.make("qcade/Crawler-v0")
    assert env.reset(seed=0)[0].tolist() == [4, 6]
    stride = [HAND_OUT, ARM_DOWN, *[HAND_IN] * 5, ARM_UP, *[HAND_OUT] * 4]
    steps = [env.step(stride[move % 12]) for move in range(1000)]
    assert sum(step[1] for step in steps[:12]) == pytest.approx(12 * 3.4659, abs=0.001)
    assert [step[2:4] for step in steps] == [(False, False)] * 999 + [(False, True)]
