"""A Snake board as pixels."""

import numpy as np

from ..grid import STEPS
from ..jit import Array
from ..pixels import mosaic, palette
from .board import BODY, BONUS, HEAD, SECOND, WALL

_FLOOR, _FRUIT, _BONUS, _WALL = "#1b2420", "#ff6b5e", "#ffd54a", "#77837d"
_SNAKES = (("#3fb96f", "#c8f7d4"), ("#8f7bf0", "#e4ddff"))  # body, head
_CELL, _MARGIN = 16, 2
_NEAR, _MIDDLE, _FAR = slice(_MARGIN), slice(_MARGIN, -_MARGIN), slice(-_MARGIN, None)
_ENTRANCES = ((_FAR, _MIDDLE), (_MIDDLE, _NEAR), (_NEAR, _MIDDLE), (_MIDDLE, _FAR))
"""For each direction, the margin through which a body going that way comes into a cell."""


def _tiles() -> Array:
    """A square of pixels for each code. A body reaches out towards the head, so its order can be seen."""
    colours = [_FLOOR, _FRUIT, _BONUS, _WALL] + [colour for pair in _SNAKES for colour in pair for _ in STEPS]
    paints = palette(colours)
    tiles = np.tile(paints[0], (len(colours), _CELL, _CELL, 1))
    y, x = np.indices((_CELL, _CELL)) - (_CELL - 1) / 2
    reach = _CELL / 2 - _MARGIN
    for code, paint in enumerate(paints):
        if code == BONUS:
            shape = abs(x) + abs(y) <= reach + 1
        elif code < WALL:
            shape = np.hypot(x, y) < reach
        else:
            shape = np.maximum(abs(x), abs(y)) < (_CELL if code == WALL else reach)
        if code >= BODY:
            across, down = STEPS[code % 4]
            forwards, sideways = x * across + y * down, abs(x * down + y * across)
            if (code - HEAD) % SECOND < 4:
                shape &= forwards + sideways < reach + 2  # a snout
            else:
                shape |= (forwards > 0) & (sideways < reach)
        tiles[code][shape] = paint
    return tiles


_TILES = _tiles()


def draw_board(codes: Array) -> Array:
    """Rows of cells' codes, as height × width × RGB bytes."""
    height, width = codes.shape
    tiles = _TILES[codes]
    for body in (BODY, SECOND + BODY):
        paint = _TILES[body, _CELL // 2, _CELL // 2]
        for direction, (across, down) in enumerate(STEPS):
            rows, columns = np.nonzero(codes == body + direction)
            tiles[(rows + down) % height, (columns + across) % width, *_ENTRANCES[direction]] = paint
    return mosaic(tiles)
