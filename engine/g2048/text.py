"""A 2048 position as text: optional `key: value` lines, then four rows of tiles.

score: 12
moves: 3
 2  4  .  .
 .  .  .  .
 .  8  .  .
 .  .  .  2

A board pasted from a spreadsheet, a program's nested list or a table drawn with | is read too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import InputError, shorten
from ..grid_text import Mark, numbered_lines
from .rules import LARGEST_EXPONENT

MAX_CHARACTERS = 4000
_MAX_COUNT = 10**9
_EXPONENTS = {0.0: 0} | {2.0**exponent: exponent for exponent in range(1, LARGEST_EXPONENT + 1)}
_EMPTY_MARKS = ("", ".", "_", "-", "·")
_HEADING = re.compile(r'[\s"]*(\w+)\s*[:=][\s,;"]*(.*)')
_DECORATION = re.compile(r"#( .*)?|```\w*|sep=.?|(?=.*(--|==|[─━═]))[-=+|:\u2500-\u257f]+")
_ROW = re.compile(r"[^/\[\]]+")  # a line may hold several: `2 . . . / . . . .` or `[2,0,0,0],[0,0,0,0]`
_SPACED_CELLS = re.compile(r"[\d._·-] +[\d._·-]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,'\s]\d{3})+")


@dataclass
class Position:
    exponents: list[int] = field(default_factory=list)
    score: int = 0
    moves: int = 0
    awaits_tile: bool = False


class _Row(NamedTuple):
    exponents: list[int]
    start: Mark
    unmarked: bool
    """Nothing but separators: a spreadsheet writes an empty row of the board and a gap around it alike."""


def write_position(position: Position) -> str:
    tiles = [str(2**exponent) if exponent else "." for exponent in position.exponents]
    width = max(map(len, tiles))
    rows = [" ".join(tile.rjust(width) for tile in tiles[start : start + 4]) for start in range(0, 16, 4)]
    waiting = ["next: tile"] if position.awaits_tile else []
    return "\n".join([f"score: {position.score}", f"moves: {position.moves}", *waiting, *rows]) + "\n"


def read_position(text: str) -> Position:
    position = Position()
    rows: list[_Row] = []
    keys: set[str] = set()
    for number, line in numbered_lines(text, MAX_CHARACTERS):
        if _DECORATION.fullmatch(line.strip().replace("| ", "|").replace(" |", "|")):
            continue
        if heading := _HEADING.match(line):
            _read_heading(heading, number, position, keys)
        else:
            for row in _ROW.finditer(line):
                rows += _read_rows(row[0], number, row.start())
    position.exponents = [exponent for row in _board_rows(rows) for exponent in row.exponents]
    _check_playable(position)
    return position


def _read_heading(heading: re.Match[str], line: int, position: Position, keys: set[str]) -> None:
    key = Mark(heading[1].lower(), line, heading.start(1) + 1)
    value = Mark(heading[2].rstrip().rstrip(' \t,;"'), line, heading.start(2) + 1)
    if key.text in keys:
        raise key.error(f"{key.text} is given twice")
    keys.add(key.text)
    if key.text in ("score", "moves"):
        setattr(position, key.text, value._replace(text=_ungrouped(value.text)).number(0, _MAX_COUNT))
    elif key.text == "next":
        position.awaits_tile = bool(value.choice(("slide", "tile")))
    else:
        raise key.error(f"unknown key {shorten(key.text)}; choose from: score, moves, next")


def _ungrouped(number: str) -> str:
    return re.sub(r"\D", "", number) if _THOUSANDS.fullmatch(number) else number


def _read_rows(text: str, line: int, offset: int) -> list[_Row]:
    """One row; none for a blank; or all four, where sixteen cells stand in one list."""
    cells = [Mark(cell.strip().strip('",;'), line, offset + start + 1) for start, cell in _split_cells(text)]
    while len(cells) > 4 and not cells[-1].text:
        cells.pop()
    unmarked = not any(cell.text for cell in cells)
    if unmarked:
        return [_Row([0] * 4, Mark(text, line, offset + 1), unmarked)] if len(cells) >= 4 else []
    exponents = list(map(_read_cell, cells))
    if len(cells) == 16:
        return [_Row(exponents[first : first + 4], cells[first], False) for first in range(0, 16, 4)]
    if len(cells) != 4:
        place = cells[4] if len(cells) > 4 else Mark("", line, offset + len(text.rstrip()) + 1)
        raise place.error(f"a row has 4 cells, not {len(cells)}")
    return [_Row(exponents, cells[0], unmarked)]


def _split_cells(text: str) -> Iterator[tuple[int, str]]:
    """Each cell, with where it starts. Between two separators, nothing at all is a cell too."""
    text = re.sub("[│┃║]", "|", text)
    if text.strip().startswith("|") and text.strip().endswith("|"):
        text = text.rstrip()[:-1].replace("|", " ", 1)
    separator = next((mark for mark in "|;\t," if mark in text), "")
    tabs_align = separator == "\t" and len(text.split()) == 4
    if not separator or tabs_align or _SPACED_CELLS.search(text):
        cells = re.finditer(r"[^\s|]+", text)
    else:
        cells = re.finditer(rf'(?:^|(?<=[{separator}]))(?:"[^"]*"|[^{separator}])*', text)
    for cell in cells:
        yield cell.end() - len(cell[0].lstrip()), cell[0]


def _read_cell(cell: Mark) -> int:
    try:
        return 0 if cell.text in _EMPTY_MARKS else _EXPONENTS[float(_ungrouped(cell.text))]
    except (KeyError, ValueError):
        advice = f"write . or a power of two from 2 to {2**LARGEST_EXPONENT}"
        raise cell.error(f"{shorten(cell.text)} is not a tile; {advice}") from None


def _board_rows(rows: list[_Row]) -> list[_Row]:
    """Unmarked rows count only where there is one way to make four rows with them."""
    marked = [row for row in rows if not row.unmarked]
    if len(marked) > 4:
        raise marked[4].start.error("a board has 4 rows, and this is a fifth")
    if len(marked) == 4:
        return marked
    if len(rows) < 4:
        raise InputError(f"a board has 4 rows, not {len(rows)}")
    windows = (rows[first : first + 4] for first in range(len(rows) - 3))
    boards = [window for window in windows if all(row in window for row in marked)]
    if len(boards) != 1:
        first = next(row for row in rows if row.unmarked)
        raise first.start.error("is this empty row on the board? Write . in each empty cell")
    return boards[0]


def _check_playable(position: Position) -> None:
    total = sum(2**exponent for exponent in position.exponents if exponent)
    if total == 0:
        raise InputError("the board needs at least one tile")
    if total >= 2 ** (LARGEST_EXPONENT + 1):
        raise InputError(f"the tiles add up to {total}; no game reaches {2 ** (LARGEST_EXPONENT + 1)}")
    if position.awaits_tile and all(position.exponents):
        raise InputError("a tile is next, but no cell is empty")
