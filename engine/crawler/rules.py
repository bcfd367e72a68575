"""The Crawler's kernels. A move turns one joint one notch and pays the distance gained."""

import numpy as np

from .. import rules
from ..jit import Array, Record, implements, layout, new_record
from ..rules import CHANCE
from .body import ARM, HAND, advance, joints

ROBOT = 0
ACTIONS = ("arm up", "hand out", "arm down", "hand in")
POSES = ARM.notches * HAND.notches
"""A pose is numbered `arm × the hand's notches + hand`."""
NO_POSE = -1

_TURNS = (1, 0), (0, 1), (-1, 0), (0, -1)  # by action: notches of the arm and of the hand
_ACTIONS, _HAND_NOTCHES = len(ACTIONS), HAND.notches

STATE = rules.state_layout(streams=1, players=1, score=np.float64, pose=np.int64)
TABLES = layout(
    following=(np.int64, (POSES, _ACTIONS)),  # NO_POSE where the joint is at its stop
    gains=(np.float64, (POSES, _ACTIONS)),
)


def pose_of(arm: int, hand: int) -> int:
    return arm * HAND.notches + hand


def notches_of(pose: int) -> tuple[int, int]:
    """The arm's and the hand's."""
    return divmod(int(pose), HAND.notches)


START = pose_of(ARM.notches // 2, HAND.notches // 2)


def make_tables() -> Record:
    tables = new_record(TABLES)
    tables["following"] = NO_POSE
    for pose in range(POSES):
        arm, hand = notches_of(pose)
        for action, (lift, swing) in enumerate(_TURNS):
            if 0 <= arm + lift < ARM.notches and 0 <= hand + swing < HAND.notches:
                tables["following"][pose, action] = pose_of(arm + lift, hand + swing)
                tips = joints(arm, hand)[-1], joints(arm + lift, hand + swing)[-1]
                tables["gains"][pose, action] = advance(*tips)
    return tables


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    state.pose, state.turn = START, 1 << ROBOT


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    for action in range(0 if player == CHANCE else _ACTIONS):
        mask[action] = tables.following[state.pose, action] != NO_POSE


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    state.scores[ROBOT] += tables.gains[state.pose, action]
    state.pose = tables.following[state.pose, action]
    state.moves += 1


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    """Chance never moves."""
    return 0


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    """Chance has no actions."""


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    observation[0], observation[1] = divmod(state.pose, _HAND_NOTCHES)


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Nothing is hidden."""
