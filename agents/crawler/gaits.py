"""A gait is the loop of poses that a policy falls into. Its speed is the distance that it gains a move."""

from typing import NamedTuple

from ...engine.crawler.game import Crawler
from ...engine.crawler.rules import START
from ...engine.jit import Array


class Gait(NamedTuple):
    poses: list[int]
    speed: float


def gait_of(game: Crawler, policy: Array, pose: int = START) -> Gait:
    """`policy` has a legal action for each pose."""
    following, passed = game.tables["following"], list[int]()
    while pose not in passed:
        passed.append(pose)
        pose = int(following[pose, policy[pose]])
    loop = passed[passed.index(pose) :]
    return Gait(loop, float(game.tables["gains"][loop, policy[loop]].mean()))
