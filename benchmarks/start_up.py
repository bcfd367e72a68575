"""Seconds from `qcade serve` to a ready game, with an empty kernel cache and with a full one.

python benchmarks/start_up.py [--repeats 3]
"""

import argparse
import contextlib
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests


def seconds_to_ready(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"QCADE_DATA_DIR": f"{folder}/data", "QCADE_CACHE_DIR": f"{folder}/cache"}
    command = [Path(sys.executable).with_name("qcade"), "serve", "--port", str(port)]
    started = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and time.perf_counter() - started < 300:
                with contextlib.suppress(requests.ConnectionError):
                    if requests.get(f"http://127.0.0.1:{port}/healthz").ok:
                        return time.perf_counter() - started
                time.sleep(0.05)
            sys.exit("The server did not start.")
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    runs = []
    for _ in range(parser.parse_args().repeats):
        with tempfile.TemporaryDirectory() as folder:
            runs.append((seconds_to_ready(folder), seconds_to_ready(folder)))
    for name, seconds in zip(("First start", "Later start"), zip(*runs, strict=True), strict=True):
        print(f"{name}: {statistics.median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})")


if __name__ == "__main__":
    main()
