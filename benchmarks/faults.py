"""What `kill -9` and SIGTERM cost fifty people in mid-match, one at each game, contest and rung.

python benchmarks/faults.py [KILLS]
"""

import asyncio
import contextlib
import random
import sys
import time
from collections import defaultdict

from crowd.figures import Figures
from crowd.host import is_ready, serving
from crowd.player import Player

from qcade.server.matches.match import Match
from qcade.server.settings import Settings
from qcade.server.store.store import Store, read_log, read_setup

_PLAYERS = 50


class Witness(Player):
    """Notes when it was shown each count of steps."""

    def __init__(self, port, number, shown):
        super().__init__(port, number, Figures())
        self._shown = shown

    def _see(self, frame):
        steps = sum(board["step"] for board in frame["boards"])
        self._shown[frame["match"]].append((time.monotonic(), steps, frame["phase"] == "over"))
        super()._see(frame)


async def play_until(host, fault):
    """The frames of each match, and when the fault came."""
    shown, players = defaultdict(list), []
    for number in range(_PLAYERS):
        players.append(asyncio.create_task(Witness(host.port, number, shown).keep_playing()))
        await asyncio.sleep(0.05)
    await asyncio.sleep(random.uniform(12, 13))
    struck_at = time.monotonic()
    await asyncio.to_thread(fault)
    ended_at = time.monotonic()
    for player in players:
        player.cancel()
    return shown, struck_at, ended_at


def losses(host, shown, struck_at):
    """For each match, the seconds of play that were shown and not stored; and the same for each result."""
    store = Store(Settings(data_dir=host.folder).database_url)
    with contextlib.closing(store), store.engine.connect() as connection:
        stored = [(read_setup(connection, each)[0], read_log(connection, each)) for each in shown]
    seconds, results = [], []
    for frames, match in zip(shown.values(), (Match(*each) for each in stored), strict=True):
        kept = sum(len(board.steps) for board in match.boards)
        seconds.append(max([struck_at - at for at, steps, _ in frames if steps > kept] + [0]))
        if any(is_over for *_, is_over in frames):
            results.append(match.result is None)
    return seconds, results


def report(title, seconds, results):
    print(f"{title}: {len(seconds)} matches lost {max(seconds):.2f} s at most; ", end="")
    print(f"{sum(results)} of {len(results)} results were lost", flush=True)


def main(kills=3):
    with serving(QCADE_TRAIN_AHEAD="false") as host:
        for _ in range(int(kills)):
            shown, struck_at, _ = asyncio.run(play_until(host, host.kill_worker))
            report("kill -9", *losses(host, shown, struck_at))
            while not is_ready(host.port):
                time.sleep(0.5)
        shown, struck_at, ended_at = asyncio.run(play_until(host, host.terminate))
        report(f"SIGTERM, {ended_at - struck_at:.1f} s to exit", *losses(host, shown, struck_at))


if __name__ == "__main__":
    main(*sys.argv[1:])
