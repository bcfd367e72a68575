"""What `ntuple` and `ppo` gain from a cluster, where each job learns on a copy and the copies are merged.

    python benchmarks/rounds.py 2048 ntuple:size=small --rounds 8 --seconds 1 --jobs 4

One core stands in for the cluster: it runs the jobs in turn, each for its seconds of CPU time. So this shows
what merging teaches, and leaves out the time that copying, sending and merging take.
"""

import argparse
import contextlib
import functools
import tempfile
import time
from concurrent.futures import Executor, Future
from pathlib import Path
from unittest import mock

from qcade.agents.cluster import wire
from qcade.agents.estimates import estimate_mean
from qcade.agents.evaluation import Trial
from qcade.agents.learn.run import FIRST_TRAINING_SEED
from qcade.agents.roster import make_learner
from qcade.agents.workers import sending_to
from qcade.engine.registry import make_game


class OnCopies(Executor):
    def submit(self, task, /, *args):
        guests, future = [], Future()
        result = wire.loads(wire.dumps(functools.partial(task, *args), guests), guests)()
        future.set_result(wire.loads(wire.dumps(result, guests), guests))
        return future


def measure(arguments: argparse.Namespace, jobs: int) -> str:
    cluster = sending_to(OnCopies()) if jobs > 1 else contextlib.nullcontext()
    with cluster, mock.patch("time.monotonic", time.process_time):
        learner = make_learner(make_game(arguments.game), arguments.learner, jobs)
        learner.start(FIRST_TRAINING_SEED)
        steps = sum(learner.learn(arguments.seconds).steps for _ in range(arguments.rounds))
    with tempfile.TemporaryDirectory() as folder:
        learner.save_weights(Path(folder))
        trial = Trial(arguments.game, f"{learner.name}:weights={folder}")
        seeds = range(arguments.seed, arguments.seed + arguments.games)
        score = estimate_mean([episode.score for episode in trial.play(seeds)])
    low, high = score.ci95
    return f"{jobs} jobs, {steps:,} steps: {score.value:,.1f} ({low:,.1f} to {high:,.1f})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("learner")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each round")
    parser.add_argument("--jobs", type=int, default=4, help="to compare with one core and no cluster")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for jobs in (1, arguments.jobs):
        print(measure(arguments, jobs), flush=True)
