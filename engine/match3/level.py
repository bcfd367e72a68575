"""A level, and the file that people write it in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from ..errors import InputError, shorten
from ..grid_text import Grid, Mark, read_grid

COLOURS = "red", "green", "blue", "yellow", "purple", "orange", "cyan"
"""A level of n colours has the first n."""
LETTERS = "".join(colour[0] for colour in COLOURS)
MOVABLE, FIXED = ".", "#"
KEYS = "name", "colors", "colours", "moves", "specials", "goal"

LONGEST_SIDE = 9
FEWEST_COLOURS = 3
MOST_MOVES = 1000
LARGEST_GOAL = 1_000_000
LONGEST_NAME = 60

_SWITCH = "off", "on", "false", "true", "no", "yes"
_AMOUNT = re.compile(r"([^\W\d]+)[\s:=]*(-?\d[\d.]*)?|[^\s,;\"]+")
_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


@dataclass(frozen=True)
class Level:
    rows: tuple[str, ...]
    """Top first: MOVABLE, FIXED or a preset tile's letter."""
    colours: int
    name: str = ""
    moves: int | None = None
    specials: bool = False
    goal: tuple[tuple[str, int], ...] = ()
    """Amounts of "score" or of a colour, all of which must be reached."""

    def turned(self) -> Self:
        """A quarter turn clockwise."""
        return replace(self, rows=tuple(map("".join, zip(*reversed(self.rows), strict=True))))

    def rotations(self) -> list[Self]:
        """The distinct ones among its quarter, half and three-quarter turns."""
        quarter = self.turned()
        return list(dict.fromkeys([quarter, quarter.turned(), quarter.turned().turned()]))

    def headings(self) -> dict[str, object]:
        given = {"name": self.name, "moves": self.moves, "specials": self.specials and "on"}
        given["goal"] = write_amounts(dict(self.goal))
        return {"colors": self.colours} | {key: value for key, value in given.items() if value}

    def text(self) -> str:
        return "\n".join([*(f"{key}: {value}" for key, value in self.headings().items()), *self.rows, ""])


def read_level(text: str) -> Level:
    grid = read_grid(text, MOVABLE + FIXED + LETTERS + LETTERS.upper(), KEYS)
    level = level_of(grid)
    check_no_run(grid.rows)
    return level


def level_of(grid: Grid) -> Level:
    """The level in a grid whose other marks, if it has any, are movable cells."""
    headings, rows = grid
    _check_size(rows)
    colours = _colour_count(headings)
    for mark in (mark for row in rows for mark in row):
        if (colour := LETTERS.find(mark.text.lower())) >= colours:
            raise mark.error(_missing_colour(COLOURS[colour], colours))
    cells = tuple("".join(mark.text.lower() for mark in row) for row in rows)
    if not _can_have_a_move(cells):
        raise InputError(
            "this level can never have a move: it needs three movable cells in a line and one beside them"
        )
    return Level(
        cells,
        colours,
        _name(headings["name"]) if "name" in headings else "",
        headings["moves"].number(1, MOST_MOVES) if "moves" in headings else None,
        "specials" in headings and bool(headings["specials"].choice(_SWITCH) % 2),
        tuple(read_amounts(headings["goal"], colours, 1).items()) if "goal" in headings else (),
    )


def read_amounts(listed: Mark, colours: int, least: int) -> dict[str, int]:
    """Such as `red 20, blue 15` or `score 500`, in the order of COLOURS."""
    kinds, amounts = ("score", *COLOURS), {}
    for found in _AMOUNT.finditer("" if listed.text.lower() == "none" else listed.text):
        kind = Mark(found[1] or found[0], listed.line, listed.column + found.start())
        name = kinds[index := kind.choice(kinds)]
        if index > colours:
            raise kind.error(_missing_colour(name, colours))
        if name in amounts:
            raise kind.error(f"{name} is given twice")
        if not found[2]:
            raise kind.error(f"say how much, as in '{name} 20'")
        amounts[name] = Mark(found[2], listed.line, listed.column + found.start(2)).number(
            least, LARGEST_GOAL
        )
    return {kind: amounts[kind] for kind in kinds if kind in amounts}


def write_amounts(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {amount}" for kind, amount in amounts.items())


def check_no_run(rows: list[list[Mark]]) -> None:
    for line in (*rows, *zip(*rows, strict=True)):
        for three in zip(line, line[1:], line[2:], strict=False):
            letters = {mark.text.lower() for mark in three}
            if len(letters) == 1 and (letter := letters.pop()) in LETTERS:
                raise three[0].error(f"three {COLOURS[LETTERS.index(letter)]} tiles already make a run here")


def _check_size(rows: list[list[Mark]]) -> None:
    for beyond in (*rows[0][LONGEST_SIDE:], *(row[0] for row in rows[LONGEST_SIDE:])):
        size = f"{len(rows[0])}×{len(rows)}"
        raise beyond.error(f"a level is at most {LONGEST_SIDE}×{LONGEST_SIDE}, and this one is {size}")


def _colour_count(headings: Mapping[str, Mark]) -> int:
    given = [headings[key] for key in ("colors", "colours") if key in headings]
    if not given:
        raise InputError("line 1, column 1: say how many colours there are, as in 'colors: 5'")
    if given[1:]:
        raise given[1].error("colors is given twice")
    if given[0].text in ("1", "2"):
        raise given[0].error(
            f"a level has {FEWEST_COLOURS} to {len(COLOURS)} colours: with fewer, new tiles keep matching, "
            "and on all but the smallest boards cascades would not end"
        )
    return given[0].number(FEWEST_COLOURS, len(COLOURS))


def _missing_colour(name: str, colours: int) -> str:
    return f"a level of {colours} colours has no {name}, only {', '.join(COLOURS[:colours])}"


def _name(mark: Mark) -> str:
    if len(mark.text) > LONGEST_NAME or not mark.text.isprintable():
        raise mark.error(f"a name is at most {LONGEST_NAME} printable characters, not {shorten(mark.text)}")
    return mark.text


def _can_have_a_move(rows: tuple[str, ...]) -> bool:
    movable = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != FIXED}
    lines = ({(x + n * dx, y + n * dy) for n in range(3)} for x, y in movable for dx, dy in _STEPS[:2])
    return any(
        line <= movable and {(x + dx, y + dy) for x, y in line for dx, dy in _STEPS} & (movable - line)
        for line in lines
    )
