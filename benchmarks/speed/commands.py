"""The command line, start-up included."""

import math
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from .matches import ARCADE, LENGTHS, match_file
from .sheet import SEED, Figure, Sheet, milliseconds

QCADE = Path(sys.executable).with_name("qcade")
NEW = "NEW"
HELP_SECONDS, SOLVE_SECONDS = 0.3, 1
_REPEATS = 3
_SLOW_SECONDS = 3  # a command that takes longer is run once
_GAMES = f"--seed {SEED} --games"


class _Sized(NamedTuple):
    command: str
    """With {} for what `prepare` returns."""
    unit: str
    sizes: tuple[int, ...]
    prepare: Callable[[int], object] = str


def _run(command: str, **settings: str) -> float:
    """Its seconds. NEW, in the command or a setting, is a folder that does not exist yet."""
    with tempfile.TemporaryDirectory() as folder:
        meant = {NEW: f"{folder}/new"}
        words = [QCADE, *(meant.get(word, word) for word in shlex.split(command))]
        env = os.environ | {key: meant.get(value, value) for key, value in settings.items()}

        def run() -> None:
            ran = subprocess.run(words, capture_output=True, env=env, check=False)
            if ran.returncode:
                sys.exit(f"qcade {command} failed:\n{ran.stderr.decode()}")

        return milliseconds(run) / 1000


def seconds(command: str, at_most: float = math.inf, **settings: str) -> Figure:
    samples = [_run(command, **settings)]
    if samples[0] < _SLOW_SECONDS:
        samples += [_run(command, **settings) for _ in range(_REPEATS - 1)]
    return Figure(samples, at_most)


class _Inputs:
    """Files that nothing was tuned to."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._dice = folder, random.Random(SEED)

    def _write(self, name: str, content: bytes) -> Path:
        (file := self.folder / name).parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        return file

    def grid(self, cells: int) -> Path:
        side = math.isqrt(cells)
        # Walls only where both coordinates are odd, so that every cell can reach the exits.
        rows = [
            ["#" if x % 2 and y % 2 and self._dice.random() < 0.5 else "." for x in range(side)]
            for y in range(side)
        ]
        rows[0][-1], rows[side // 2][side // 2], rows[-1][0] = "1", "-1", "S"
        return self._write(f"grid-{cells}.txt", "\n".join(map(" ".join, rows)).encode())

    def levels(self, count: int) -> Path:
        for number in range(count):
            self._write(f"levels-{count}/{number}.txt", random_level(self._dice).encode())
        return self.folder / f"levels-{count}"

    def match(self, moves: int) -> Path:
        return self._write(f"match-{moves}.json", match_file("2048", moves))


def random_level(dice: random.Random, colours: int = 5) -> str:
    """With a goal that the bots reach only some of the time, which takes the most games to rate."""
    goal = {3: 1300, 4: 160, 5: 55, 7: 25}[colours]
    rows = ("".join(dice.choices(".#", (15, 1), k=8)) for _ in range(8))
    return "\n".join([f"colors: {colours}", "moves: 25", "specials: on", f"goal: red {goal}", *rows])


def _sized(inputs: _Inputs) -> Iterator[_Sized]:
    folder = inputs.folder
    yield _Sized(f"eval 2048 random {_GAMES} {{}}", "games", (100, 10_000, 100_000))
    yield _Sized(f"eval 2048 ntuple {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(f"eval 2048 ntuple --jobs 2 {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(f"eval tetris:rules=simple,height=10 bcts {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(f"eval snake:width=10,height=10 champion {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(f"eval snake:width=8,height=8 dqn {_GAMES} {{}}", "games", (1, 10, 100))
    yield _Sized(f"eval pacman:rules=classroom approx-q {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(f"eval match3 expert {_GAMES} {{}}", "games", (10, 100, 1000))
    yield _Sized(
        f"compare 2048 random greedy --plot {folder}/a.png {_GAMES} {{}}", "games", (100, 1000, 10_000)
    )
    yield _Sized("rate {}", "levels", (1, 3, 30), inputs.levels)
    for method in "value", "policy", "sweeping":
        command = f"solve {{}} --method {method} --discount 1 --living-reward -0.04"
        yield _Sized(command, "cells", (100, 1000, 10_000), inputs.grid)
    yield _Sized("replay {}", "moves", LENGTHS, inputs.match)
    yield _Sized(f"replay {{}} --gif {folder}/a.gif", "moves", LENGTHS, inputs.match)


def _plain() -> Iterator[str]:
    yield "list"
    yield from (f"explain {game} champion" for game in ARCADE)
    yield f"train 2048 ntuple:size=small --seconds 1 --out {NEW}"
    yield f"train snake:width=8,height=8 dqn --seconds 1 --out {NEW}"
    yield "study tetris:rules=simple,height=6 cem:features=dellacherie --seconds 0.25 --games 100"
    yield "mazes snake manhattan --maze wall --seconds 0.25"
    yield "match3-tests greedy --games 10"


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Commands",
        f"Seconds, start-up included, with the kernels compiled: {_REPEATS} runs, or one if it takes over "
        f"{_SLOW_SECONDS} s. The marks are {HELP_SECONDS} s for help, and {SOLVE_SECONDS} s for a "
        "100×100 grid.",
    )
    with tempfile.TemporaryDirectory() as folder:

        def title(command: str) -> str:
            shown = command.replace(f"{folder}/", "").replace(f" {_GAMES} {{}}", "").replace("{}", "FILE")
            return f"`{shown}`"

        sheet.table("`qcade …`", "Seconds")
        for command in "--help", "eval --help":
            sheet.row(title(command), seconds(command, HELP_SECONDS))
        for command in _plain():
            _run(command)  # which compiles the kernels that no server needs
            sheet.row(title(command), seconds(command))

        sheet.table("`qcade …`", "Sizes", "Small", "Usual", "Ten times")
        for command, unit, sizes, prepare in _sized(_Inputs(Path(folder))):
            _run(command.format(prepare(sizes[0])))
            mark = SOLVE_SECONDS if unit == "cells" else math.inf
            figures = (seconds(command.format(prepare(size)), mark) for size in sizes)
            sheet.row(title(command), f"{'; '.join(f'{size:,}' for size in sizes)} {unit}", *figures)
