"""What the home page's five live boards cost the server, with nobody looking and with more and more visitors.

    python benchmarks/live_boards.py [--seconds 60] [--visitors 0 1 200]

It starts a server. Each visitor asks for every board's next clip when a browser would. It needs Linux.
"""

import argparse
import http.client
import json
import random
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

from input_latency import HOST, running_server
from pages import wait_for_every_game
from training import server_cpu_seconds

GAMES = "2048", "tetris", "snake", "pacman", "match3"
ASK_AHEAD_MS = 1200, 4800
TOO_SOON_MS = 1000
CLIP_SECONDS = 6


def look(port, until):
    """Returns the bytes of the clips that one visitor received."""
    ahead_ms, arrives = random.uniform(*ASK_AHEAD_MS), time.monotonic() + random.uniform(0, CLIP_SECONDS)
    due, last, received = dict.fromkeys(GAMES, arrives), dict.fromkeys(GAMES, ""), 0
    while due[game := min(due, key=due.get)] < until:
        time.sleep(max(due[game] - time.monotonic(), 0))
        line = http.client.HTTPConnection(HOST, port)
        line.request(
            "GET", f"/api/channels/{game}/clip?after={last[game]}", None, {"Accept-Encoding": "gzip"}
        )
        response = line.getresponse()
        body = response.read()
        line.close()
        clip = json.loads(zlib.decompress(body, wbits=31))
        wait_ms = int(response.headers["Qcade-Starts-In"]) + clip["ms"] - ahead_ms
        if clip["id"] == last[game]:
            wait_ms = TOO_SOON_MS
        last[game], received = clip["id"], received + len(body)
        due[game] = time.monotonic() + wait_ms / 1000
    return received


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--visitors", type=int, nargs="+", default=[0, 1, 200])
    arguments = parser.parse_args()

    with running_server("2048") as port:
        wait_for_every_game(f"http://{HOST}:{port}")
        look(port, time.monotonic() + 2 * CLIP_SECONDS)
        for visitors in arguments.visitors:
            before, until = server_cpu_seconds(), time.monotonic() + arguments.seconds
            with ThreadPoolExecutor(visitors + 1) as crowd:
                received = sum(crowd.map(look, [port] * visitors, [until] * visitors))
            time.sleep(max(until - time.monotonic(), 0))
            share = (server_cpu_seconds() - before) / arguments.seconds
            each = received / max(visitors, 1) / arguments.seconds / 1000
            print(f"{visitors} looking: {share:.1%} of a core, {each:.1f} KB/s each", flush=True)


if __name__ == "__main__":
    main()
