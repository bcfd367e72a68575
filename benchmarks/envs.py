"""Steps a second of the Gymnasium envs on one core, and of other simulators beside them.

    .venv/bin/python benchmarks/envs.py

    python3 -m venv ../peers && ../peers/bin/pip install pgx jumanji dm-tree
    python3 -m venv ../tiles && ../tiles/bin/pip install tile-match-gym  # its pins clash with theirs
    .venv/bin/python benchmarks/envs.py --peers ../peers/bin/python ../tiles/bin/python

Every row is measured alike. A first, untimed run chooses uniformly random legal actions and records them.
Each timed repeat replays them from the same seed, so choosing is not timed, but restarting lost games is.
A step writes the observation, the reward and the legal-action mask. Only steps that play a move are counted.

Each peer's Python runs this file too, so each side imports its libraries only where it uses them.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

SINGLE_ENV_STEPS = 100_000
TILE_MATCH_STEPS = 2000
OPTIONS: dict[str, dict[str, Any]] = {  # the peers' boards
    "qcade/Snake-v0": {"width": 12, "height": 12},
    "qcade/Match3-v0": {"level": "quilt"},  # 9×9, six colours
}
ONE_XLA_THREAD = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"


class Trial(NamedTuple):
    name: str
    observation_bytes: int
    moves: int
    start: Callable[[], Any]
    replay: Callable[[Any], object]
    """Timed. It is given what `start` returned."""


class Result(NamedTuple):
    name: str
    observation_bytes: int
    rates: list[float]


def measure(trial: Trial, repeats: int) -> Result:
    rates = []
    for _ in range(1 + repeats):
        start = trial.start()
        began = time.perf_counter()
        trial.replay(start)
        rates.append(trial.moves / (time.perf_counter() - began))
    return Result(trial.name, trial.observation_bytes, rates[1:])  # the first only warms up


def random_legal(masks: Any, generator: np.random.Generator) -> Any:
    return ((1 + generator.random(np.shape(masks))) * masks).argmax(axis=-1)


def title(env_id: str) -> str:
    return ", ".join([env_id, *(f"{key}={value}" for key, value in OPTIONS.get(env_id, {}).items())])


def vector_trial(env_id: str, envs: int, steps: int) -> Trial:
    import gymnasium

    batch, generator = gymnasium.make_vec(env_id, envs, **OPTIONS.get(env_id, {})), np.random.default_rng(0)
    observations, info = batch.reset(seed=0)
    script, moves, restarting = [], 0, 0
    for _ in range(steps):
        script.append(random_legal(info["action_mask"], generator))
        _, _, terminated, truncated, info = batch.step(script[-1])
        moves += envs - restarting
        restarting = np.count_nonzero(terminated | truncated)

    def replay(_: object) -> None:
        for actions in script:
            batch.step(actions)

    name = f"{title(env_id)}, make_vec of {envs:,}"
    return Trial(name, observations[0].nbytes, moves, lambda: batch.reset(seed=0), replay)


def single_trial(env_id: str) -> Trial:
    import gymnasium

    env, generator = gymnasium.make(env_id, **OPTIONS.get(env_id, {})), np.random.default_rng(0)
    observation, info = env.reset(seed=0)
    script = []
    for _ in range(SINGLE_ENV_STEPS):
        script.append(random_legal(info["action_mask"], generator))
        _, _, terminated, truncated, info = env.step(script[-1])
        if terminated or truncated:
            _, info = env.reset()
    return replayed_singly(f"{title(env_id)}, make", env, observation.nbytes, script)


def replayed_singly(name: str, env: Any, observation_bytes: int, script: list[Any]) -> Trial:
    def replay(_: object) -> None:
        for action in script:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return Trial(name, observation_bytes, len(script), lambda: env.reset(seed=0), replay)


def own_trials(envs: int, steps: int) -> Iterator[Trial]:
    import qcade.engine.envs  # noqa: F401
    from qcade.engine.registry import GAMES

    for listing in GAMES.values():
        yield vector_trial(listing.env_id, envs, steps)
        yield single_trial(listing.env_id)


def jax_trials(name: str, start: Any, step: Any, show: Any, steps: int) -> Iterator[Trial]:
    """A peer called once a step, as ours is, and again with the whole loop compiled, as JAX users do.

    `step(carry, actions)` returns the next carry, and `show(carry)` its observations and masks.
    """
    import jax

    step, carry, script, generator = jax.jit(step), start, [], np.random.default_rng(0)
    for _ in range(steps):
        script.append(jax.numpy.asarray(random_legal(np.asarray(show(carry)[1]), generator)))
        carry = step(carry, script[-1])
    observations, stacked = show(carry)[0], jax.numpy.stack(script)

    def call_each_step(carry: Any) -> None:
        for actions in script:
            carry = step(carry, actions)
        jax.block_until_ready(carry)

    scan = jax.jit(lambda carry, script: jax.lax.scan(lambda c, a: (step(c, a), None), carry, script))
    replays = {"a call a step": call_each_step, "lax.scan": lambda c: jax.block_until_ready(scan(c, stacked))}
    for manner, replay in replays.items():
        label = f"{name}, batch of {len(observations):,}, {manner}"
        yield Trial(label, observations[0].nbytes, stacked.size, lambda: start, replay)


def pgx_and_jumanji_trials(envs: int, steps: int) -> Iterator[Trial]:
    import jax
    import jumanji
    import pgx
    from jumanji.wrappers import VmapAutoResetWrapper
    from pgx.experimental import auto_reset

    key = jax.random.PRNGKey(0)
    keys = jax.random.split(key, envs)

    theirs = pgx.make("2048")
    step_batch = jax.vmap(auto_reset(theirs.step, theirs.init))

    def step_pgx(carry: Any, actions: Any) -> Any:
        keys = jax.random.split(carry[1], envs + 1)
        return step_batch(carry[0], actions, keys[1:]), keys[0]

    start = jax.jit(jax.vmap(theirs.init))(keys), key
    name = f"pgx {version('pgx')}, 2048"
    yield from jax_trials(name, start, step_pgx, lambda c: (c[0].observation, c[0].legal_action_mask), steps)

    batch = VmapAutoResetWrapper(jumanji.make("Game2048-v1"))
    yield from jax_trials(
        f"Jumanji {version('jumanji')}, 2048",
        jax.jit(batch.reset)(keys),
        lambda carry, actions: batch.step(carry[0], actions),
        lambda carry: (carry[1].observation.board, carry[1].observation.action_mask),
        steps,
    )

    # The same board as ours. Its action is a rotation and a column, which we number as 10 × one + the other.
    tetris = VmapAutoResetWrapper(jumanji.make("Tetris-v0", num_rows=20, num_cols=10))
    yield from jax_trials(
        f"Jumanji {version('jumanji')}, Tetris",
        jax.jit(tetris.reset)(keys),
        lambda carry, actions: tetris.step(carry[0], jax.numpy.stack(divmod(actions, 10), axis=-1)),
        lambda carry: (carry[1].observation.grid, carry[1].observation.action_mask.reshape(envs, -1)),
        steps,
    )

    # Its mask also rules out moves that crash, so its games last longer than ours and restart less often.
    snake = VmapAutoResetWrapper(jumanji.make("Snake-v1", num_rows=12, num_cols=12))
    yield from jax_trials(
        f"Jumanji {version('jumanji')}, Snake 12×12",
        jax.jit(snake.reset)(keys),
        lambda carry, actions: snake.step(carry[0], actions),
        lambda carry: (carry[1].observation.grid, carry[1].observation.action_mask),
        steps,
    )

    # A 28×31 maze with four ghosts, as ours is. Its grid holds only the walls; the rest is in other arrays.
    pacman = VmapAutoResetWrapper(jumanji.make("PacMan-v1"))
    yield from jax_trials(
        f"Jumanji {version('jumanji')}, Pac-Man",
        jax.jit(pacman.reset)(keys),
        lambda carry, actions: pacman.step(carry[0], actions),
        lambda carry: (carry[1].observation.grid, carry[1].observation.action_mask),
        steps,
    )


def tile_match_trial() -> Trial:
    """It has no batch. Its step lists the valid swaps where ours writes a mask; specials are off in both."""
    from tile_match_gym.tile_match_env import TileMatchEnv

    env = TileMatchEnv(9, 9, num_colours=6, num_moves=100, colourless_specials=[], colour_specials=[])
    generator, (observation, info), script = np.random.default_rng(0), env.reset(seed=0), []
    for _ in range(TILE_MATCH_STEPS):
        script.append(generator.choice(info["effective_actions"]))
        _, _, terminated, _, info = env.step(script[-1])
        if terminated:
            _, info = env.reset()
    name = f"tile-match-gym {version('tile-match-gym')}, 9×9"
    return replayed_singly(name, env, observation["board"].nbytes, script)


def peer_trials(envs: int, steps: int) -> Iterator[Trial]:
    """Those that this Python has."""
    if find_spec("tile_match_gym"):
        yield tile_match_trial()
    if find_spec("jumanji") or not find_spec("tile_match_gym"):  # with neither, the import names the lack
        yield from pgx_and_jumanji_trials(envs, steps)


def measure_peers(python: str, envs: int, steps: int, repeats: int) -> list[Result]:
    command = [python, __file__, "--as-peer", f"--envs={envs}", f"--steps={steps}", f"--repeats={repeats}"]
    environment = os.environ | {"XLA_FLAGS": ONE_XLA_THREAD, "JAX_PLATFORMS": "cpu"}
    printed = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [Result(*row) for row in json.loads(printed.splitlines()[-1])]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    return next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.machine())


def print_row(result: Result) -> None:
    from scipy import stats

    mean = statistics.fmean(result.rates)
    margin = stats.sem(result.rates) * stats.t.ppf(0.975, len(result.rates) - 1)
    digits = 3 if mean > 1e5 else 6
    speed = f"{mean / 1e6:.{digits}f} ± {margin / 1e6:.{digits}f} | {1e6 / mean:.3f}"
    print(f"| {result.name} | {speed} | {result.observation_bytes:,} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--envs", type=int, default=1024, help="the size of a batch (%(default)s)")
    parser.add_argument("--steps", type=int, default=2000, help="batch steps in a repeat (%(default)s)")
    parser.add_argument("--repeats", type=int, default=10, help="at least 2 (%(default)s)")
    parser.add_argument("--peers", nargs="+", default=[], metavar="PYTHON", help="Pythons that have peers")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    envs, steps, repeats = options.envs, options.steps, options.repeats
    if min(envs, steps, repeats - 1) < 1:
        parser.error("it takes at least 1 env, 1 step and 2 repeats")

    pinned = hasattr(os, "sched_setaffinity")
    if pinned:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # the peers' process inherits this
    if options.as_peer:
        print(json.dumps([measure(trial, repeats) for trial in peer_trials(envs, steps)]))
        return

    print(f"{processor()}, {'pinned to one core' if pinned else 'not pinned to a core'}; wall-clock time.")
    print(f"Means of {repeats} repeats with 95% intervals. Choosing the random legal actions is not timed.\n")
    print("| Env | Million steps/s | µs a step | Observation bytes |\n|---|---|---|---|")
    for trial in own_trials(envs, steps):
        print_row(measure(trial, repeats))
    for python in options.peers:
        for result in measure_peers(python, envs, steps, repeats):
            print_row(result)


if __name__ == "__main__":
    main()
