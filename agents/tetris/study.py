"""The feature study: train with every feature, then without each in turn, and play all on the same seeds."""

import functools
import tempfile
from collections.abc import Callable
from pathlib import Path

from ...engine.errors import InputError
from ...engine.game import Game, Json
from ...engine.specs import join_spec, split_spec
from ..evaluation import Trial
from ..learn.run import Run
from ..results import compare_summaries, summarise
from ..roster import make_learner
from .training import WeightsLearner


class Study:
    def __init__(self, game: Game, learner: str, jobs: int) -> None:
        if game.name != "tetris":
            raise InputError(f"a study drops the features of tetris; {game.name} has none to drop")
        self.game, self._learner, self._jobs = game, learner, jobs
        self._whole = self._new_learner({})
        self.features = self._whole.features
        if len(self.features) < 2:
            raise InputError("a study needs at least two features, so that one is left to train")
        self.trainings = len(self.features) + 2

    def run(
        self, seconds: float, seeds: range, max_moves: int | None, report: Callable[[int, str], None]
    ) -> Json:
        """`report` is told how many trainings are done, and what is under way.

        An interval covers the luck of the games alone. To show the luck of training, `retrained` has every
        feature again, and another training seed.
        """
        plans = [("all features", "", 0), ("all features again", "", 1)]
        plans += [(f"without {feature}", feature, 0) for feature in self.features]
        results = []
        for done, (title, dropped, run_seed) in enumerate(plans):
            learner = self._new_learner({"features": "+".join(f for f in self.features if f != dropped)})
            with tempfile.TemporaryDirectory() as folder:
                with Run(learner, Path(folder), run_seed) as run:
                    for _ in run.train(seconds):
                        report(done, f"training {title}")
                    run.save()
                trial = Trial(self.game.spec, f"{learner.name}:weights={folder}", max_moves=max_moves)
                # Within the folder's life, since a cluster is sent the weights from it.
                episodes = trial.play(seeds, self._jobs, functools.partial(_tell, report, done, title))
            weights = dict(zip(learner.features, learner.weights.tolist(), strict=True))
            results.append(
                summarise(trial, episodes) | {"weights": weights, "training_steps": run.latest.steps}
            )
        whole, again, *without = (_row(result, results[0]) for result in results)
        dropped_rows = [{"feature": name, **row} for name, row in zip(self.features, without, strict=True)]
        return {
            "learner": self._whole.options.spec(self._whole.name, resolved=True),
            "seconds": seconds,
            **{key: results[0][key] for key in ("game", "opponent", "games", "seed", "max_moves")},
            "all": whole | {"difference": None},
            "retrained": again,
            "without": sorted(dropped_rows, key=lambda row: row["mean"]),
        }

    def _new_learner(self, changes: dict[str, str]) -> WeightsLearner:
        name, settings = split_spec(self._learner)
        learner = make_learner(self.game, join_spec(name, settings | changes), self._jobs)
        assert isinstance(learner, WeightsLearner)
        return learner


def _tell(report: Callable[[int, str], None], done: int, title: str, games: int, moves: int) -> None:
    report(done, f"playing {title}: {games:,} games, {moves:,} moves")


def _row(result: Json, baseline: Json) -> Json:
    (difference,) = compare_summaries([baseline, result])["differences"]
    row = {key: result[key] for key in ("mean", "ci95", "truncated", "weights", "training_steps")}
    return row | {
        "difference": {key: difference[key] for key in ("mean", "ci95", "ahead", "level", "behind")}
    }
