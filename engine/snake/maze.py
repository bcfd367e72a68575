"""Mazes: the built-in ones, people's files, and the one-line form that a spec carries.

The one-line form has / between rows, and a number for a run of floor: `4/1##1/4` is

    ....
    .##.
    ....
"""

import functools
import re
from pathlib import Path

from ..grid_text import read_grid
from ..maze_option import MazeForms
from .board import LONGEST_SIDE

BUILT_IN = ("wall", "pillars", "box", "cross", "lanes", "rooms", "spiral")
"""From easy to hard, which is also the order of the levels after the first."""

_ROW = r"(?:[.#]|[1-9][0-9]*+)+"
_ONE_LINE = re.compile(f"{_ROW}(?:/{_ROW})+")


def resolve_maze(maze: object, *, files: bool) -> str:
    hint = "rows of . and # with / between them"
    return MazeForms(BUILT_IN, _unfold, lambda text: one_line(read_maze(text)), hint).resolve(
        maze, files=files
    )


@functools.lru_cache(maxsize=64)
def maze_rows(maze: str) -> tuple[str, ...]:
    """Of a built-in or a one-line maze, top first."""
    return read_maze(_unfold(maze) or (Path(__file__).with_name("mazes") / f"{maze}.txt").read_text("utf-8"))


def _unfold(maze: str) -> str | None:
    if not _ONE_LINE.fullmatch(maze):
        return None
    too_long = LONGEST_SIDE + 1
    return re.sub(r"\d+", lambda run: "." * min(int(run[0][:3]), too_long), maze).replace("/", "\n")


def read_maze(text: str) -> tuple[str, ...]:
    rows = read_grid(text, ".#").rows
    if len(rows[0]) > LONGEST_SIDE or len(rows) > LONGEST_SIDE:
        beyond = rows[0][LONGEST_SIDE] if len(rows[0]) > LONGEST_SIDE else rows[LONGEST_SIDE][0]
        raise beyond.error(f"a maze is at most {LONGEST_SIDE} cells wide and {LONGEST_SIDE} high")
    if min(len(rows), len(rows[0])) < 2:
        raise rows[0][0].error("a maze is at least 2 cells wide and 2 high")
    return tuple("".join(mark.text for mark in row) for row in rows)


def one_line(rows: tuple[str, ...]) -> str:
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
