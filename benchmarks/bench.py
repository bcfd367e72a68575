"""Times every feature through each interface, and prints the tables of docs/results.md#speed.

    make bench                      everything, in about half an hour
    make bench PARTS="envs frames"  some parts

Leave the machine idle meanwhile. It ends with the marks that were missed, and then exits 1.
"""

import argparse
import importlib
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

from speed.sheet import KEPT, Sheet

from qcade.engine.registry import GAMES

PARTS = (
    *("start_up", "envs", "library", "commands"),
    *("sockets", "routes", "leaderboard", "live_boards", "class_link", "train_page"),
    *("pages", "keys", "scrubbing", "frames"),
)


def machine() -> str:
    described = Path("/proc/cpuinfo").read_text().partition("model name")[2]
    processor = described.split("\n")[0].strip(":\t ") or platform.machine()
    return f"{os.cpu_count()} cores of {processor}, {platform.system()}, Python {platform.python_version()}"


def compile_kernels() -> None:
    print("Preparing the games", file=sys.stderr)
    warm_up = [sys.executable, "-m", "qcade.server.warmup", *GAMES]
    subprocess.run(warm_up, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if strangers := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {strangers[0]}; choose from: {', '.join(PARTS)}")

    os.environ["QCADE_CACHE_DIR"] = str(KEPT / "cache")  # so that `start_up` may empty it
    if parts[0] != "start_up":
        compile_kernels()
    sheet = Sheet()
    print(f"{machine()}. A figure is a median, with its range in brackets.")
    for part in parts:
        started = time.monotonic()
        importlib.import_module(f"speed.{part}").measure(sheet)
        print(f"({part} took {time.monotonic() - started:.0f} s)", file=sys.stderr)
    print(f"\n{sheet.marks - len(sheet.misses)} of {sheet.marks} marks were met.")
    for miss in sheet.misses:
        print(f"- Missed: {miss}")
    sys.exit(bool(sheet.misses))


if __name__ == "__main__":
    main()
