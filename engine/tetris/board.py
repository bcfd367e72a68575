"""The board under both sets of rules: ten columns, each a word whose bit 0 is the bottom row."""

from ..bits import bit_length
from ..jit import Array, Record, inline

WIDTH = 10
CEILING = 24
"""No board is taller than this."""


@inline
def shape_of(tables: Record, piece: int, rotation: int) -> Record:
    return tables.shapes[4 * piece + rotation]


@inline
def landing_row(columns: Array, shape: Record, column: int) -> int:
    """The bottom row of a shape dropped straight down, with its left edge in `column`."""
    row = 0
    for across in range(shape.width):
        row = max(row, bit_length(columns[column + across]) - shape.undersides[across])
    return row


@inline
def stamp(columns: Array, shape: Record, column: int, row: int) -> None:
    for across in range(shape.width):
        columns[column + across] |= shape.masks[across] << row


@inline
def full_rows(columns: Array) -> int:
    rows = -1
    for column in range(WIDTH):
        rows &= columns[column]
    return rows


@inline
def used_rows(columns: Array) -> int:
    rows = 0
    for column in range(WIDTH):
        rows |= columns[column]
    return rows


@inline
def remove_rows(columns: Array, rows: int) -> None:
    """Take out the rows whose bits are set, from the top down, and let those above fall."""
    while rows:
        below = (1 << bit_length(rows) - 1) - 1
        for column in range(WIDTH):
            columns[column] = columns[column] & below | columns[column] >> 1 & ~below
        rows &= below
