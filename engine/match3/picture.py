"""The board as an image."""

import functools

import numpy as np
from PIL import Image, ImageDraw

from ..jit import Array
from ..pixels import mosaic
from .board import SIDE
from .rules import HIGHEST_CODE, SPECIAL_CODES

_CELL, _SCALE = 40, 4  # pixels, and how much larger a tile is drawn before it is smoothed down
_FIXED, _FLOOR, _INK = "#15131f", "#2b2740", "#ffffff"
_COLOURS = "#ef4b5b", "#3fc46f", "#4390f2", "#f7cf3c", "#ac6af0", "#f78f36", "#4fdbe0"
_SHAPES = (32, 0), (4, 0), (4, 45), (3, 0), (5, 0), (6, 30), (3, 180)  # corners, and degrees turned


@functools.cache
def _tile(code: int | None) -> Array:
    """None is a fixed cell."""
    size = _CELL * _SCALE
    image = Image.new("RGB", (size, size), _FIXED if code is None else _FLOOR)
    pen, middle, radius = ImageDraw.Draw(image), size // 2, 0.42 * size
    special, colour = divmod(code or 0, SPECIAL_CODES)
    if code == HIGHEST_CODE:
        box, angle = (middle - radius,) * 2 + (middle + radius,) * 2, 360 / len(_COLOURS)
        for number, fill in enumerate(_COLOURS):
            pen.pieslice(box, number * angle, (number + 1) * angle, fill)
    elif colour:
        corners, turn = _SHAPES[colour - 1]
        pen.regular_polygon((middle, middle, radius), corners, turn, _COLOURS[colour - 1])
    if special in (1, 2):
        ends = (middle - radius, middle), (middle + radius, middle)
        pen.line(ends if special == 1 else [end[::-1] for end in ends], _INK, size // 10)
    elif special == 3:
        pen.circle((middle, middle), radius / 2.5, _FIXED, _INK, size // 16)
    return np.asarray(image.reduce(_SCALE))


def draw_board(codes: list[int], fixed: list[int], size: list[int]) -> Array:
    """Always 9×9 cells, with a smaller level in the middle."""
    tiles = np.array([_tile(None if cell in fixed else code) for cell, code in enumerate(codes)])
    image = mosaic(tiles.reshape(SIDE, SIDE, _CELL, _CELL, 3))
    return np.roll(image, [(SIDE - cells) * _CELL // 2 for cells in size], axis=(1, 0))
