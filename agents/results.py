"""An evaluation's figures, as the JSON documents that `qcade eval` and `qcade compare` print."""

import itertools
import statistics
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..engine.game import Json
from .estimates import estimate_mean, estimate_rate
from .evaluation import Episode, Trial

if TYPE_CHECKING:
    from .gym.trial import GymTrial


def summarise(trial: "Trial | GymTrial", episodes: Sequence[Episode]) -> Json:
    scores = [episode.score for episode in episodes]
    mean = estimate_mean(scores)
    wins = None if episodes[0].won is None else sum(bool(episode.won) for episode in episodes)
    win_rate = None if wins is None else estimate_rate(wins, len(episodes))
    moves = sum(episode.moves for episode in episodes)
    extras = {name: statistics.fmean(e.extras[name] for e in episodes) for name in episodes[0].extras}
    return {
        "game": trial.game.spec,
        "agent": trial.agent.spec,
        "resolved_agent": trial.agent.resolved_spec,
        "fingerprint": trial.agent.fingerprint,
        "opponent": trial.opponent and trial.opponent.spec,
        "games": len(episodes),
        "seed": episodes[0].seed,
        "max_moves": trial.max_moves,
        "mean": mean.value,
        "ci95": mean.ci95,
        "median": statistics.median(scores),
        "min": min(scores),
        "max": max(scores),
        "wins": wins,
        "win_rate": win_rate.value if win_rate else None,
        "win_rate_ci95": win_rate.ci95 if win_rate else None,
        "truncated": sum(episode.truncated for episode in episodes),
        "ms_per_move": 1000 * sum(episode.seconds for episode in episodes) / moves if moves else None,
        "means": {"moves": moves / len(episodes), **extras},
        "episodes": [
            {"seed": seed, "score": score, "moves": moves, "won": won, "truncated": truncated, **extras}
            for seed, score, moves, won, truncated, extras, *_ in episodes
        ],
    }


def scores_of(summary: Json) -> list[float]:
    return [episode["score"] for episode in summary["episodes"]]


def compare_summaries(summaries: Sequence[Json]) -> Json:
    """Each agent against every one before it, on the seeds that they share."""
    setting = {key: summaries[0][key] for key in ("game", "opponent", "games", "seed", "max_moves")}
    differences = [_difference(agent, baseline) for baseline, agent in itertools.combinations(summaries, 2)]
    return {**setting, "agents": summaries, "differences": differences}


def _difference(agent: Json, baseline: Json) -> Json:
    gaps = [ours - theirs for ours, theirs in zip(scores_of(agent), scores_of(baseline), strict=True)]
    mean = estimate_mean(gaps)
    return {
        "agent": agent["agent"],
        "baseline": baseline["agent"],
        "mean": mean.value,
        "ci95": mean.ci95,
        "ahead": sum(gap > 0 for gap in gaps),
        "level": gaps.count(0),
        "behind": sum(gap < 0 for gap in gaps),
    }
