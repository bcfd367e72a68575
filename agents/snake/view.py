"""The square of cells that Snake's networks see: centred on the head, and turned so that it faces up."""

import numpy as np

from ...engine.grid import STEPS
from ...engine.jit import Array, Record, inline
from ...engine.snake.board import HEAD, NONE, OUTSIDE
from ..decision import Overlay
from ..learn.deep.adapter import BRIGHTEST

REACH = 7
"""Cells in view on each side of the head: the whole of an 8×8 board, from anywhere on it."""
SIDE = 2 * REACH + 1
AREA = SIDE**2

_CROSSHAIR = BRIGHTEST // 4


@inline
def _in_view(position: int, extent: int, wraps: bool) -> tuple[int, int]:
    """The range of offsets from the head, along one axis, that are in view and on the board."""
    if wraps:
        return -REACH, REACH + 1
    return -min(position, REACH), min(extent - 1 - position, REACH) + 1


@inline
def _towards(start: int, end: int, extent: int, wraps: bool) -> int:
    """The offset along one axis by the shorter way, drawn in to the edge of the view."""
    offset = (end - start + extent // 2) % extent - extent // 2 if wraps else end - start
    return max(-REACH, min(offset, REACH))


@inline
def face(
    tables: Record,
    head: int,
    forwards: int,
    mirrored: int,
    fruit: int,
    cells: Array,
    fruit_plane: Array,
    actions: Array,
) -> None:
    """Write the cell under each pixel, the fruit onto a dark plane, and the actions that steer."""
    hand = -1 if mirrored else 1
    for output in range(3):  # left, straight on, right
        actions[output] = (forwards + hand * (output - 1)) % 4
    # How far through a plane one cell to the east, or to the south, takes us.
    ahead_x, ahead_y = STEPS[forwards]
    east, south = -ahead_x * SIDE - ahead_y * hand, -ahead_y * SIDE + ahead_x * hand
    centre, x, y, width, height = AREA // 2, tables.x[head], tables.y[head], tables.width, tables.height

    for pixel in range(AREA):
        cells[pixel] = OUTSIDE
    for down in range(*_in_view(y, height, tables.wraps)):
        row = (y + down) % height * width
        for across in range(*_in_view(x, width, tables.wraps)):
            cell = row + ((x + across) % width if tables.wraps else x + across)
            cells[centre + across * east + down * south] = cell

    if fruit != NONE:  # with its row and column, so that a lesson about one place carries over to others
        across = _towards(x, tables.x[fruit], width, tables.wraps)
        down = _towards(y, tables.y[fruit], height, tables.wraps)
        for along in range(-REACH, REACH + 1):
            fruit_plane[centre + across * east + along * south] = _CROSSHAIR
            fruit_plane[centre + along * east + down * south] = _CROSSHAIR
        fruit_plane[centre + across * east + down * south] = BRIGHTEST


def view_overlay(tables: Record, observation: Array) -> Overlay:
    (height, width), wraps = observation.shape, bool(tables["wraps"])
    y, x = np.argwhere(observation // 4 == HEAD // 4)[0].tolist()
    rows = {(y + down) % height for down in range(*_in_view(y, height, wraps))}
    columns = {(x + across) % width for across in range(*_in_view(x, width, wraps))}
    return Overlay("in view", "area", sorted(row * width + column for row in rows for column in columns))
