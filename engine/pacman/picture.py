"""A Pac-Man board as pixels. It shows what an observation does, and no ghost that is out of sight."""

import functools

import numpy as np

from ..grid import STEPS
from ..jit import Array
from ..pixels import mosaic
from .board import CAPSULE, CONTENT, DOT, WALL
from .rules import SEEN_HEADING_SHIFT, SEES_FRUIT, SEES_GHOST, SEES_PACMAN, SEES_SCARED_GHOST

_CELL = 16
_FLOOR, _WALL, _FOOD = (18, 18, 32), (62, 72, 150), (244, 226, 190)
_PACMAN, _GHOST, _SCARED, _FRUIT, _EYES = (
    (255, 208, 52),
    (244, 92, 104),
    (96, 190, 255),
    (96, 214, 120),
    (255,) * 3,
)


@functools.cache
def _tiles() -> Array:
    """A square of pixels for each value of an observation's cell."""
    tiles = np.full((256, _CELL, _CELL, 3), _FLOOR, np.uint8)
    y, x = np.indices((_CELL, _CELL)) - (_CELL - 1) / 2
    radius = np.hypot(x, y)
    sheet = (radius < 7) | ((abs(x) < 7) & (y > 0) & (y < 7 - abs(x) % 3))
    for code, tile in enumerate(tiles):
        across, down = STEPS[code >> SEEN_HEADING_SHIFT]
        eyes = np.hypot(abs(x - across) - 3, y - down + 2) < 2
        layers = [
            (code & CONTENT == WALL, radius < _CELL, _WALL),
            (code & CONTENT == DOT, radius < 2, _FOOD),
            (code & CONTENT == CAPSULE, radius < 5, _FOOD),
            (code & SEES_FRUIT, abs(x) + abs(y) < 7, _FRUIT),
            (code & SEES_PACMAN, (radius < 7.5) & (x < 1.5 * abs(y)), _PACMAN),
            (code & SEES_SCARED_GHOST, sheet, _SCARED),
            (code & SEES_GHOST, sheet, _GHOST),
            (code & (SEES_GHOST | SEES_SCARED_GHOST), eyes, _EYES),
        ]
        for shown, shape, colour in layers:
            tile[shape & bool(shown)] = colour
    return tiles


def draw_board(observation: Array) -> Array:
    return mosaic(_tiles()[observation])
