"""How a piece moves under the modern rules.

A *pose* is a rotation and the bottom left corner of the piece's box. A *placement* is where its cells end up,
so poses that cover the same cells are one placement. *Rows* are a set of heights of the box, with bit
y + MARGIN for each y.
"""

import numpy as np

from ..bits import lowest_one, stack_words
from ..jit import Array, Record, inline, kernel, widen
from .board import CEILING, WIDTH, shape_of
from .pieces import KICKS, T_PIECE

LEFT, RIGHT, CLOCKWISE, ANTICLOCKWISE, DOWN = range(5)
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)
BLOCKED = -1

_PER_ROTATION = CEILING * WIDTH
_PER_SPIN = 4 * _PER_ROTATION
_PER_PIECE = 3 * _PER_SPIN
PLACEMENTS = 2 * _PER_PIECE

MARGIN = 2  # a box can stick out this far past the left wall and the floor
_POSES = 4 * 32 * 16


@inline
def pose_at(rotation: int, x: int, y: int) -> int:
    return rotation << 9 | y + MARGIN << 4 | x + MARGIN


@kernel
def pose_parts(pose: int) -> tuple[int, int, int]:
    return pose >> 9, (pose & 15) - MARGIN, (pose >> 4 & 31) - MARGIN


@inline
def placement_at(swapped: bool, spin: int, rotation: int, row: int, column: int) -> int:
    return swapped * _PER_PIECE + spin * _PER_SPIN + rotation * _PER_ROTATION + row * WIDTH + column


@kernel
def placement_parts(action: int) -> tuple[bool, int, int, int, int]:
    """Whether it uses hold, its spin, its rotation, its bottom row and its left column."""
    spin, rotation = action % _PER_PIECE // _PER_SPIN, action % _PER_SPIN // _PER_ROTATION
    return action >= _PER_PIECE, spin, rotation, action % _PER_ROTATION // WIDTH, action % WIDTH


@inline
def free_rows(columns: Array, shape: Record, x: int) -> int:
    """Where the shape fits, with its box at this x."""
    column, blocked = x + shape.left, 0
    if column < 0 or column + shape.width > WIDTH:
        return 0
    for across in range(shape.width):
        cells = widen(shape.masks[across])
        while cells:
            blocked |= widen(columns[column + across]) >> lowest_one(cells)
            cells &= cells - 1
    below_ceiling = (2 << CEILING - widen(shape.height)) - 1
    return (~blocked & below_ceiling) << MARGIN - widen(shape.bottom)


@inline
def _pose_if_free(columns: Array, tables: Record, piece: int, rotation: int, x: int, y: int) -> int:
    fits = y >= -MARGIN and free_rows(columns, shape_of(tables, piece, rotation), x) >> y + MARGIN & 1 != 0
    return pose_at(rotation, x, y) if fits else BLOCKED


@kernel
def spawn(columns: Array, tables: Record, piece: int) -> int:
    return _pose_if_free(columns, tables, piece, 0, tables.spawns[piece, 0], tables.spawns[piece, 1])


@inline
def _solid_rows(columns: Array, x: int) -> int:
    """The walls and the floor count."""
    return -1 if x < 0 or x >= WIDTH else widen(columns[x]) << MARGIN | (1 << MARGIN) - 1


@inline
def spin_rows(columns: Array, piece: int, rotation: int, x: int, kick: int) -> tuple[int, int]:
    """Where a turn that ends at this x is a mini spin, and where a full one.

    Three solid corners make a T's spin. It is a full one if the T points at two, or came by the last kick.
    """
    if piece != T_PIECE:
        return 0, 0
    left, right = _solid_rows(columns, x), _solid_rows(columns, x + 2)
    corners = left >> 2, right >> 2, right, left  # clockwise, so rotation r points at corners r and r + 1
    front, back = corners[rotation], corners[rotation + 2 & 3]
    next_front, next_back = corners[rotation + 1 & 3], corners[rotation + 3 & 3]
    full = front & next_front & (back | next_back)
    mini = back & next_back & (front ^ next_front)
    return (0, mini | full) if kick == KICKS - 1 else (mini, full)


@inline
def kicked(tables: Record, piece: int, rotation: int, key: int, kick: int) -> tuple[int, int, int]:
    """The rotation after a turn, and how far across and up this attempt at it goes."""
    back = 1 if key == ANTICLOCKWISE else 0
    offset = tables.kicks[piece, rotation, back, kick]
    return rotation + 1 + 2 * back & 3, widen(offset[0]), widen(offset[1])


@kernel
def move(columns: Array, tables: Record, piece: int, pose: int, key: int) -> tuple[int, int]:
    """The pose after a key, or BLOCKED; and the spin that it would be if it locked there."""
    rotation, x, y = pose_parts(pose)
    if key not in (CLOCKWISE, ANTICLOCKWISE):
        across = (key == RIGHT) - (key == LEFT)
        return _pose_if_free(columns, tables, piece, rotation, x + across, y - (key == DOWN)), NO_SPIN
    for kick in range(KICKS):
        turned, across, up = kicked(tables, piece, rotation, key, kick)
        reached = _pose_if_free(columns, tables, piece, turned, x + across, y + up)
        if reached != BLOCKED:
            mini, full = spin_rows(columns, piece, turned, x + across, kick)
            bit = 1 << y + up + MARGIN
            return reached, FULL_SPIN if full & bit else MINI_SPIN if mini & bit else NO_SPIN
    return BLOCKED, NO_SPIN


@kernel
def placement_of(tables: Record, piece: int, pose: int, spin: int, swapped: bool) -> int:
    rotation, x, y = pose_parts(pose)
    shape = shape_of(tables, piece, rotation)
    return placement_at(swapped, spin, rotation % tables.rotations[piece], y + shape.bottom, x + shape.left)


@kernel
def _find_path(columns: Array, tables: Record, piece: int, action: int, came_from: Array) -> tuple[int, int]:
    """Search breadth first, and return the last two poses on the way to this placement."""
    start, queue = spawn(columns, tables, piece), stack_words(_POSES)
    if start == BLOCKED:
        return BLOCKED, BLOCKED
    came_from[:] = BLOCKED
    queue[0], came_from[start], visited, found = start, start, 0, 1
    while visited < found:
        pose = widen(queue[visited])
        visited += 1
        for key in range(DOWN + 1):
            moved, spin = move(columns, tables, piece, pose, key)
            if moved == BLOCKED and key == DOWN and pose == start:
                moved = start  # it rests where it appears
            elif moved == BLOCKED:
                continue
            if came_from[moved] == BLOCKED:
                came_from[moved], queue[found] = pose, moved
                found += 1
            if placement_of(tables, piece, moved, spin, action >= _PER_PIECE) == action:
                return pose, moved
    return BLOCKED, BLOCKED


def path_to(columns: Array, tables: Record, piece: int, action: int) -> list[tuple[int, int, int]]:
    """The fewest moves to a legal placement, as the rotation, x and y of each pose from the spawn on."""
    came_from = np.empty(_POSES, np.int32)
    pose, last = _find_path(columns, tables, piece, action, came_from)
    poses = [last, pose]
    while came_from[poses[-1]] != poses[-1]:
        poses.append(int(came_from[poses[-1]]))
    return [pose_parts(each) for each in reversed(poses[pose == last :])]
