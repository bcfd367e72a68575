"""The Crawler lab's one question. docs/api.md lists it."""

import functools
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from ...agents.crawler.gaits import Gait, gait_of
from ...agents.crawler.learning import CrawlerQLearner, CrawlerTraining
from ...agents.crawler.planning import CrawlerPlanner
from ...agents.learn.run import FIRST_TRAINING_SEED
from ...agents.plan.agent import PlannerOptions
from ...engine.crawler import body
from ...engine.crawler.game import Crawler, CrawlerOptions
from ...engine.crawler.rules import NO_POSE, POSES, ROBOT
from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.jit import Array
from ..web.messages import Count, Message
from . import learning
from .lab import Lab, Question

MOST_STINTS = 500  # a slider that is dragged during a run starts one with every step
MOST_CHARACTERS = 2000

_TRAIL = 24  # moves that the page can animate
_LEAST_STRIDE = 16  # between the points of a curve
_SMOOTHING = 4  # a point of the pace averages the moves since this many points before
_FAR_SIGHTED = 0.99  # a discount that finds the fastest loop there is
_POSES = np.arange(POSES)
_GAME = Crawler(CrawlerOptions(moves=learning.MOST_MOVES + 1))
_LEGAL = _GAME.tables["following"] != NO_POSE
_USUAL = CrawlerTraining()
_BUILD = {"width": body.WIDTH, "height": body.HEIGHT, "arm": body.ARM._asdict(), "hand": body.HAND._asdict()}

_Discount = Annotated[float, Field(ge=0, le=_FAR_SIGHTED)]


class Stint(Message):
    """Moves made under one setting of the sliders. The learner's own options check the ranges."""

    exploration: float = _USUAL.exploration
    rate: float = _USUAL.rate
    discount: _Discount = _GAME.options.discount
    moves: str = Field("", max_length=MOST_CHARACTERS)


class Walk(Message):
    stints: list[Stint] = Field([], max_length=MOST_STINTS)
    discount: _Discount = _GAME.options.discount
    """The slider's now, which the planner uses."""
    seed: Count = 0


@functools.lru_cache(maxsize=128)
def _planned_gait(discount: float) -> Gait:
    game = Crawler(CrawlerOptions(discount=discount))
    return gait_of(game, CrawlerPlanner(game, PlannerOptions()).planner.policy())


def _replay(learner: CrawlerQLearner, stints: list[Stint]) -> Iterator[tuple[int, bool, bool]]:
    """Pauses to yield the moves so far, whether the curves have a point here, and whether the trail has."""
    if sum(len(stint.moves) for stint in stints) > MOST_CHARACTERS:
        raise InputError(f"a run's moves take at most {MOST_CHARACTERS:,} characters")
    scripts = [learning.read_script(stint.moves) for stint in stints]
    total = learning.moves_in(*scripts)
    points, trail = learning.curve_points(total, _LEAST_STRIDE), range(total - _TRAIL, total + 1)
    stops = sorted({*points, *trail})
    yield 0, True, 0 in trail
    for stint, script in zip(stints, scripts, strict=True):
        learner.adjust(stint.model_dump(exclude={"moves"}))
        for made in learning.follow(learner, script, stops):
            yield made, made in points, made in trail


def _learned_q(learner: CrawlerQLearner) -> Array:
    return np.where(_LEGAL, learning.q_table(learner, _POSES), -np.inf)


def _learned_gait(learner: CrawlerQLearner) -> Gait:
    """What it would settle into from the pose that it knows best, if it stopped exploring and learning."""
    familiar = int(learner.table.keys[learner.table.visits.sum(axis=1).argmax()])
    return gait_of(_GAME, _learned_q(learner).argmax(axis=1), familiar)


def _walk(asked: Walk) -> Json:
    learner = CrawlerQLearner(_GAME, _USUAL, 1)
    learner.start(FIRST_TRAINING_SEED + asked.seed)
    trail, moves, distances, speeds = [], [], [], []
    for made, is_point, is_trail in _replay(learner, asked.stints):
        if is_trail:
            trail.append(_GAME.view(learner.state))
        if is_point:
            moves.append(made)
            distances.append(float(learner.state["scores"][ROBOT]))
            speeds.append(_learned_gait(learner).speed)
    earlier = np.maximum(np.arange(len(moves)) - _SMOOTHING, 0)
    paces = (distances - np.take(distances, earlier)) / np.maximum(moves - np.take(moves, earlier), 1)
    return {
        "build": _BUILD,
        "moves": moves[-1],
        "limits": {"moves": learning.MOST_MOVES, "stints": MOST_STINTS},
        "trail": trail,
        "q": np.where(_LEGAL, _learned_q(learner), None).tolist(),  # type: ignore[call-overload]
        "update": learning.describe_update(learner, _POSES, _POSES),
        "gait": _learned_gait(learner)._asdict(),
        "planned": _planned_gait(asked.discount)._asdict(),
        "best": _planned_gait(_FAR_SIGHTED)._asdict(),
        "curve": {"moves": moves, "gaits": speeds, "paces": paces.tolist()},
    }


LAB = Lab(
    Crawler.title,
    Crawler.blurb,
    {"walk": Question(Walk, _walk)},
    examples=(("walk", {"stints": [{"moves": "9u"}]}),),
)
