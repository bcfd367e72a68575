"""Sliding tiles on a board packed into one integer.

A cell is four bits holding an exponent: 0 is empty, 1 is a 2, 11 is a 2048. Cell 0 is the lowest:

     0  1  2  3
     4  5  6  7
     8  9 10 11
    12 13 14 15
"""

import functools

import numpy as np

from ..bits import lowest_one
from ..jit import Record, inline, kernel, layout, new_record

UP, RIGHT, DOWN, LEFT = range(4)
LARGEST_PACKED = 15
ONE_PER_CELL = 0x1111_1111_1111_1111

_ROWS = 1 << 16
_TABLES = layout(left=(np.uint16, (_ROWS,)), right=(np.uint16, (_ROWS,)), points=(np.int32, (_ROWS,)))


@inline
def slide_line(line: int) -> tuple[int, int, int]:
    """The rule of 2048: slide four exponents, a byte each, towards the lowest byte.

    Returns the new line, the points, and for each old place the place where its tile ends, a byte each.
    """
    slid = points = destinations = filled = 0
    mergeable = 0  # the last tile laid down, unless it has merged already
    for place in range(4):
        exponent = line >> 8 * place & 0xFF
        if exponent == 0:
            continue
        if exponent == mergeable:
            slid += 1 << 8 * (filled - 1)
            points += 2 << exponent
            mergeable = 0
        else:
            slid |= exponent << 8 * filled
            filled += 1
            mergeable = exponent
        destinations |= (filled - 1) << 8 * place
    return slid, points, destinations


@inline
def cell_on_line(direction: int, line: int, place: int) -> int:
    """The cell at `place`, counted from the leading edge, on one of the four lines of a slide."""
    along = place if direction in (UP, LEFT) else 3 - place
    return 4 * along + line if direction in (UP, DOWN) else 4 * line + along


@inline
def cell_at(board: int, cell: int) -> int:
    return board >> 4 * cell & 0xF


@inline
def empty_cells(board: int) -> int:
    """The lowest bit of each empty cell: 0x…3020 → 0x…0101."""
    board |= board >> 2
    return ~(board | board >> 1) & ONE_PER_CELL


@inline
def nth_cell(cells: int, skipped: int) -> int:
    """The first of the marked cells after skipping some, without a loop for the processor to mispredict.

    A multiplication writes into each cell how many marked ones lie below it: 0x1011 → 0x2210.
    """
    marked_below = (cells << 4) * ONE_PER_CELL
    return lowest_one(empty_cells(marked_below ^ skipped * ONE_PER_CELL) & cells) >> 2


@inline
def largest_cells(board: int) -> int:
    """The lowest bit of each cell that holds a 32768, which is all four bits set: 0x…F2F0 → 0x…1010."""
    return empty_cells(~board)


@inline
def swap_bits(word: int, mask: int, distance: int) -> int:
    """Exchange the bits under `mask` with those `distance` places above them."""
    differing = (word ^ word >> distance) & mask
    return word ^ differing ^ differing << distance


@inline
def transposed(board: int) -> int:
    """Rows become columns: swap across the diagonal inside each 2×2 block, then swap two whole blocks."""
    return swap_bits(swap_bits(board, 0x0000_F0F0_0000_F0F0, 12), 0x0000_0000_FF00_FF00, 24)


@inline
def mirrored(board: int) -> int:
    """a b c d → b a d c → d c b a, in every row."""
    return swap_bits(swap_bits(board, 0x0F0F_0F0F_0F0F_0F0F, 4), 0x00FF_00FF_00FF_00FF, 8)


@inline
def flipped(board: int) -> int:
    """The rows in the opposite order."""
    return swap_bits(swap_bits(board, 0x0000_FFFF_0000_FFFF, 16), 0x0000_0000_FFFF_FFFF, 32)


@inline
def row_at(board: int, row: int) -> int:
    return board >> 16 * row & 0xFFFF


@inline
def slide(board: int, tables: Record, direction: int) -> tuple[int, int]:
    """The board after a slide, and its points. Exact unless two 32768s merge, which four bits cannot hold."""
    vertical = direction in (UP, DOWN)
    rows = transposed(board) if vertical else board
    slid_rows = tables.left if direction in (UP, LEFT) else tables.right
    slid = points = 0
    for row in range(4):
        slid |= np.int64(slid_rows[row_at(rows, row)]) << 16 * row  # type: ignore[assignment]
        points += tables.points[row_at(rows, row)]
    return transposed(slid) if vertical else slid, points


@kernel
def _fill_tables(tables: Record) -> None:
    for row in range(_ROWS):
        line = slid_row = 0
        for place in range(4):
            line |= cell_at(row, place) << 8 * place
        slid, points, _ = slide_line(line)
        for place in range(4):
            slid_row |= min(slid >> 8 * place & 0xFF, LARGEST_PACKED) << 4 * place
        tables.left[row] = slid_row
        tables.right[row_at(mirrored(row), 0)] = mirrored(slid_row)
        tables.points[row] = points  # a run of equal tiles makes as many pairs from either end


@functools.cache
def row_tables() -> Record:
    """Every possible row, already slid."""
    tables = new_record(_TABLES)
    _fill_tables(tables)
    return tables
