"""Three tests of a policy that may try any swap: its return, and its first valid swap's rank and reward.

They follow Kamaldinov and Makarov, "Deep Reinforcement Learning in Match-3 Game" (2019).
"""

from collections.abc import Sequence

import numpy as np

from ...engine.game import Json
from ...engine.specs import join_spec
from ..agent import Agent
from ..estimates import estimate_mean
from ..evaluation import Episode
from ..learn.run import RECORD_FILE, RunRecord
from ..roster import roster
from ..weights_file import find_weights_file, shipped_weights

BASELINE = "random"
SCENARIOS = "levels", "rotations"
TESTS = "return", "rank", "reward"

_GAME = "match3"
_SPREAD = "mean", "median", "deviation"
_PUBLISHED = {
    "levels": {
        "random": {"rank": (14.92, 11, 15.41), "reward": (5.33, 3, 4.24)},
        "dqn": {"rank": (14.05, 9, 15.44), "reward": (5.08, 3, 3.78)},
        "ppo": {"rank": (16.93, 13, 15.58), "reward": (5.2, 3, 3.75)},
        "a3c": {"rank": (7.5, 4, 9.61), "reward": (5.28, 3, 3.66)},
    },
    "rotations": {
        "random": {"rank": (15.55, 10, 16.37), "reward": (3.88, 3, 5.23)},
        "dqn": {"rank": (14.68, 9, 16.00), "reward": (3.84, 3, 5.14)},
        "ppo": {"rank": (16.42, 12, 15.16), "reward": (4.15, 3, 5.29)},
        "a3c": {"rank": (7.76, 4, 10.63), "reward": (3.77, 3, 5.38)},
    },
}
"""The paper's tables I and II. They give no returns."""


def scenario_spec(levels: str, scenario: str) -> str:
    return join_spec(_GAME, {"level": levels, "rotate": scenario == "rotations", "swaps": "any"})


def shipped_agents() -> list[str]:
    """The greedy baseline, then each learner under every set of weights that comes with it."""
    return ["greedy"] + [
        join_spec(learner.name, {} if weights == "default" else {"weights": weights})
        for learner in roster(_GAME).learners
        for weights in shipped_weights(_GAME, learner.name)
    ]


def measured_row(agent: Agent, episodes: Sequence[Episode]) -> Json:
    return {
        "agent": agent.spec,
        "fingerprint": agent.fingerprint,
        "return": _spread([[episode.score] for episode in episodes]),
        "rank": _spread([episode.readings["rank"] for episode in episodes]),
        "reward": _spread([episode.readings["first_valid_reward"] for episode in episodes]),
    }


def published_rows(scenario: str) -> list[Json]:
    return [
        {"agent": agent, **{test: dict(zip(_SPREAD, spread, strict=True)) for test, spread in tests.items()}}
        for agent, tests in _PUBLISHED[scenario].items()
    ]


def with_ratios(rows: Sequence[Json]) -> list[Json]:
    """Each mean over that of the first row, which is the baseline's."""

    def ratio(row: Json, test: str) -> float | None:
        baseline = rows[0][test]["mean"]
        return row[test]["mean"] / baseline if baseline else None

    return [
        row | {test: row[test] | {"ratio": ratio(row, test)} for test in TESTS if test in row} for row in rows
    ]


def training_record(agent: Agent) -> RunRecord | None:
    """Of the run that made an agent's weights, if it has any and they were kept together."""
    rule = agent.options_type.model_json_schema()["properties"].get("weights", {})
    if "weights_of" not in rule:
        return None
    path = find_weights_file(_GAME, rule["weights_of"], agent.options.weights).with_name(RECORD_FILE)
    try:
        return RunRecord.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def _spread(games: Sequence[Sequence[float]]) -> Json:
    """The median and deviation are over every reading. Games are independent and their moves are not, so the
    interval is over games.
    """
    readings = np.concatenate(games)
    mean = estimate_mean([float(np.mean(game)) for game in games])
    spread = mean.value, float(np.median(readings)), float(readings.std())
    return dict(zip(_SPREAD, spread, strict=True)) | {"ci95": mean.ci95}
