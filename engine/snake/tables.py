"""The read-only record that the rules need for one set of options: the grid, and how each level begins."""

import numpy as np

from ..errors import InputError
from ..grid import DOWN, LEFT, RIGHT, STEPS, UP, wrapped_neighbours
from ..jit import Array, Record, new_record
from .board import BODY, EMPTY, HEAD, MOST_CELLS, NONE, OUTSIDE, SECOND, TABLES, WALL
from .options import SnakeOptions
from .paths import flood

_CLOSING_SECONDS, _SECONDS_PER_RING = 45, 3
_SPEED_PER_LEVEL = 0.5
_RUNWAY = 5  # free cells ahead that give a person time to find the keys


def make_tables(options: SnakeOptions) -> Record:
    mazes, tables = options.mazes(), new_record(TABLES)
    width, height = len(mazes[0][0]), len(mazes[0])
    _lay_grid(tables, width, height, options.wrap)
    tables["snakes"], tables["wins_needed"] = options.snakes, options.wins
    tables["solid_tail"], tables["grows"] = options.tail == "solid", options.grow
    tables["levels"], tables["limit_ms"] = len(mazes) * options.levels, 1000 * options.seconds
    tables["bonus_moves"] = (width + height) * 2 // 3 * options.bonus
    # A tour of the whole board finds any fruit in `width * height` moves.
    tables["patience"] = 2**62 if options.seconds else max(4 * width * height, 200)
    tables["closing_age"] = _CLOSING_SECONDS * options.speed
    tables["closing_moves"] = _SECONDS_PER_RING * options.speed
    for level, rows in enumerate(mazes):
        stage = tables["stages"][level]
        stage["tick_ms"] = round(1000 / (options.speed + _SPEED_PER_LEVEL * level))
        _lay_stage(stage, tables, rows, options.length)
    return tables


def _lay_grid(tables: Record, width: int, height: int, wraps: bool) -> None:
    size = width * height
    tables["width"], tables["height"], tables["size"], tables["wraps"] = width, height, size, wraps
    y, x = np.divmod(np.arange(size), width)
    tables["x"][:size], tables["y"][:size] = x, y
    tables["ring"][:size] = np.min([x, y, width - 1 - x, height - 1 - y], axis=0)
    tables["neighbours"] = OUTSIDE
    wrapped = wrapped_neighbours(width, height)
    is_at_edge = np.stack([y == 0, x == width - 1, y == height - 1, x == 0], axis=1)
    tables["neighbours"][:size] = wrapped if wraps else np.where(is_at_edge, OUTSIDE, wrapped)


def _lay_stage(stage: Record, tables: Record, rows: tuple[str, ...], length: int) -> None:
    size, cells = int(tables["size"]), np.full(MOST_CELLS + 1, WALL, np.uint8)
    cells[:size] = [WALL if mark == "#" else EMPTY for mark in "".join(rows)]
    bodies = _duel_starts(tables, length) if tables["snakes"] == 2 else [_solo_start(cells, tables, length)]
    _check_connected(cells, tables, bodies[0][0][0])
    for snake, (body, direction) in enumerate(bodies):
        cells[body] = SECOND * snake + BODY + direction
        cells[body[0]] = SECOND * snake + HEAD + direction
        stage["head"][snake], stage["tail"][snake], stage["length"][snake] = body[0], body[-1], length
    stage["cells"][:size], stage["free"] = cells[:size], np.count_nonzero(cells == EMPTY)
    if stage["free"] == 0:
        raise InputError("the snake leaves no room for fruit on this board")


def _solo_start(cells: Array, tables: Record, length: int) -> tuple[list[int], int]:
    """A straight body, head first, and its heading: with room ahead, facing right, near the middle."""
    size, width, height = (int(tables[key]) for key in ("size", "width", "height"))
    off_centre = abs(tables["x"][:size] - (width - 1) // 2) + abs(tables["y"][:size] - height // 2)
    starts = []
    for preference, direction in enumerate((RIGHT, UP, LEFT, DOWN)):
        behind, runway = (_floor_run(cells, tables, way) for way in (direction ^ 2, direction))
        enough = min(_RUNWAY, max((width if direction in (RIGHT, LEFT) else height) // 2 - 1, 1))
        starts += [
            (max(enough - runway[head] + 1, 0), preference, off_centre[head], head, direction)
            for head in np.flatnonzero(behind >= length).tolist()
        ]
    if not starts:
        raise InputError(
            f"this board has no straight run of floor for a snake to start on with length={length}"
        )
    *_, head, direction = min(starts)
    across, down = STEPS[direction]
    return [head - place * (across + down * width) for place in range(length)], direction


def _floor_run(cells: Array, tables: Record, direction: int) -> Array:
    """For each cell, the floor in a straight line from it to a wall or the edge, itself included."""
    height, width = int(tables["height"]), int(tables["width"])
    runs: Array = (cells[: height * width] == EMPTY).reshape(height, width).astype(np.int64)
    facing_up = np.rot90(runs, direction)  # a view, so this fills in `runs`
    for row in range(1, len(facing_up)):
        facing_up[row] *= 1 + facing_up[row - 1]
    return runs.ravel()


def _duel_starts(tables: Record, length: int) -> list[tuple[list[int], int]]:
    """One heads up the left side. The other is the same, turned half a circle."""
    size, width, height = (int(tables[key]) for key in ("size", "width", "height"))
    if length >= height:
        raise InputError(f"a duel with snakes of length {length} needs a height of at least {length + 1}")
    top = max(min(height * 2 // 3, height - length), 1)
    body = [(top + place) * width + width // 4 for place in range(length)]
    return [(body, UP), ([size - 1 - cell for cell in body], DOWN)]


def _check_connected(cells: Array, tables: Record, start: int) -> None:
    distances = np.empty(tables["size"], np.int32)
    flood(cells, tables, start, distances)
    for cell in np.flatnonzero((distances == NONE) & (cells[: len(distances)] == EMPTY)):
        row, column = divmod(int(cell), int(tables["width"]))
        raise InputError(
            f"row {row + 1}, column {column + 1} of the maze is walled off from the snake, so fruit there "
            "could never be eaten; open it or fill it in"
        )
