"""How soon each learner on the Train page shows its first point, and how much better it is soon after.

    python benchmarks/training.py [GAME ...] [--learner NAME] [--games 200] [--crowd 200]

It starts a server, presses Start on each showcase in turn, and stops after 15 s, or 60 s for the slow ones.
The first checkpoint and the latest by then are downloaded, and play the same games, from seed 0. With
--crowd, that many visitors press Start together instead, while another plays 2048.
"""

import argparse
import contextlib
import json
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests
import websocket
from crowd.host import serving
from speed.train_page import Trainer

from qcade.agents.evaluation import Trial
from qcade.engine.registry import ARCADE_GAMES

PATIENCE = {"match3": 60, "pixel-dqn": 60}  # by game or by learner
USUAL_PATIENCE = 15
MOST_MOVES = 20_000


class Onlooker:
    """A visitor who parses nothing, so that hundreds leave the machine to the server."""

    def __init__(self, url):
        self._url, self._cookies = url, requests.get(url).cookies
        address = f"{url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"
        cookie = f"qcade={self._cookies['qcade']}"
        self.socket = websocket.create_connection(address, cookie=cookie, skip_utf8_validation=True)
        self.socket.send("40")
        self.first_point, self.received = threading.Event(), 0
        threading.Thread(target=self._listen, daemon=True).start()

    def start(self, offer):
        started, wish = time.monotonic(), {"learner": offer["name"], "game": offer["game"]}
        run = requests.post(f"{self._url}/api/runs", json=wish, cookies=self._cookies).json()["id"]
        self.socket.send(f"421{json.dumps(['follow', {'runs': [run]}])}")
        self.first_point.wait()
        return run, time.monotonic() - started

    def _listen(self):
        with contextlib.suppress(websocket.WebSocketException, OSError):
            while message := self.socket.recv():
                self.received += len(message)
                if message == "2":
                    self.socket.send("3")
                elif '"slowed"' in message:
                    self.first_point.set()


def score(visitor, offer, checkpoint, games):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(visitor.get(checkpoint["download"]).content)
        trial = Trial(offer["game"], f"{offer['name']}:weights={file.name}", max_moves=MOST_MOVES)
        scores = [episode.score for episode in trial.play(range(games))]
    return f"{statistics.fmean(scores):,.1f} ± {1.96 * statistics.stdev(scores) / games**0.5:,.1f}"


def own_megabytes(run):
    """What a run's process shares with no other. It is the one that holds the run's lock open."""
    for link in Path("/proc").glob("[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            if str(link.readlink()).endswith(f"{run}/run.lock"):
                lines = (link.parents[1] / "smaps_rollup").read_text().splitlines()
                return round(sum(int(line.split()[1]) for line in lines if "Private_Dirty" in line) / 1000)
    return None


def measure(visitor, offer, patience, games):
    run, first_point = visitor.start(offer)
    time.sleep(5)
    memory = own_megabytes(run)
    time.sleep(max(patience - 5 - first_point, 0))
    checkpoints = visitor.get(f"/api/runs/{run}").json()["run"]["checkpoints"]
    visitor.stop(run)
    before, after = (
        score(visitor, offer, checkpoint, games) for checkpoint in (checkpoints[0], checkpoints[-1])
    )
    disk = sum(checkpoint["bytes"] for checkpoint in checkpoints) / 1e6
    print(
        f"{offer['game']} {offer['name']}: first point in {first_point:.2f} s; {before} untrained, {after} "
        f"within {patience} s ({checkpoints[-1]['steps']:,} moves); "
        f"{memory} MB of memory, {disk:.2f} MB on disk",
        flush=True,
    )


def move_delays(player, seconds):
    match = player.post("/api/matches", kind="solo", game="2048")["id"]
    board = player.socket.call("join", {"match": match})["frame"]["boards"][0]
    version, action, delays = board["version"], board["choices"][0]["action"], []
    deadline = time.monotonic() + seconds
    while (started := time.monotonic()) < deadline:
        answer = player.socket.call("move", {"board": 0, "version": version, "action": action})
        delays.append(1000 * (time.monotonic() - started))
        assert answer == player.socket.call("undo", {}) == {}, answer
        version += 2
        time.sleep(0.05)
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    return f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.0f} ms over {len(delays)} moves"


def crowd(host, player, size):
    offer = player.offers("2048")[0]
    player.try_out(offer)
    print(f"A move alone: {move_delays(player, 10)}")
    visitors = [Onlooker(player.url) for _ in range(size)]
    with ThreadPoolExecutor(size) as threads:
        runs, waits = zip(*threads.map(lambda visitor: visitor.start(offer), visitors), strict=True)
        print(f"{size} visitors, {len(set(runs))} run: first points within {max(waits):.1f} s")
    started, cpu, received = time.monotonic(), host.cpu_seconds, visitors[0].received
    print(f"A move meanwhile: {move_delays(player, 15)}")
    seconds = time.monotonic() - started
    print(
        f"The server and its run used {(host.cpu_seconds - cpu) / seconds:.0%} of a core, "
        f"and sent each visitor {(visitors[0].received - received) / seconds / 1000:.0f} kB a second"
    )
    for visitor in visitors:
        visitor.socket.abort()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=ARCADE_GAMES)
    parser.add_argument("--learner")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--crowd", type=int)
    arguments = parser.parse_args()
    for name in ["2048"] if arguments.crowd else arguments.names:
        with serving(QCADE_GAMES=name) as host:
            visitor = Trainer(host.url)
            if arguments.crowd:
                crowd(host, visitor, arguments.crowd)
            else:
                offers = visitor.offers(name)
                offers = [offer for offer in offers if arguments.learner in (None, offer["name"])]
                for offer in offers:
                    visitor.try_out(offer)
                for offer in offers:
                    patience = PATIENCE.get(offer["name"], PATIENCE.get(name, USUAL_PATIENCE))
                    measure(visitor, offer, patience, arguments.games)
            visitor.socket.disconnect()


if __name__ == "__main__":
    main()
