"""A grid as people write it: `.` or `_` is floor, `#` a wall, `S` the start and a number an exit."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, shorten
from ..grid_text import DECIMAL, Lines, Mark, numbered_lines
from ..maze_option import MazeForms

FLOOR, WALL, START = ".", "#", "S"
BUILT_IN = ("textbook", "bridge", "discount", "cliff", "maze")
MOST_CELLS = 40_000
MOST_CHARACTERS = 1_000_000
LARGEST_REWARD = 1_000_000

Rows = tuple[tuple[str, ...], ...]
"""Top first. Each cell is FLOOR, WALL, START or a number."""

_SPELLINGS = {".": FLOOR, "_": FLOOR, "#": WALL, "S": START, "s": START}
_CELL = re.compile(r'[^\s,;"]+')
_ONE_LINE = re.compile(r"[-+0-9eE._#sS/ ]+")
_EMPTY_FIELD = re.compile(r'[^\s,;"][\s"]*[,;]([\s"]*[,;])+[\s"]*[^\s,;"]')
_COMMA_IN_NUMBER = re.compile(r"[0-9],[0-9]")
_GAP_WITHOUT_COMMA = re.compile(r'[^\s,;"][\s;"]+[^\s,;"]|"[^\s,;"]+,')


class Grid(NamedTuple):
    rows: Rows
    start: int
    """The cell marked S or, failing that, the first floor from the bottom left."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row]


def is_exit(cell: str) -> bool:
    return cell not in (FLOOR, WALL, START)


def split_rows(lines: Lines) -> list[list[Mark]]:
    rows = [row for number, line in lines if (row := list(_split_row(number, line)))]
    if not rows:
        raise InputError("there is no grid here: write rows such as  S . # 1")
    return rows


def _split_row(number: int, line: str) -> Iterator[Mark]:
    if empty := _EMPTY_FIELD.search(line):
        raise Mark("", number, empty.start(1) + 1).error("this cell is empty; write . for floor")
    if (comma := _COMMA_IN_NUMBER.search(line)) and _GAP_WITHOUT_COMMA.search(line):
        raise Mark("", number, comma.start() + 2).error(
            "this comma may be part of a number; write numbers as 0.5 or 1000, and part all cells alike"
        )
    return (Mark(cell[0], number, cell.start() + 1) for cell in _CELL.finditer(line))


def read_cell(mark: Mark) -> str:
    if mark.text in _SPELLINGS:
        return _SPELLINGS[mark.text]
    if not DECIMAL.fullmatch(mark.text):
        raise mark.error(
            f"{shorten(mark.text)} is not a cell; write . or _ for floor, # for a wall, S for the start "
            "or a number for an exit, with spaces between them"
        )
    return repr(mark.decimal(LARGEST_REWARD)).removesuffix(".0")


def read_grid(text: str) -> Grid:
    marks = split_rows(numbered_lines(text, MOST_CHARACTERS))
    width = len(marks[0])
    if width * len(marks) > MOST_CELLS:
        raise InputError(f"a grid has at most {MOST_CELLS:,} cells, not {width}×{len(marks)}")
    rows = tuple(tuple(map(read_cell, row)) for row in marks)
    for row in marks:
        if len(row) != width:
            raise row[min(width, len(row) - 1)].error(
                f"this row has {len(row)} cells, but the first has {width}"
            )
    cells = [cell for row in rows for cell in row]
    starts = [place for place, cell in enumerate(cells) if cell == START]
    if len(starts) > 1:
        raise marks[starts[1] // width][starts[1] % width].error("this is a second start; keep one S")
    if not starts:
        starts = [place for place, cell in enumerate(cells) if cell != WALL]
        starts.sort(key=lambda place: (is_exit(cells[place]), -(place // width)))
    if not starts:
        raise InputError("this grid is all walls")
    return Grid(rows, starts[0])


def write_rows(rows: Rows) -> str:
    size = max(len(cell) for row in rows for cell in row)
    return "".join(" ".join(cell.rjust(size) for cell in row) + "\n" for row in rows)


def one_line(grid: Grid) -> str:
    return "/".join(map(" ".join, grid.rows))


def _unfold(line: str) -> str | None:
    return line.replace("/", "\n") if _ONE_LINE.fullmatch(line) else None


FORMS = MazeForms(
    BUILT_IN,
    _unfold,
    lambda text: one_line(read_grid(text)),
    "rows with / between them",
    noun="grid",
    most_characters=MOST_CHARACTERS,
)


@functools.lru_cache(maxsize=16)
def grid_of(option: str) -> Grid:
    """From a built-in name or the one-line form."""
    if option in BUILT_IN:
        return read_grid((Path(__file__).with_name("grids") / f"{option}.txt").read_text("utf-8"))
    return read_grid(option.replace("/", "\n"))
