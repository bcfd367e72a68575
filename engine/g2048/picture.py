"""A 2048 board as an image, in the light palette of static/js/games/2048/palette.js."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..jit import Array

TILE, GAP = 90, 8  # pixels; the whole board is 400, a multiple of 16 as video encoders like
SIDE = 4 * TILE + 5 * GAP

BOARD, HOLLOW = "#cfcabf", "#dfdbd2"
_WHITE = "#ffffff"
TILE_COLOURS = (  # (face, digits), from 2 upwards
    ("#f9fcfa", "#3c4a4c"),
    ("#cdeee4", "#24504c"),
    ("#6fd3bf", "#0e3f3a"),
    ("#2b9fc4", _WHITE),
    ("#3c78dc", _WHITE),
    ("#6b5bdb", _WHITE),
    ("#a64fcb", _WHITE),
    ("#dc4a8f", _WHITE),
    ("#ee5f55", _WHITE),
    ("#ee7f22", _WHITE),
    ("#ffc531", "#4d3200"),
    ("#14544f", "#8ff5df"),
    ("#1c3f7d", "#aad3ff"),
    ("#42278a", "#dbc6ff"),
    ("#711f57", "#ffc0e2"),
    ("#7c2a14", "#ffd0a3"),
    ("#101114", "#ffd760"),
)

# As shares of a tile's side.
_CORNER, _LIP = 0.11, 0.04
_FONT_SIZES = (0.5, 0.48, 0.41, 0.33, 0.27, 0.23)  # by the number of digits
_LIP_SHADE = "#0000002b"
_OVERSAMPLING = 4  # Pillow draws shapes with jagged edges, so draw large and shrink


def draw_board(exponents: list[int]) -> Array:
    """Sixteen exponents in reading order, as height × width × RGB bytes."""
    board = Image.new("RGB", (SIDE, SIDE), BOARD)
    for cell, exponent in enumerate(exponents):
        row, column = divmod(cell, 4)
        board.paste(_tile(exponent), (GAP + column * (TILE + GAP), GAP + row * (TILE + GAP)))
    return np.array(board)


@functools.cache
def _tile(exponent: int) -> Image.Image:
    side = TILE * _OVERSAMPLING
    image = Image.new("RGB", (side, side), BOARD)
    pen = ImageDraw.Draw(image, "RGBA")

    def slab(colour: str, height: float) -> None:
        pen.rounded_rectangle((0, 0, side - 1, round(height) - 1), round(_CORNER * side), colour)

    if exponent == 0:
        slab(HOLLOW, side)
    else:
        face, ink = TILE_COLOURS[exponent - 1]
        face_height = side * (1 - _LIP)
        slab(face, side)
        slab(_LIP_SHADE, side)
        slab(face, face_height)
        digits = str(2**exponent)
        size = side * _FONT_SIZES[len(digits) - 1]
        # The built-in font has no bold, so an outline thickens it.
        font, boldness = ImageFont.load_default(size), round(size / 40)
        pen.text((side / 2, face_height / 2), digits, ink, font, "mm", stroke_width=boldness)
    return image.reduce(_OVERSAMPLING)
