"""Mazes: the built-in ones, people's files, and the one-line form that a spec carries.

The one-line form has / between rows and _ for bare floor: `%%%%%/%P_.%/%%%%%`.
"""

import functools
import re
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..game import State
from ..grid import wrapped_neighbours
from ..grid_text import numbered_lines
from ..jit import Array, Record, new_record
from ..maze_option import MazeForms
from .board import CAPSULE, CONTENT, DOOR, DOT, EXITS_SHIFT, FLOOR, NONE, ORIGINAL_SHIFT, STATE, TABLES, WALL
from .lay import Rows, ghost_marks, read_rows
from .paths import finish_maze, flood

BUILT_IN = ("grand", "courtyard", "cellar", "gallery", "parlour", "nook", "gamble")
"""From the largest, which is the default, to the smallest."""
RANDOM = "random"
_ONE_LINE = re.compile(r"[%.oPG1-4_-]+(/[%.oPG1-4_-]+){2,}")

EATEN_DOT, EATEN_CAPSULE = "_", "x"
CODES = {
    "%": WALL,
    ".": DOT | DOT << ORIGINAL_SHIFT,
    "o": CAPSULE | CAPSULE << ORIGINAL_SHIFT,
    EATEN_DOT: DOT << ORIGINAL_SHIFT,
    EATEN_CAPSULE: CAPSULE << ORIGINAL_SHIFT,
    "-": DOOR,
}


def resolve_maze(maze: object, *, files: bool, arcade: bool) -> str:
    fold, hint = functools.partial(one_line, arcade=arcade), "its rows with / between them and _ for floor"
    return MazeForms((*BUILT_IN, RANDOM), _unfold, fold, hint).resolve(maze, files=files)


@functools.lru_cache(maxsize=64)
def maze_rows(maze: str) -> Rows:
    """Of a built-in or a one-line maze."""
    text = _unfold(maze) or (Path(__file__).with_name("mazes") / f"{maze}.lay").read_text("utf-8")
    return read_rows(numbered_lines(text))


def _unfold(maze: str) -> str | None:
    return maze.replace("/", "\n").replace("_", " ") if _ONE_LINE.fullmatch(maze) else None


def one_line(text: str, *, arcade: bool = True) -> str:
    """Of a `.lay` file's text. One that cannot be won is refused here, where its lines are still known.

    Whatever can be won under arcade rules can be won in the classroom too.
    """
    rows = read_rows(numbered_lines(text))
    tables = grid_tables(len(rows[0]), len(rows))
    tables["arcade"] = arcade
    lay_maze(rows, new_record(STATE), tables)
    return "/".join("".join(mark.text for mark in row) for row in rows).replace(" ", "_")


def grid_tables(width: int, height: int) -> Record:
    tables, size = new_record(TABLES), width * height
    tables["width"], tables["height"], tables["size"] = width, height, size
    tables["y"][:size], tables["x"][:size] = np.divmod(np.arange(size), width)
    tables["neighbours"][:size] = wrapped_neighbours(width, height)
    return tables


def reachable(state: State, tables: Record) -> Array:
    """For each cell, whether Pac-Man can get to it."""
    distances = np.empty(tables["size"], np.int32)
    flood(state, tables, int(state["start"]), np.bool_(False), distances)
    return np.not_equal(distances, NONE)


def lay_maze(rows: Rows, state: State, tables: Record) -> None:
    """Put a maze into a state, or say why it could not be won."""
    marks, homes = [mark for row in rows for mark in row], ghost_marks(rows)
    codes = CODES | {"-": DOOR | (WALL if tables["arcade"] else FLOOR)}
    state["cells"][: len(marks)] = [codes.get(mark.text, FLOOR) for mark in marks]
    state["start"], state["ghost_count"] = [mark.text for mark in marks].index("P"), len(homes)
    state["ghosts"] = 0
    state["ghosts"]["home"][: len(homes)] = [cell for cell, _ in homes]
    finish_maze(state, tables)

    if not any(mark.text in (".", EATEN_DOT) for mark in marks):
        raise InputError("the maze has no dot, so it could never be won")
    if tables["players"] == 2 and not homes:
        raise InputError("a duel needs a maze with a ghost")
    needed = (DOT, CAPSULE) if tables["arcade"] else (DOT,)
    originals = state["cells"][: len(marks)] >> ORIGINAL_SHIFT & CONTENT
    for cell in np.flatnonzero(np.isin(originals, needed) & ~reachable(state, tables)):
        raise marks[cell].error("Pac-Man cannot get here to eat this, so the maze could never be won")
    for (_, mark), ghost in zip(homes, state["ghosts"], strict=False):
        if not state["cells"][ghost["gate"]] >> EXITS_SHIFT:
            raise mark.error("this ghost is walled in, and a ghost must always move")
