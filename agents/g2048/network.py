"""An n-tuple network: a board's value is the sum of one learned weight for each small patch of it.

Each patch is read in all eight rotations and reflections of the board, which share its table.
"""

from typing import NamedTuple

import numpy as np

from ...engine.g2048.board import flipped, largest_cells, mirrored, transposed
from ...engine.jit import Array, inline

Patches = tuple[tuple[int, ...], ...]

PATCHES: dict[str, Patches] = {
    "small": ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9)),
    "large": ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)),
}
PATCH_COUNT = 4
LOOKUPS = 8 * PATCH_COUNT


class Network(NamedTuple):
    weights: Array
    """All the tables, end to end."""
    patch_size: int
    scale: float
    """Points for each unit of a weight."""


def table_size(patch_size: int) -> int:
    return int(16**patch_size)


def blank_network(size: str) -> Network:
    patch_size = len(PATCHES[size][0])
    return Network(np.zeros(PATCH_COUNT * table_size(patch_size), np.float32), patch_size, 1.0)


@inline
def capped(board: int) -> int:
    """A network reads a 32768 as a 16384. So building one is worth a fresh start, learned already."""
    return board - largest_cells(board)


@inline
def symmetries(board: int) -> tuple[int, ...]:
    mirror, turned = mirrored(board), transposed(board)
    turned_mirror = mirrored(turned)
    return (
        board, mirror, flipped(board), flipped(mirror),
        turned, turned_mirror, flipped(turned), flipped(turned_mirror),
    )  # fmt: skip


@inline
def find_weights(board: int, patch_size: int, indices: Array, start: int) -> None:
    """Write the indices of the board's weights from `indices[start]`, eight for each patch in turn.

    ■ ■ ■ ■    · · · ·    ■ ■ ■ ·    · · · ·
    ■ □ · ·    ■ ■ ■ ■    ■ ■ □ ·    ■ ■ ■ ·     □ belongs to the large network only
    · · · ·    ■ □ · ·    · · · ·    ■ ■ □ ·
    """
    table = 1 << 4 * patch_size
    views = symmetries(capped(board))
    for symmetry in range(8):
        view = views[symmetry]
        block = view & 0xFFF | view >> 4 & 0xFFF000
        lower_block = view >> 16 & 0xFFF | view >> 20 & 0xFFF000
        indices[np.uint64(start + symmetry)] = view & table - 1
        indices[np.uint64(start + 8 + symmetry)] = table + (view >> 16 & table - 1)
        indices[np.uint64(start + 16 + symmetry)] = 2 * table + (block & table - 1)
        indices[np.uint64(start + 24 + symmetry)] = 3 * table + (lower_block & table - 1)


@inline
def sum_weights(weights: Array, indices: Array, start: int) -> float:
    total = np.float32(0)
    for lookup in range(LOOKUPS):
        total += np.float32(weights[indices[np.uint64(start + lookup)]])
    return total  # type: ignore[return-value]
