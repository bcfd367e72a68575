"""The boards that up to sixteen placements leave, side by side: one placement to a lane."""

import functools

import numpy as np

from ...engine.jit import Array, Record, inline, kernel, layout
from ...engine.tetris.board import WIDTH, shape_of
from ...engine.tetris.pieces import PIECES, piece_tables
from .lanes import LANES, Lanes, any_lane, every_lane, larger, length, load, ones, store

_FAR_ABOVE = 64
_NUMBER = (np.int32, (LANES,))
_COLUMNS = (np.int32, (WIDTH, LANES))

GROUP = layout(
    masks=_COLUMNS,  # the piece's cells in each column of the board; bit 0 is its bottom row
    undersides=_COLUMNS,  # the lowest of those cells
    piece_height=_NUMBER,
    off_centre=_NUMBER,  # in half columns
    actions=_NUMBER,
    count=np.int32,
    padding=(np.int32, (LANES - 1,)),  # keeps every row within one line of the processor's cache
)
"""Pieces, each turned and moved sideways, that have yet to fall."""

BOARDS = layout(
    before=_COLUMNS,
    heights_before=_COLUMNS,
    columns=_COLUMNS,  # after full rows have cleared
    heights=_COLUMNS,
    holes=_COLUMNS,
    piece=_COLUMNS,  # what is left of the piece
    lit=_COLUMNS,  # the cells that the latest feature counted
    row=_NUMBER,  # the piece's bottom row
    piece_height=_NUMBER,
    off_centre=_NUMBER,
    lines=_NUMBER,
    height=np.int32,
    padding=(np.int32, (LANES - 1,)),
)

MOST_GROUPS = 3
"""No piece has more than 34 straight drops."""


def aligned_zeros(count: int, dtype: np.dtype[np.void]) -> Array:
    """Records that begin on a line of the processor's cache, where lanes load fastest."""
    memory = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * dtype.itemsize].view(dtype)


@kernel
def put_in_lane(group: Record, lane: int, tables: Record, piece: int, rotation: int, column: int) -> None:
    shape = shape_of(tables, piece, rotation)
    for x in range(WIDTH):
        group.masks[x, lane], group.undersides[x, lane] = 0, _FAR_ABOVE
    for across in range(shape.width):
        group.masks[column + across, lane] = shape.masks[across]
        group.undersides[column + across, lane] = shape.undersides[across]
    group.piece_height[lane] = shape.height
    group.off_centre[lane] = abs(2 * column + shape.width - WIDTH)


@functools.cache
def straight_drops() -> Array:
    """Every action of the simple rules, as GROUPs by piece."""
    tables = piece_tables()
    groups = aligned_zeros(PIECES * MOST_GROUPS, GROUP).reshape(PIECES, MOST_GROUPS)
    for piece in range(PIECES):
        drops = [
            (rotation, column)
            for rotation in range(tables["rotations"][piece])
            for column in range(WIDTH + 1 - tables["shapes"][4 * piece + rotation]["width"])
        ]
        for number, (rotation, column) in enumerate(drops):
            group, lane = groups[piece, number // LANES], number % LANES
            put_in_lane(group, lane, tables, piece, rotation, column)
            group["actions"][lane], group["count"] = WIDTH * rotation + column, lane + 1
    return groups


@inline
def start_from(boards: Record, columns: Array) -> None:
    for x in range(WIDTH):
        store(boards.before, x, columns[x])
        store(boards.heights_before, x, length(load(boards.before, x)))


@inline
def landing_rows(boards: Record, group: Record) -> Lanes:
    rows = every_lane(0)
    for x in range(WIDTH):
        rows = larger(rows, load(boards.heights_before, x) - load(group.undersides, x))
    return rows


@inline
def rows_below(height: Lanes) -> Lanes:
    return (1 << height) - 1


@inline
def holes_in(column: Lanes) -> Lanes:
    """0b0100_1101 → 0b0011_0010."""
    return rows_below(length(column)) & ~column


@inline
def _without_row(column: Lanes, below: Lanes) -> Lanes:
    return column & below | column >> 1 & ~below


@inline
def place(boards: Record, group: Record, rows: Lanes) -> None:
    """Lock each lane's piece with its bottom in its row, and clear the rows that it fills."""
    full = every_lane(-1)
    for x in range(WIDTH):
        piece = load(group.masks, x) << rows
        column = load(boards.before, x) | piece
        store(boards.piece, x, piece)
        store(boards.columns, x, column)
        full &= column
    store(boards.row, 0, rows)
    store(boards.piece_height, 0, load(group.piece_height, 0))
    store(boards.off_centre, 0, load(group.off_centre, 0))
    store(boards.lines, 0, ones(full))
    while any_lane(full):
        below = full - 1 & ~full  # under the lowest full row; where there is none, that is everything
        for x in range(WIDTH):
            store(boards.columns, x, _without_row(load(boards.columns, x), below))
            store(boards.piece, x, _without_row(load(boards.piece, x), below))
        full = _without_row(full, below)
    for x in range(WIDTH):  # most features ask for these
        store(boards.heights, x, length(load(boards.columns, x)))
        store(boards.holes, x, holes_in(load(boards.columns, x)))
