"""A Pac-Man position as text: optional `key: value` lines, then the maze. A `.lay` file is a position too.

    score: 8
    pacman: row 2, column 3, right
    ghost-1: row 2, column 6, left, progress 8, scared 12
    %%%%%%%%
    %P_.o 1%
    %%%%%%%%

The maze marks where everyone starts, with `_` for an eaten dot and `x` for an eaten capsule. Anyone with no
line is still there.
"""

import numpy as np

from ..game import State
from ..grid import DIRECTIONS
from ..jit import Record
from ..rules import CHANCE, OVER
from . import arcade
from .board import CONTENT, DOOR, FATES, MOST_GHOSTS, NONE, STOP, WALL
from .maze import CODES

ACTIONS = (*DIRECTIONS, "stop")

_MARKS = {code: mark for mark, code in CODES.items()} | {DOOR | WALL: "-", 0: " "}
_MARK_BYTES = bytes(ord(_MARKS.get(code & (DOOR | CONTENT), "?")) for code in range(256))
COUNTS = {  # key: field, largest
    "moves": ("moves", 10**9),
    "clock": ("due", 10**12),
    "age": ("age", 10**9),
    "phase": ("phase_clock", 10**9),
    "deaths": ("deaths", 10**9),
    "fruit": ("fruit_left", arcade.FRUIT_MOVES),
    "cleared": ("cleared", 99),
    "streak": ("streak", MOST_GHOSTS),
    "eaten": ("touched", 2**MOST_GHOSTS - 1),
    "caught-by": ("caught_by", MOST_GHOSTS - 1),
}


def write_position(state: State, tables: Record) -> str:
    def actor(cell: int, heading: int, **counts: int) -> str:
        row, column = divmod(int(cell), int(tables["width"]))
        parts = [
            f"row {row + 1}",
            f"column {column + 1}",
            *([DIRECTIONS[heading]] if heading != STOP else []),
        ]
        return ", ".join(parts + [f"{key} {count}" for key, count in counts.items() if count])

    def ghost(record: Record, **more: int) -> str:
        counts = {key: record[key] for key in ("progress", "scared", "away")} | more
        if record["cell"] == NONE:
            return f"hidden, scared {record['scared']}" if record["scared"] else "hidden"
        return actor(record["cell"], record["heading"], **counts)

    headings = {"score": state["scores"][0], "lives": state["lives"] * tables["arcade"]}
    headings |= {key: state[field] for key, (field, _) in COUNTS.items()}
    headings |= {
        "fate": state["fate"] and FATES[state["fate"]],
        "pacman": actor(state["pacman"], state["heading"]),
    }
    for number in range(state["ghost_count"]):
        headings[f"ghost-{number + 1}"] = ghost(state["ghosts"][number])
        if tables["sight"]:
            headings[f"seen-{number + 1}"] = ghost(
                state["sightings"][number], ago=state["unseen_for"][number]
            )
    headings["trail"] = " ".join(map(str, state["trail"][: _trail_length(state)].tolist()))
    for key, chosen in zip(("chosen", "wished"), state["chosen"], strict=True):
        headings[key] = chosen != NONE and ACTIONS[chosen]
    headings["next"] = {OVER: "nobody", CHANCE: f"ghost-{state['mover'] + 1}"}.get(int(state["turn"]))
    lines = [f"{key}: {value}" for key, value in headings.items() if value]
    return "\n".join(lines + maze_lines(state, tables)) + "\n"


def _trail_length(state: State) -> int:
    """Without the zeros that stand for moves before the first."""
    return max(len(np.trim_zeros(state["trail"], "b")), int(state["unseen_for"].max()))


def maze_lines(state: State, tables: Record) -> list[str]:
    marks = bytearray(state["cells"][: tables["size"]].tobytes().translate(_MARK_BYTES))
    marks[state["start"]] = ord("P")
    for number, home in enumerate(state["ghosts"]["home"][: state["ghost_count"]].tolist()):
        marks[home] = ord("1") + number
    text, width = marks.decode(), int(tables["width"])
    return [text[first : first + width] for first in range(0, len(text), width)]
