"""The seven pieces and how they turn (the Super Rotation System), as tables. x runs right and y up."""

import functools

import numpy as np

from ..jit import Record, layout, new_record

NAMES = "IJLOSTZ"
PIECES = len(NAMES)
T_PIECE = NAMES.index("T")
KICKS = 5

# Each piece as it appears, in the square box inside which it turns.
_BOXES = {
    "I": "..../####/..../....",
    "J": "#../###/...",
    "L": "..#/###/...",
    "O": "##/##",
    "S": ".##/##./...",
    "T": ".#./###/...",
    "Z": "##./.##/...",
}

# Where a piece tries to go, in order, on turning clockwise out of rotation 0, 1, 2 and 3.
# Turning back tries the opposite offsets.
_CLOCKWISE_KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_CLOCKWISE_KICKS_OF_I = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)

SHAPE = layout(
    masks=(np.uint32, (4,)),  # its cells in each column from its left edge; bit 0 is its bottom row
    undersides=(np.int32, (4,)),  # the lowest of those cells
    width=np.int32,
    height=np.int32,
    left=np.int32,  # where its left edge and bottom row lie in its box
    bottom=np.int32,
)
_TABLES = layout(
    shapes=(SHAPE, (PIECES * 4,)),  # by 4 × piece + rotation
    rotations=(np.int32, (PIECES,)),  # how many of a piece's first rotations look different: 1, 2 or 4
    kicks=(np.int32, (PIECES, 4, 2, KICKS, 2)),  # by piece, rotation left, anticlockwise, attempt: x and y
    spawns=(np.int32, (PIECES, 2)),  # the box's bottom left corner
)

VISIBLE_ROWS = 20


@functools.cache
def box_cells(piece: int, rotation: int) -> tuple[tuple[int, int], ...]:
    box = np.array([[mark == "#" for mark in row] for row in _BOXES[NAMES[piece]].split("/")])
    return tuple((int(x), len(box) - 1 - int(row)) for row, x in np.argwhere(np.rot90(box, -rotation)))


@functools.cache
def piece_tables() -> Record:
    tables = new_record(_TABLES)
    for piece, name in enumerate(NAMES):
        shapes = tables["shapes"][4 * piece : 4 * piece + 4]
        for rotation, shape in enumerate(shapes):
            cells = np.array(box_cells(piece, rotation))
            shape["left"], shape["bottom"] = corner = cells.min(axis=0)
            shape["width"], shape["height"] = cells.max(axis=0) - corner + 1
            for x, y in sorted((cells - corner).tolist(), reverse=True):
                shape["masks"][x] |= 1 << y
                shape["undersides"][x] = y
        tables["rotations"][piece] = len(np.unique(shapes["masks"], axis=0))
        clockwise = np.array(_CLOCKWISE_KICKS_OF_I if name == "I" else _CLOCKWISE_KICKS) * (name != "O")
        tables["kicks"][piece, :, 0] = clockwise
        tables["kicks"][piece, :, 1] = -np.roll(clockwise, 1, axis=0)
        tables["spawns"][piece] = (10 - shapes[0]["width"]) // 2, VISIBLE_ROWS - shapes[0]["bottom"]
    return tables
