"""A position: the game's grid, with `@` on the robot's cell (`@5` on an exit), under optional headings."""

from ..errors import InputError
from ..game import State
from ..grid import DIRECTIONS
from ..grid_text import Mark, numbered_lines, split_headings
from ..rules import CHANCE, OVER
from .grid import FLOOR, MOST_CHARACTERS, START, WALL, Grid, is_exit, read_cell, split_rows, write_rows
from .rules import NO_HEADING, ROBOT

_HERE = "@"
_TURNS = {"move": 1 << ROBOT, "slip": CHANCE, "nothing": OVER}


def _plain(cell: str) -> str:
    return FLOOR if cell == START else cell


def write_position(grid: Grid, state: State) -> str:
    lines = [f"score: {state['scores'][ROBOT].item()!r}", f"moves: {state['moves']}"]
    if state["heading"] != NO_HEADING:
        lines.append(f"heading: {DIRECTIONS[state['heading']]}")
    lines += [f"next: {word}" for word, turn in _TURNS.items() if state["turn"] == turn != 1 << ROBOT]
    cells, here = list(map(_plain, grid.cells)), int(state["cell"])
    cells[here] = _HERE + (cells[here] if is_exit(cells[here]) else "")
    rows = tuple(tuple(cells[first : first + grid.width]) for first in range(0, len(cells), grid.width))
    return "\n".join([*lines, write_rows(rows)])


def read_position(grid: Grid, text: str, state: State) -> None:
    """Without an `@` the robot is at the `S`, so a grid's own file is a position too."""
    keys = "score", "moves", "heading", "next"
    headings, lines = split_headings(numbered_lines(text, MOST_CHARACTERS), keys)
    state["cell"] = _find_robot(grid, split_rows(lines))
    state["scores"] = headings["score"].decimal(10**15) if "score" in headings else 0
    state["moves"] = headings["moves"].number(0, 10**15) if "moves" in headings else 0
    state["heading"] = headings["heading"].choice(DIRECTIONS) if "heading" in headings else NO_HEADING
    state["turn"] = list(_TURNS.values())[headings["next"].choice(_TURNS) if "next" in headings else 0]
    if state["turn"] == CHANCE and (state["heading"] == NO_HEADING or is_exit(grid.cells[state["cell"]])):
        raise headings["next"].error("only a robot on the floor, with a heading, can slip")


def _find_robot(grid: Grid, rows: list[list[Mark]]) -> int:
    advice = "give this position's own grid as the option grid"
    if [len(row) for row in rows] != [grid.width] * len(grid.rows):
        raise InputError(f"this game's grid is {grid.width}×{len(grid.rows)}; {advice}")
    robots, start = list[int](), grid.start
    for place, (mark, own) in enumerate(zip((m for row in rows for m in row), grid.cells, strict=True)):
        cell = read_cell(mark._replace(text=mark.text.removeprefix(_HERE) or FLOOR))
        if _plain(cell) != _plain(own):
            raise mark.error(f"this game's grid has {_plain(own)} here; {advice}")
        if mark.text.startswith(_HERE):
            if robots or cell == WALL:
                raise mark.error("there is one robot, and it cannot stand on a wall")
            robots.append(place)
        start = place if cell == START else start
    return robots[0] if robots else start
