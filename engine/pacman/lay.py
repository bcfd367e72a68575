"""The `.lay` format of AI courses: % wall, . dot, o capsule, P start, G or 1 to 4 ghost, space for floor.

Qcade adds `-` for the door of the ghosts' house. A row that is open at both ends is a tunnel.
"""

from collections import Counter

from ..errors import InputError, shorten
from ..grid_text import Lines, Mark
from .board import LONGEST_SIDE, MOST_CELLS, MOST_GHOSTS

GHOST_MARKS = "G1234"
MAZE_MARKS = f"%.oP{GHOST_MARKS} -"

Rows = list[list[Mark]]
"""Top first, and all of one length."""


def read_rows(lines: Lines, marks: str = MAZE_MARKS) -> Rows:
    written = [index for index, (_, line) in enumerate(lines) if line.strip()]
    if not written:
        raise InputError("there is no maze here: write rows of % for walls, . for dots and P for Pac-Man")
    lines = [(number, line.replace("\xa0", " ")) for number, line in lines[written[0] : written[-1] + 1]]
    indent = min(len(line) - len(line.lstrip()) for _, line in lines if line.strip())
    rows = [
        [Mark(mark, number, column) for column, mark in enumerate(line.rstrip()[indent:], start=indent + 1)]
        for number, line in lines
    ]
    for mark in (mark for row in rows for mark in row if mark.text not in marks):
        raise mark.error(
            f"{shorten(mark.text)} is not a cell; write a space or one of {marks.replace(' ', '')}"
        )
    width = _width(rows)
    rows = [
        _fitted(row, width, Mark(line, number, indent + 1))
        for row, (number, line) in zip(rows, lines, strict=True)
    ]
    _check_size(rows)
    _check_actors(rows)
    return rows


def ghost_marks(rows: Rows) -> list[tuple[int, Mark]]:
    """Each ghost's cell, in the order that they move: by digit, then from the left, then from the bottom."""
    found = [
        (mark.text.replace("G", "1"), x, -y, y * len(row) + x, mark)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark.text in GHOST_MARKS
    ]
    return [(cell, mark) for *_, cell, mark in sorted(found)]


def _width(rows: Rows) -> int:
    """That of most rows which begin with a wall, and the narrower of equals."""
    lengths = Counter([len(row) for row in rows if row and row[0].text == "%"] or [max(map(len, rows))])
    return min(lengths, key=lambda length: (-lengths[length], length))


def _fitted(row: list[Mark], width: int, line: Mark) -> list[Mark]:
    """Without surplus wall at its end, and with the floor that an editor trims from a tunnel's."""
    if len(row) > width and {mark.text for mark in row[width - 1 :]} != {"%"}:
        raise row[width].error(f"this row has {len(row)} cells, but the others have {width}")
    if not row and len(line.text) < width:
        raise line.error("there is a blank line inside the maze")
    if len(row) < width and row and row[0].text == "%":
        raise row[-1].error(f"this row has {len(row)} cells, but the others have {width}")
    return row[:width] + [Mark(" ", line.line, line.column + x) for x in range(len(row), width)]


def _check_size(rows: Rows) -> None:
    width, height = len(rows[0]), len(rows)
    if min(width, height) < 3 or max(width, height) > LONGEST_SIDE or width * height > MOST_CELLS:
        raise rows[0][0].error(
            f"this maze is {width}×{height}; its sides must be 3 to {LONGEST_SIDE}, "
            f"with at most {MOST_CELLS:,} cells in all"
        )


def _check_actors(rows: Rows) -> None:
    starts = [mark for row in rows for mark in row if mark.text == "P"]
    if not starts:
        raise InputError("the maze needs a P, where Pac-Man starts")
    if starts[1:]:
        raise starts[1].error("there is only one Pac-Man, and this is a second")
    for _, mark in ghost_marks(rows)[MOST_GHOSTS:]:
        raise mark.error(f"a maze has at most {MOST_GHOSTS} ghosts")
