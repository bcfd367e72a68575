"""A Tetris position as text: `key: value` lines, then the rows that hold anything, top first.

piece: T
lines: 4
.......##.
####.#####
"""

import re

from ..errors import InputError, shorten
from ..game import State
from ..rules import CHANCE, OVER
from . import rules
from .board import WIDTH
from .pieces import NAMES
from .rules import FULL_BAG, NONE

MAX_CHARACTERS = 4000

_HEADING = re.compile(r"\s*([\w-]+)\s*:\s*(.*)")
_PADDING = ' \t\xa0,;|"'
_EMPTY, _UNPAINTED = "._0", "#X1"
_LARGEST_COUNTS = {"score": 10**15, "moves": 10**15, "lines": 10**15}
_MODERN_COUNTS = {"combo": 1000, "pending": 1000, "received": 10**9, "sent": 10**9}


def piece_names(pieces: list[int]) -> str:
    return "".join(NAMES[piece] for piece in pieces if piece != NONE)


def board_rows(state: State) -> list[str]:
    """From the bottom up, to the highest cell: a piece's letter, `#` for a cell of no piece, or `.`."""
    columns, (first, second, third) = state["columns"].tolist(), state["paint"].tolist()
    return [
        "".join(
            f"#{NAMES}"[a >> row & 1 | (b >> row & 1) << 1 | (c >> row & 1) << 2] if cells >> row & 1 else "."
            for cells, a, b, c in zip(columns, first, second, third, strict=True)
        )
        for row in range(max(columns).bit_length())
    ]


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
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a position has at most {MAX_CHARACTERS} characters, not {len(text)}")
    headings: dict[str, re.Match[str]] = {}
    numbers: dict[str, int] = {}
    rows: list[tuple[int, str]] = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        if heading := _HEADING.match(line):
            key = heading[1].lower().replace("_", "-")
            if key in headings:
                raise InputError(
                    f"line {number}, column {heading.start(1) + 1}: {shorten(key)} is given twice"
                )
            headings[key], numbers[key] = heading, number
        elif line.strip(_PADDING):
            rows.append((number, _read_row(line, number)))
    if not rows and not headings:
        raise InputError("the position is empty")
    state["turn"] = CHANCE
    for key, heading in headings.items():
        try:
            _read_heading(key, heading[2].upper().strip(_PADDING), state)
        except InputError as error:
            raise InputError(f"line {numbers[key]}, column {heading.start(2) + 1}: {error}") from None
    if not state["modern"]:
        state["scores"][0] = state["lines"]
    if state["queue"][0] == NONE and state["queue"][1] != NONE:
        raise InputError(f"line {numbers['next']}, column 1: there are next pieces, but no piece to place")
    _lay_out(rows[::-1], state)


def _read_row(line: str, number: int) -> str:
    cells = [(column, mark.upper()) for column, mark in enumerate(line, start=1) if mark not in _PADDING]
    for column, mark in cells:
        if len(mark) != 1 or mark not in _EMPTY + _UNPAINTED + NAMES:
            raise InputError(f"line {number}, column {column}: {shorten(mark)} is not a cell; write . or #")
    if len(cells) != WIDTH:
        column = cells[WIDTH][0] if len(cells) > WIDTH else len(line.rstrip()) + 1
        raise InputError(f"line {number}, column {column}: a row has {WIDTH} cells, not {len(cells)}")
    return "".join(mark for _, mark in cells)


def _pieces(value: str, most: int) -> list[int]:
    """Undrawn pieces may end the list, as ?. A gap before a piece would silently move it forward."""
    names = re.sub(r"[\s,-]", "", value).rstrip("?")
    if len(names) > most or not set(names) <= set(NAMES):
        raise InputError(f"expected at most {most} of {NAMES}, not {shorten(value)}")
    return [NAMES.index(name) for name in names]


def _count(value: str, least: int, most: int) -> int:
    if not (value.isdecimal() and least <= int(value) <= most):
        raise InputError(f"expected a whole number from {least} to {most}, not {shorten(value)}")
    return int(value)


def _is_yes(value: str) -> bool:
    if value not in ("YES", "NO"):
        raise InputError(f"expected yes or no, not {shorten(value)}")
    return value == "YES"


def _read_heading(key: str, value: str, state: State) -> None:
    modern = ["score", "next", "hold", "bag", "hole", "back-to-back", *_MODERN_COUNTS]
    known = ["piece", "lines", "moves", "over", *(modern if state["modern"] else ())]
    if key not in known:
        raise InputError(f"unknown key {shorten(key)} under these rules; choose from: {', '.join(known)}")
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
        state["hole"] = NONE if value == "?" else _count(value, 1, WIDTH) - 1
    elif key == "back-to-back":
        state["back_to_back"] = _is_yes(value)
    elif key == "over":
        state["turn"] = OVER if _is_yes(value) else CHANCE
    elif key == "score":
        state["scores"][0] = _count(value, 0, _LARGEST_COUNTS[key])
    else:
        state[key] = _count(value, 0, (_LARGEST_COUNTS | _MODERN_COUNTS)[key])


def _lay_out(rows: list[tuple[int, str]], state: State) -> None:
    """A finished game may show the cells that stuck out."""
    over = state["turn"] == OVER
    height = 32 if over else int(state["height"])
    for row, (number, marks) in enumerate(rows):
        filled = [(column, mark) for column, mark in enumerate(marks) if mark not in _EMPTY]
        if filled and row >= height:
            raise InputError(f"line {number}, column 1: this row is above the board, which has {height}")
        if len(filled) == WIDTH and not over:
            raise InputError(f"line {number}, column 1: this row is full, so it would have cleared")
        for column, mark in filled:
            state["columns"][column] |= 1 << row
            for plane in range(3 if state["modern"] else 0):
                state["paint"][plane, column] |= (NAMES.find(mark) + 1 >> plane & 1) << row
