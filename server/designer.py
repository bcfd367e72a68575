"""Ratings that grow a little with each request.

A rating follows from its level alone, so this is only a cache: visitors share it, and one that is dropped
is played again with the same results.
"""

import functools
from dataclasses import replace

from ..agents.match3.rating.figures import compare_ratings, describe_rating
from ..agents.match3.rating.rating import Plan, Rating
from ..engine.errors import InputError
from ..engine.game import Json
from ..engine.match3.level import Level
from ..engine.match3.levels import levels_named, resolve_level

GAME = "match3"

_SECONDS_A_REQUEST = 0.25
_KEPT_RATINGS = 64


def rate_for_a_moment(level: str, against: str | None, target: float) -> Json:
    """Each level is a built-in name, a code or a file's text. `against` is played once `level` is done."""
    rating = _rating(_only_level(level))
    baseline = None if against is None else _rating(_only_level(against))
    (baseline if baseline and rating.done else rating).go_on(_SECONDS_A_REQUEST)
    done = rating.done and not (baseline and _lags(baseline, rating))  # before the figures, which may grow
    return describe_rating(rating, target) | {
        "change": baseline and compare_ratings(rating, baseline),
        "progress": rating.progress,
        "done": done,
    }


def warm_up() -> None:
    rate_for_a_moment("colors:5/moves:1/goal:red+3/...../...../.....", None, 0.5)


def _lags(baseline: Rating, rating: Rating) -> bool:
    behind = (len(test.games) < len(rating.tests[bot].games) for bot, test in baseline.tests.items())
    return not baseline.done and any(behind)


def _only_level(text: str) -> Level:
    level, *others = levels_named(resolve_level(text, files=False))
    if others:
        raise InputError(f"{text} is a set of levels; rate one at a time")
    return replace(level, name="")


@functools.lru_cache(maxsize=_KEPT_RATINGS)
def _rating(level: Level) -> Rating:
    return Rating(level, Plan())
