"""A Tetris board as pixels, with the piece to place above it."""

import numpy as np

from ..game import Json
from ..jit import Array
from ..pixels import palette, ruled_squares
from .board import WIDTH
from .pieces import NAMES, box_cells

COLOURS = {
    ".": "#1b1f27",
    "#": "#8a93a3",
    "I": "#3cc8d8",
    "J": "#4a7fe8",
    "L": "#f0913a",
    "O": "#f2cd42",
    "S": "#56c46a",
    "T": "#b06ae0",
    "Z": "#ec5f62",
}

_CELL = 16
_ROWS_ABOVE = 3
_MARKS = "".join(COLOURS)
_PALETTE = palette(COLOURS.values())
_LINES = (14, 16, 21)


def draw_board(view: Json) -> Array:
    grid = np.zeros((view["height"] + _ROWS_ABOVE, WIDTH), np.uint8)
    for row, marks in enumerate(view["rows"][: len(grid)]):
        grid[row] = [_MARKS.index(mark) for mark in marks]
    for name in view["queue"][:1]:
        cells = box_cells(NAMES.index(name), 0)
        top = max(y for _, y in cells)
        for x, y in cells:
            grid[len(grid) - 1 - top + y, 3 + x] = _MARKS.index(name)
    pixels = ruled_squares(_PALETTE[grid[::-1]], _CELL, _LINES)
    pixels[_ROWS_ABOVE * _CELL] = _PALETTE[_MARKS.index("#")]
    return pixels
