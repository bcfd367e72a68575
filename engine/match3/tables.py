"""Levels in the form that the kernels read."""

from collections.abc import Callable, Sequence

from ..errors import InputError
from ..jit import Record, new_record
from .board import CELL, FULL, MOST_LEVELS, SIDE, TABLES
from .level import COLOURS, FIXED, LETTERS, Level

DEFAULT_MOVES = 100


def columns_of(rows: Sequence[str], bits_of: Callable[[str], int]) -> list[int]:
    columns = [
        sum(bits_of(cell) << CELL * row for row, cell in enumerate(cells))
        for cells in zip(*rows, strict=True)
    ]
    return columns + [0] * (SIDE - len(columns))


def presets_of(level: Level) -> list[int]:
    return columns_of(level.rows, lambda cell: 1 << LETTERS.index(cell) if cell in LETTERS else 0)


def fields_of(level: Level) -> dict[str, int | list[int]]:
    """Its value for each of LEVEL_FIELDS."""
    goal = dict(level.goal)
    return {
        "movable": columns_of(level.rows, lambda cell: 0 if cell == FIXED else FULL),
        "colours": level.colours,
        "has_specials": level.specials,
        "move_limit": level.moves or DEFAULT_MOVES,
        "goal_score": goal.get("score", 0),
        "goal_tiles": [goal.get(colour, 0) for colour in COLOURS],
    }


def tables_of(levels: Sequence[Level]) -> Record:
    if len(levels) > MOST_LEVELS:
        raise InputError(f"a game has at most {MOST_LEVELS} levels, rotations included, not {len(levels):,}")
    tables = new_record(TABLES)
    tables["count"] = len(levels)
    for number, level in enumerate(levels):
        for field, value in (fields_of(level) | {"presets": presets_of(level)}).items():
            tables[field][number] = value
    return tables
