"""Maze distances between all pairs of cells, which every Pac-Man agent steers by."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import stack_words
from ...engine.game import Game
from ...engine.jit import Array, Record, kernel
from ...engine.pacman.board import MOST_CELLS, NONE, exits
from ...engine.pacman.paths import flood

FAR = 9999
"""The distance to a cell that cannot be reached."""


class Atlas(NamedTuple):
    """Part of a brain. The maze belongs to the state, so call `chart` before each decision."""

    charted_exits: Array
    distance: Array
    """`distance[a, b]` moves, for cells that have a way out."""


def new_atlas(game: Game) -> Atlas:
    size = int(game.tables["size"])
    return Atlas(np.full(size, NONE, np.int8), np.zeros((size, size), np.int16))


@kernel
def chart(atlas: Atlas, state: Record, tables: Record) -> None:
    """Measure this state's maze, unless it is the one last measured."""
    differences = 0
    for cell in range(tables.size):
        differences |= atlas.charted_exits[cell] ^ exits(state, cell)
    if not differences:
        return
    found = stack_words(MOST_CELLS)
    for start in range(tables.size):
        atlas.charted_exits[start] = exits(state, start)
        if exits(state, start):
            flood(state, tables, start, np.bool_(False), found)
            for cell in range(tables.size):
                atlas.distance[start, cell] = FAR if found[cell] == NONE else found[cell]
