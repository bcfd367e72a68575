"""Other people's simulators. Their pins clash, so each family runs this module in a venv of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .replays import USUAL_BATCH, Trial, random_legal, single_trial
from .sheet import KEPT, SEED

_BENCHMARKS = Path(__file__).parents[1]
_ENVIRONMENTS = KEPT / "peers"
_ONE_CORE = {
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1",
    "JAX_PLATFORMS": "cpu",
}
_BATCH_STEPS = 300


class Peer(NamedTuple):
    package: str
    game: str
    is_batch: bool
    differs: str
    """How its work differs from ours."""


class Result(NamedTuple):
    peer: Peer
    version: str
    observation_bytes: int
    rates: list[float]


Trials = Iterator[tuple[Peer, list[Trial]]]
"""Each peer with the ways to run it, of which the fastest counts."""


def _jax_trials(start: Any, step: Any, show: Any) -> list[Trial]:
    """Called once a step, as ours is, and with the whole loop compiled, as JAX's users do.

    `step(carry, actions)` returns the next carry, and `show(carry)` its observations and masks.
    """
    import jax

    step, carry, script, dice = jax.jit(step), start, [], np.random.default_rng(SEED)
    for _ in range(_BATCH_STEPS):
        script.append(jax.numpy.asarray(random_legal(np.asarray(show(carry)[1]), dice)))
        carry = step(carry, script[-1])
    observations, stacked = show(carry)[0], jax.numpy.stack(script)

    def call_each_step(carry: Any) -> None:
        for actions in script:
            carry = step(carry, actions)
        jax.block_until_ready(carry)

    scan = jax.jit(lambda carry, script: jax.lax.scan(lambda c, a: (step(c, a), None), carry, script))
    replays = call_each_step, lambda carry: jax.block_until_ready(scan(carry, stacked))
    return [Trial(observations[0].nbytes, stacked.size, lambda: start, replay) for replay in replays]


def _jumanji() -> Trials:
    import jax
    import jumanji
    from jumanji.wrappers import VmapAutoResetWrapper

    def trials(env: Any, board: str, encode: Callable[[Any], Any] = lambda actions: actions) -> list[Trial]:
        batch = VmapAutoResetWrapper(env)

        def show(carry: Any) -> Any:
            seen = carry[1].observation
            return getattr(seen, board), seen.action_mask.reshape(USUAL_BATCH, -1)

        start = jax.jit(batch.reset)(jax.random.split(jax.random.PRNGKey(SEED), USUAL_BATCH))
        return _jax_trials(start, lambda carry, actions: batch.step(carry[0], encode(actions)), show)

    yield Peer("jumanji", "2048", True, ""), trials(jumanji.make("Game2048-v1"), "board")
    tetris = jumanji.make("Tetris-v0", num_rows=20, num_cols=10)
    yield (
        Peer("jumanji", "tetris", True, ""),
        trials(tetris, "grid", lambda actions: jax.numpy.stack(divmod(actions, 10), axis=-1)),
    )
    yield (
        Peer("jumanji", "snake", True, "masks out deadly moves, so it restarts less often"),
        trials(jumanji.make("Snake-v1", num_rows=12, num_cols=12), "grid"),
    )
    yield (
        Peer("jumanji", "pacman", True, "its own rules and maze, also 28×31 with four ghosts"),
        trials(jumanji.make("PacMan-v1"), "grid"),
    )


def _pgx() -> Trials:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, key = pgx.make("2048"), jax.random.PRNGKey(SEED)
    step_batch = jax.vmap(auto_reset(env.step, env.init))

    def step(carry: Any, actions: Any) -> Any:
        keys = jax.random.split(carry[1], USUAL_BATCH + 1)
        return step_batch(carry[0], actions, keys[1:]), keys[0]

    start = jax.jit(jax.vmap(env.init))(jax.random.split(key, USUAL_BATCH)), key
    yield (
        Peer("pgx", "2048", True, "writes one-hot planes"),
        _jax_trials(start, step, lambda carry: (carry[0].observation, carry[0].legal_action_mask)),
    )


def _tile_match() -> Trials:
    from tile_match_gym.tile_match_env import TileMatchEnv

    env = TileMatchEnv(9, 9, num_colours=6, num_moves=100, colourless_specials=[], colour_specials=[])
    yield (
        Peer("tile-match-gym", "match3", False, "lists the valid swaps, where ours writes a mask"),
        [single_trial(env, 1000, lambda info, dice: dice.choice(info["effective_actions"]))],
    )


def _tetris_gymnasium() -> Trials:
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

    yield (
        Peer("tetris-gymnasium", "tetris", False, "a placement, which also draws all 40 afterstates"),
        [single_trial(GroupedActionsObservations(Tetris(gravity=False)), 200)],
    )
    keys = Tetris()
    yield (
        Peer("tetris-gymnasium", "tetris", False, "a key press with no mask, against our whole placement"),
        [single_trial(keys, 5000, lambda _, dice: dice.integers(keys.action_space.n))],
    )


class _Family(NamedTuple):
    packages: tuple[str, ...]
    sources: tuple[Callable[[], Trials], ...]


_FAMILIES = {
    "jax": _Family(("jumanji==1.1.2", "pgx==2.6.0", "dm-tree"), (_jumanji, _pgx)),  # Jumanji needs the last
    "tile-match-gym": _Family(("tile-match-gym==1.0.6",), (_tile_match,)),
    "tetris-gymnasium": _Family(("tetris-gymnasium==0.3.1",), (_tetris_gymnasium,)),
}


def _python_of(family: str) -> Path:
    folder = _ENVIRONMENTS / family
    if not (installed := folder / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = [folder / "bin/pip", "install", *_FAMILIES[family].packages]
        subprocess.run(install, check=True, stdout=sys.stderr)
        installed.touch()
    return folder / "bin/python"


def measure_peers() -> Iterator[Result]:
    for family in _FAMILIES:
        command = [_python_of(family), "-m", __name__, family]
        printed = subprocess.check_output(command, cwd=_BENCHMARKS, env=os.environ | _ONE_CORE, text=True)
        for peer, *figures in json.loads(printed.splitlines()[-1]):
            yield Result(Peer(*peer), *figures)


def _measure_here(family: str) -> Iterator[Result]:
    for source in _FAMILIES[family].sources:
        for peer, trials in source():
            fastest = max((trial.rates() for trial in trials), key=np.median)
            yield Result(peer, version(peer.package), trials[0].observation_bytes, fastest)


if __name__ == "__main__":
    print(json.dumps(list(_measure_here(sys.argv[1]))))
