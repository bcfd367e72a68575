"""A rating's figures, as the JSON that `qcade rate` prints and the designer draws."""

import bisect
import math
import statistics
from collections.abc import Sequence

import numpy as np

from ....engine.game import Json
from ....engine.match3.level import write_amounts
from ....engine.match3.levels import code_of
from ...estimates import Estimate, estimate_mean, estimate_rate
from .playtest import Playtest
from .rating import Z95, Rating

_MOST_BINS = 30


def describe_rating(rating: Rating, target: float) -> Json:
    """`target` is the wanted pass rate. A bot that has not finished a game yet is left out."""
    level = rating.level
    with rating.lock:
        tests = {bot: test for bot, test in rating.tests.items() if test.games}
        edges = _score_edges([game.score for test in tests.values() for game in test.games] or [0])
        skills = {bot: _describe_test(test, target, edges) for bot, test in tests.items()}
    any_test = next(iter(rating.tests.values()))
    return {
        "name": level.name,
        "code": code_of(level),
        "goal": write_amounts(dict(level.goal)) or None,
        "moves": any_test.limit,
        "horizon": any_test.horizon,
        "score_edges": edges,
        "skills": skills,
    }


def compare_ratings(rating: Rating, baseline: Rating) -> Json:
    """For each bot, the first level's figures less the second's, on the seeds that both have played."""
    changes = {}
    for bot, ours in rating.tests.items():
        theirs = baseline.tests[bot]
        if pairs := list(zip(ours.games, theirs.games, strict=False)):
            gaps = [ours.passed(one) - theirs.passed(other) for one, other in pairs]
            rates = paired_rates(gaps.count(1), gaps.count(-1), len(gaps))
            changes[bot] = {
                "games": len(pairs),
                "pass_rate": _estimate(rates) if ours.level.goal and theirs.level.goal else None,
                "score": _estimate(estimate_mean([one.score - other.score for one, other in pairs])),
            }
    return changes


def _describe_test(test: Playtest, target: float, edges: list[int]) -> Json:
    games, has_goal = len(test.games), bool(test.level.goal)
    scores = sorted(game.score for game in test.games)
    passes = test.fell_at.cumsum().tolist()
    last_shown = max(test.limit, passes.index(games) if games in passes else test.horizon)
    height, width = len(test.level.rows), len(test.level.rows[0])
    return {
        "games": games,
        "pass_rate": _estimate(estimate_rate(passes[test.limit], games)) if has_goal else None,
        "pass_curve": [round(count / games, 4) for count in passes[: last_shown + 1]] if has_goal else None,
        "suggested_moves": _suggest_limit(passes, games, target) if has_goal else None,
        "suggested_score": None if has_goal else scores[games - math.ceil(round(target * games, 9))],
        "score": _estimate(estimate_mean(scores)),
        "median_score": statistics.median(scores),
        "score_counts": np.histogram(scores, edges)[0].tolist(),
        "mean_moves": statistics.fmean(game.moves for game in test.games),
        "shuffles": statistics.fmean(game.shuffles for game in test.games),
        "shuffled": _estimate(estimate_rate(sum(game.shuffles > 0 for game in test.games), games)),
        "cleared": (test.cleared[:height, :width] / games).round(3).tolist(),
    }


def _suggest_limit(passes: Sequence[int], games: int, target: float) -> Json:
    """The fewest moves that give the wanted rate, and the same by each end of the rates' intervals.

    Any of them is None where the horizon is too near to tell.
    """

    def fewest(reading: int) -> int | None:
        def rate(count: int) -> float:
            estimate = estimate_rate(count, games)
            return (estimate.value, *(estimate.ci95 or ()))[reading]

        moves = bisect.bisect_left(passes, target, lo=1, key=rate)
        return moves if moves < len(passes) else None

    moves, most, least = map(fewest, range(3))
    return {"value": moves, "ci95": [least, most], "pass_rate": passes[moves or -1] / games}


def paired_rates(gained: int, lost: int, games: int) -> Estimate:
    """By Agresti and Min: half a game more of each kind keeps the interval open when no game differs."""
    differing, padded = gained + lost + 1, games + 2
    centre = (gained - lost) / padded
    reach = Z95 * math.sqrt(differing - padded * centre**2) / padded
    value = (gained - lost) / games
    return Estimate(value, (max(min(centre - reach, value), -1.0), min(max(centre + reach, value), 1.0)))


def _score_edges(scores: Sequence[int]) -> list[int]:
    """Of bins that all the bots share, each from one edge up to just below the next."""
    low, high = min(scores), max(scores)
    widths = (multiple * 10**power for power in range(12) for multiple in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BINS)
    return list(range(low // width * width, high + width + 1, width))


def _estimate(estimate: Estimate) -> Json:
    return {"value": estimate.value, "ci95": estimate.ci95}
