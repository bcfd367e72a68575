"""A 2048 position as text: optional `key: value` lines, then four rows of tiles.

score: 12
moves: 3
 2  4  .  .
 .  .  .  .
 .  8  .  .
 .  .  .  2
"""

import re
from dataclasses import dataclass, field

from ..errors import InputError, shorten
from .rules import LARGEST_EXPONENT

MAX_CHARACTERS = 4000
_MAX_COUNT = 10**9
_EXPONENTS = {str(2**exponent): exponent for exponent in range(1, LARGEST_EXPONENT + 1)}
_EXPONENTS |= dict.fromkeys([".", "_", "-", "0", ""], 0)
_HEADING = re.compile(r'[\s"]*(\w+)\s*:\s*(.*?)[\s,;"]*$')
_SPACED_CELL = re.compile(r"\S+")
_DELIMITED_CELL = re.compile(r"(?:^|(?<=[,;\t]))[^,;\t]*")


@dataclass
class Position:
    exponents: list[int] = field(default_factory=list)
    score: int = 0
    moves: int = 0
    awaits_tile: bool = False


def write_position(position: Position) -> str:
    tiles = [str(2**exponent) if exponent else "." for exponent in position.exponents]
    width = max(map(len, tiles))
    rows = [" ".join(tile.rjust(width) for tile in tiles[start : start + 4]) for start in range(0, 16, 4)]
    waiting = ["next: tile"] if position.awaits_tile else []
    return "\n".join([f"score: {position.score}", f"moves: {position.moves}", *waiting, *rows]) + "\n"


def read_position(text: str) -> Position:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a position has at most {MAX_CHARACTERS} characters, not {len(text)}")
    position = Position()
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        if heading := _HEADING.match(line):
            _read_heading(heading, number, position)
        elif row := _read_row(line, number, expected=0 < len(position.exponents) < 16):
            if len(position.exponents) == 16:
                raise InputError(f"line {number}, column 1: a board has 4 rows, and this is a fifth")
            position.exponents += row
    if len(position.exponents) < 16:
        raise InputError(f"a board has 4 rows, not {len(position.exponents) // 4}")
    _check_playable(position)
    return position


def _read_heading(heading: re.Match[str], number: int, position: Position) -> None:
    key, value = heading[1].lower(), heading[2].lower()
    where = f"line {number}, column {heading.start(2) + 1}"
    if key in ("score", "moves"):
        if not (value.isdecimal() and int(value) <= _MAX_COUNT):
            raise InputError(f"{where}: {key} is a whole number from 0 to {_MAX_COUNT}, not {shorten(value)}")
        setattr(position, key, int(value))
    elif key == "next":
        if value not in ("tile", "slide"):
            raise InputError(f"{where}: next is tile or slide, not {shorten(value)}")
        position.awaits_tile = value == "tile"
    else:
        where = f"line {number}, column {heading.start(1) + 1}"
        raise InputError(f"{where}: unknown key {shorten(key)}; choose from: score, moves, next")


def _read_row(line: str, number: int, *, expected: bool) -> list[int]:
    """A row's exponents, or none for a blank line. A spreadsheet's empty fields count as empty cells."""
    delimited = len(re.findall(r"[,;\t]", line)) >= 3 and not re.search(r"[\d.] +[\d.]", line)
    cells = list((_DELIMITED_CELL if delimited else _SPACED_CELL).finditer(line))
    tokens = [cell[0].strip().strip('"') for cell in cells]
    while len(tokens) > 4 and not tokens[-1]:
        tokens.pop()
    if not any(tokens) and not (delimited and expected):
        return []
    for cell, token in zip(cells, tokens, strict=False):
        if token not in _EXPONENTS:
            raise InputError(
                f"line {number}, column {cell.start() + 1}: {shorten(token)} is not a tile; "
                f"write . or a power of two from 2 to {2**LARGEST_EXPONENT}"
            )
    if len(tokens) != 4:
        column = cells[4].start() + 1 if len(tokens) > 4 else len(line.rstrip()) + 1
        raise InputError(f"line {number}, column {column}: a row has 4 cells, not {len(tokens)}")
    return [_EXPONENTS[token] for token in tokens]


def _check_playable(position: Position) -> None:
    total = sum(2**exponent for exponent in position.exponents if exponent)
    if total == 0:
        raise InputError("the board needs at least one tile")
    if total >= 2 ** (LARGEST_EXPONENT + 1):
        raise InputError(f"the tiles add up to {total}; no game reaches {2 ** (LARGEST_EXPONENT + 1)}")
    if position.awaits_tile and all(position.exponents):
        raise InputError("a tile is next, but no cell is empty")
