"""A gridworld as pixels."""

import numpy as np

from ..grid import STEPS
from ..jit import Array, Record
from ..pixels import ruled_squares
from .rules import IS_EXIT, IS_WALL, NO_HEADING

_LINE, _FLOOR, _WALL = (219, 215, 205), (255, 255, 255), (94, 98, 107)
_GAIN, _LOSS, _ROBOT = (79, 209, 192), (255, 145, 135), (34, 37, 44)
_LONGEST_SIDE = 640  # pixels, unless that would make a cell smaller than the smallest
_SMALLEST_CELL, _LARGEST_CELL = 8, 64


def draw_board(tables: Record, cell: int, heading: int) -> Array:
    """Height × width × RGB bytes. The robot's eye is on the side that it last meant to go."""
    width, height = int(tables["width"]), int(tables["height"])
    side = min(max(_LONGEST_SIDE // max(width, height), _SMALLEST_CELL), _LARGEST_CELL)
    kinds, pays = (tables[name][: width * height].reshape(height, width) for name in ("kinds", "pays"))
    paints = np.array([_FLOOR, _WALL, _GAIN, _LOSS], np.uint8)
    colours = paints[np.select([kinds == IS_WALL, pays < 0, kinds == IS_EXIT], [1, 3, 2])]
    pixels = ruled_squares(colours, side, _LINE)

    row, column = divmod(cell, width)
    square = pixels[row * side : (row + 1) * side, column * side : (column + 1) * side]
    y, x = (np.indices((side, side)) + 0.5) / side - 0.5
    across, down = (0, 0) if heading == NO_HEADING else STEPS[heading]
    square[np.hypot(x, y) < 0.36] = _ROBOT
    square[np.hypot(x - 0.19 * across, y - 0.19 * down) < 0.11] = _FLOOR
    return pixels
