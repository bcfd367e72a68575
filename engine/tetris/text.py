"""A Tetris position as text: `key: value` lines, then the rows that hold anything, top first.

piece: T
lines: 4
.......##.
####.#####
"""

import re

import numpy as np

from ..errors import InputError, shorten
from ..game import State
from ..grid_text import Mark, numbered_lines, split_headings
from ..jit import Array, kernel, widen
from ..rules import CHANCE, OVER
from . import rules
from .board import WIDTH
from .pieces import NAMES
from .rules import FULL_BAG, NONE

MAX_CHARACTERS = 4000

_PADDING = ' \t\xa0,;|"'
_EMPTY, _UNPAINTED = "._0", "#X1"
_MARKS = f".#{NAMES}".encode().ljust(256)
_MOST_ROWS = 32  # a column's bits. Garbage can lift a lost game above the ceiling
_LARGEST_COUNTS = {"score": 10**15, "moves": 10**15, "lines": 10**15}
_MODERN_COUNTS = {"combo": 1000, "pending": 1000, "received": 10**9, "sent": 10**9}
_SIMPLE_KEYS = ("piece", "lines", "moves", "over")
_KEYS = (*_SIMPLE_KEYS, "score", "next", "hold", "bag", "hole", "back-to-back", *_MODERN_COUNTS)
_NO_YES = ("no", "yes")


def piece_names(pieces: list[int]) -> str:
    return "".join(NAMES[piece] for piece in pieces if piece != NONE)


@kernel
def _write_marks(state: State, marks: Array) -> int:
    """Each cell's place in `_MARKS`. Returns the rows up to the highest cell."""
    height = 0
    for column in range(WIDTH):
        for row in range(len(marks)):
            if state.columns[column] >> row & 1:
                piece = 0
                for plane in range(len(state.paint)):
                    piece |= widen(state.paint[plane, column] >> row & 1) << plane
                marks[row, column], height = 1 + piece, max(height, row + 1)
    return height


def board_rows(state: State) -> list[str]:
    """From the bottom up, to the highest cell: a piece's letter, `#` for a cell of no piece, or `.`."""
    marks = np.zeros((_MOST_ROWS, WIDTH), np.uint8)
    height, text = _write_marks(state, marks), marks.tobytes().translate(_MARKS).decode()
    return [text[first : first + WIDTH] for first in range(0, height * WIDTH, WIDTH)]


def write_position(state: State) -> str:
    queue = state["queue"].tolist()
    headings = {"piece": piece_names(queue[:1]) or "?", "lines": state["lines"], "moves": state["moves"]}
    if state["modern"]:
        headings |= {
            "score": state["scores"][0],
            "next": piece_names(queue[1:]),
            "hold": piece_names([state["held"]]),
            "bag": "".join(name for piece, name in enumerate(NAMES) if state["bag"] >> piece & 1),
            "hole": "?" if state["hole"] == NONE else state["hole"] + 1,
            "back-to-back": "yes" * bool(state["back_to_back"]),
        } | {key: state[key] for key in _MODERN_COUNTS}
    headings["over"] = "yes" * bool(state["turn"] == OVER)
    lines = [f"{key}: {value}" for key, value in headings.items() if value]
    return "\n".join(lines + (board_rows(state)[::-1] or ["." * WIDTH])) + "\n"


def read_position(text: str, state: State) -> None:
    """Fill a blank state. Its turn is OVER if the text says so, and otherwise CHANCE, yet to be passed on."""
    keys = _KEYS if state["modern"] else _SIMPLE_KEYS
    headings, lines = split_headings(numbered_lines(text, MAX_CHARACTERS), keys)
    rows = [_read_row(line, number) for number, line in lines if line.strip(_PADDING)]
    if not rows and not headings:
        raise InputError("the position is empty")
    state["turn"] = CHANCE
    for key, value in headings.items():
        _read_heading(key, value, state)
    if not state["modern"]:
        state["scores"][0] = state["lines"]
    if state["queue"][0] == NONE and state["queue"][1] != NONE:
        raise headings["next"]._replace(column=1).error("there are next pieces, but no piece to place")
    _lay_out(rows[::-1], state)


def _read_row(line: str, number: int) -> Mark:
    cells = [Mark(mark.upper(), number, n) for n, mark in enumerate(line, start=1) if mark not in _PADDING]
    for cell in cells:
        if len(cell.text) != 1 or cell.text not in _EMPTY + _UNPAINTED + NAMES:
            raise cell.error(f"{shorten(cell.text)} is not a cell; write . or #")
    if len(cells) != WIDTH:
        place = cells[WIDTH] if len(cells) > WIDTH else Mark("", number, len(line.rstrip()) + 1)
        raise place.error(f"a row has {WIDTH} cells, not {len(cells)}")
    return Mark("".join(cell.text for cell in cells), number, 1)


def _pieces(value: Mark, most: int) -> list[int]:
    """Undrawn pieces may end the list, as ?. A gap before a piece would silently move it forward."""
    names = re.sub(r"[\s,-]", "", value.text.upper()).rstrip("?")
    if len(names) > most or not set(names) <= set(NAMES):
        raise value.error(f"expected at most {most} of {NAMES}, not {shorten(value.text)}")
    return [NAMES.index(name) for name in names]


def _read_heading(key: str, value: Mark, state: State) -> None:
    if key == "piece":
        state["queue"][0] = next(iter(_pieces(value, 1)), NONE)
    elif key == "next":
        previews = _pieces(value, rules.PREVIEWS)
        state["queue"][1 : 1 + len(previews)] = previews
    elif key == "hold":
        state["held"] = next(iter(_pieces(value, 1)), NONE)
    elif key == "bag":
        state["bag"] = sum(1 << piece for piece in set(_pieces(value, len(NAMES)))) or FULL_BAG
    elif key == "hole":
        state["hole"] = NONE if value.text == "?" else value.number(1, WIDTH) - 1
    elif key == "back-to-back":
        state["back_to_back"] = value.choice(_NO_YES)
    elif key == "over":
        state["turn"] = OVER if value.choice(_NO_YES) else CHANCE
    elif key == "score":
        state["scores"][0] = value.number(0, _LARGEST_COUNTS[key])
    else:
        state[key] = value.number(0, (_LARGEST_COUNTS | _MODERN_COUNTS)[key])


def _lay_out(rows: list[Mark], state: State) -> None:
    """A finished game may show the cells that stuck out."""
    over = state["turn"] == OVER
    height = _MOST_ROWS if over else int(state["height"])
    for row, marks in enumerate(rows):
        filled = [(column, mark) for column, mark in enumerate(marks.text) if mark not in _EMPTY]
        if filled and row >= height:
            raise marks.error(f"this row is above the board, which has {height}")
        if len(filled) == WIDTH and not over:
            raise marks.error("this row is full, so it would have cleared")
        for column, mark in filled:
            state["columns"][column] |= 1 << row
            for plane in range(3 if state["modern"] else 0):
                state["paint"][plane, column] |= (NAMES.find(mark) + 1 >> plane & 1) << row
