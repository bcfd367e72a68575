"""The Gymnasium envs, single and vector, beside the peers."""

import contextlib
import math
import os
import time
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np

import qcade.engine.envs  # noqa: F401 - registers the ids
from qcade.engine.registry import GAMES

from .peers import measure_peers
from .replays import REPEATS, USUAL_BATCH, Trial, random_legal, single_trial
from .sheet import SEED, Figure, Sheet, milliseconds

BATCHES = 16, USUAL_BATCH, 10 * USUAL_BATCH
STEP_MICROSECONDS = 10
RATIOS = {
    ("jumanji", "2048"): 9,
    ("jumanji", "tetris"): 10,
    ("jumanji", "snake"): 20,
    ("jumanji", "pacman"): 12,
    ("tile-match-gym", "match3"): 1000,
}
_PEERS_BOARDS: dict[str, dict[str, Any]] = {
    "snake": {"width": 12, "height": 12},
    "match3": {"level": "quilt"},  # an open 9×9 with six colours
}
_OTHER_BOARDS: list[tuple[str, dict[str, Any]]] = [
    ("tetris", {"rules": "modern"}),
    ("snake", {"width": 40, "height": 40}),
    ("pacman", {"rules": "arcade"}),
    ("pacman", {"maze": "random"}),
    ("match3", {"level": "campaign"}),
]
_SINGLE_STEPS, _BATCH_STEPS, _LEAST_STEPS, _SECONDS = 10_000, 1000, 30, 0.3


def _vector_trial(batch: Any) -> Trial:
    dice, (observations, info) = np.random.default_rng(SEED), batch.reset(seed=SEED)
    script, moves, restarting, spent = [], 0, 0, 0.0
    while len(script) < _LEAST_STEPS or (len(script) < _BATCH_STEPS and spent < _SECONDS):
        script.append(random_legal(info["action_mask"], dice))
        started = time.perf_counter()
        _, _, terminated, truncated, info = batch.step(script[-1])
        spent += time.perf_counter() - started
        moves += batch.num_envs - restarting
        restarting = np.count_nonzero(terminated | truncated)

    def replay(_: object) -> None:
        for actions in script:
            batch.step(actions)

    return Trial(observations[0].nbytes, moves, lambda: batch.reset(seed=SEED), replay)


@contextlib.contextmanager
def _on_one_core() -> Iterator[None]:
    """Child processes too."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _measure_own(sheet: Sheet, game: str, options: dict[str, Any]) -> tuple[Figure, Figure]:
    """Moves a second of the single env and of the usual batch."""
    env_id = GAMES[game].env_id
    trial = single_trial(gymnasium.make(env_id, **options), _SINGLE_STEPS)
    single = trial.rates()
    batches = {size: gymnasium.make_vec(env_id, size, **options) for size in BATCHES}
    rates = {size: _vector_trial(batch).rates() for size, batch in batches.items()}
    sheet.row(
        " ".join([f"`{env_id}`", *(f"{key}={value}" for key, value in options.items())]),
        f"{trial.observation_bytes:,}",
        Figure([1e6 / rate for rate in single], at_most=STEP_MICROSECONDS),
        *(Figure([rate / 1e6 for rate in each]) for each in rates.values()),
        Figure([milliseconds(batches[USUAL_BATCH].reset) for _ in range(REPEATS)]),
    )
    return Figure(single), Figure(rates[USUAL_BATCH])


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Gymnasium",
        f"One core, {REPEATS} repeats of random legal actions, with the observation and mask written. "
        "Choosing is not timed, and restarting a lost game is.",
    )
    sizes = (f"{size:,} envs, M steps/s" for size in BATCHES)
    sheet.table("Env", "Observation, bytes", "One env, µs a step", *sizes, f"Reset {USUAL_BATCH:,}, ms")
    with _on_one_core():
        own = {game: _measure_own(sheet, game, _PEERS_BOARDS.get(game, {})) for game in GAMES}
        for game, options in _OTHER_BOARDS:
            _measure_own(sheet, game, options)
        results = list(measure_peers())

    ratios = f"Our {USUAL_BATCH:,} envs are, ×", "Mark", "Our single env is, ×"
    sheet.table("Peer", "Observation, bytes", "Thousand steps/s", *ratios, "Where its work differs")
    for peer, version, observation_bytes, rates in results:
        (single, batch), theirs = own[peer.game], Figure(rates).median
        mark = RATIOS.get((peer.package, peer.game))
        sheet.row(
            f"{peer.package} {version}, {peer.game}, {'a batch' if peer.is_batch else 'one env'}",
            f"{observation_bytes:,}",
            Figure([rate / 1000 for rate in rates]),
            Figure([batch.median / theirs], at_least=mark or -math.inf),
            f"{mark:,}" if mark else "",
            "" if peer.is_batch else Figure([single.median / theirs]),
            peer.differs,
        )
