"""How a piece moves under the modern rules, and every place that it can come to rest.

A *pose* is a rotation and the bottom left corner of the piece's box. A *placement* is where its cells end up,
so poses that cover the same cells are one placement.
"""

import numpy as np

from ..bits import bit_length, stack_words
from ..jit import Array, Record, inline, kernel
from .board import CEILING, WIDTH, fits, shape_of, used_rows
from .pieces import KICKS, T_PIECE

LEFT, RIGHT, CLOCKWISE, ANTICLOCKWISE, DOWN = range(5)
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)
BLOCKED = -1

_PER_ROTATION = CEILING * WIDTH
_PER_SPIN = 4 * _PER_ROTATION
_PER_PIECE = 3 * _PER_SPIN
PLACEMENTS = 2 * _PER_PIECE

_MARGIN = 2  # a box can stick out this far past the left wall and the floor
POSES = 4 * 32 * 16


@inline
def pose_at(rotation: int, x: int, y: int) -> int:
    return rotation << 9 | y + _MARGIN << 4 | x + _MARGIN


@kernel
def pose_parts(pose: int) -> tuple[int, int, int]:
    return pose >> 9, (pose & 15) - _MARGIN, (pose >> 4 & 31) - _MARGIN


@inline
def placement_at(swapped: bool, spin: int, rotation: int, row: int, column: int) -> int:
    return swapped * _PER_PIECE + spin * _PER_SPIN + rotation * _PER_ROTATION + row * WIDTH + column


@kernel
def placement_parts(action: int) -> tuple[bool, int, int, int, int]:
    """Whether it uses hold, its spin, its rotation, its bottom row and its left column."""
    spin, rotation = action % _PER_PIECE // _PER_SPIN, action % _PER_SPIN // _PER_ROTATION
    return action >= _PER_PIECE, spin, rotation, action % _PER_ROTATION // WIDTH, action % WIDTH


@inline
def _pose_if_free(columns: Array, tables: Record, piece: int, rotation: int, x: int, y: int) -> int:
    shape = shape_of(tables, piece, rotation)
    return pose_at(rotation, x, y) if fits(columns, shape, x + shape.left, y + shape.bottom) else BLOCKED


@kernel
def spawn(columns: Array, tables: Record, piece: int) -> int:
    return _pose_if_free(columns, tables, piece, 0, tables.spawns[piece, 0], tables.spawns[piece, 1])


@inline
def _is_solid(columns: Array, x: int, y: int) -> int:
    return 1 if x < 0 or x >= WIDTH or y < 0 else int(np.int64(columns[x] >> y & 1))


@inline
def _spin_of_t(columns: Array, rotation: int, x: int, y: int, kick: int) -> int:
    """Three solid corners make a spin. It is a full one if the T points at two, or came by the last kick."""
    corners = (  # clockwise from the top left, so rotation r points at corners r and r + 1
        _is_solid(columns, x, y + 2),
        _is_solid(columns, x + 2, y + 2),
        _is_solid(columns, x + 2, y),
        _is_solid(columns, x, y),
    )
    if corners[0] + corners[1] + corners[2] + corners[3] < 3:
        return NO_SPIN
    return FULL_SPIN if corners[rotation] + corners[rotation + 1 & 3] == 2 or kick == KICKS - 1 else MINI_SPIN


@inline
def _moved(columns: Array, tables: Record, piece: int, pose: int, key: int) -> tuple[int, int]:
    rotation, x, y = pose_parts(pose)
    if key not in (CLOCKWISE, ANTICLOCKWISE):
        across = (key == RIGHT) - (key == LEFT)
        return _pose_if_free(columns, tables, piece, rotation, x + across, y - (key == DOWN)), NO_SPIN
    back = 1 if key == ANTICLOCKWISE else 0
    turned = rotation + 1 + 2 * back & 3
    for kick in range(KICKS):
        to_x = x + tables.kicks[piece, rotation, back, kick, 0]
        to_y = y + tables.kicks[piece, rotation, back, kick, 1]
        kicked = _pose_if_free(columns, tables, piece, turned, to_x, to_y)
        if kicked != BLOCKED:
            return kicked, _spin_of_t(columns, turned, to_x, to_y, kick) if piece == T_PIECE else NO_SPIN
    return BLOCKED, NO_SPIN


@kernel
def move(columns: Array, tables: Record, piece: int, pose: int, key: int) -> tuple[int, int]:
    """The pose after a key, or BLOCKED; and the spin that it would be if it locked there."""
    return _moved(columns, tables, piece, pose, key)


@kernel
def placement_of(tables: Record, piece: int, pose: int, spin: int, swapped: bool) -> int:
    rotation, x, y = pose_parts(pose)
    shape = shape_of(tables, piece, rotation)
    return placement_at(swapped, spin, rotation % tables.rotations[piece], y + shape.bottom, x + shape.left)


@inline
def _explore(
    columns: Array, tables: Record, piece: int, swapped: bool, mask: Array, came_from: Array, goal: int
) -> tuple[int, int]:
    """Mark every placement within reach, breadth first. On meeting `goal`, return its last two poses."""
    start = spawn(columns, tables, piece)
    if start == BLOCKED:
        return BLOCKED, BLOCKED
    if goal == BLOCKED:
        # In open air every row offers the same poses, so with no path to find, start just above the stack.
        _, x, y = pose_parts(start)
        start = pose_at(0, x, min(y, bit_length(used_rows(columns))))
    queue = stack_words(POSES)
    came_from[:] = BLOCKED
    queue[0], came_from[start], visited, found = start, start, 0, 1
    while visited < found:
        pose = queue[visited]
        visited += 1
        for key in range(DOWN + 1):
            moved, spin = _moved(columns, tables, piece, pose, key)
            if moved == BLOCKED and key == DOWN and pose == start:
                moved = start  # it rests where it appears
            elif moved == BLOCKED or (came_from[moved] != BLOCKED and piece != T_PIECE):
                continue
            if came_from[moved] == BLOCKED:
                came_from[moved], queue[found] = pose, moved
                found += 1
            if _moved(columns, tables, piece, moved, DOWN)[0] == BLOCKED:
                placement = placement_of(tables, piece, moved, spin, swapped)
                mask[placement] = True
                if placement == goal:
                    return pose, moved
    return BLOCKED, BLOCKED


@kernel
def mark_placements(columns: Array, tables: Record, piece: int, swapped: bool, mask: Array) -> None:
    _explore(columns, tables, piece, swapped, mask, stack_words(POSES), BLOCKED)


@kernel
def _find_path(
    columns: Array, tables: Record, piece: int, action: int, mask: Array, came_from: Array
) -> tuple[int, int]:
    return _explore(columns, tables, piece, action >= _PER_PIECE, mask, came_from, action)


def path_to(columns: Array, tables: Record, piece: int, action: int) -> list[tuple[int, int, int]]:
    """The fewest moves to a legal placement, as the rotation, x and y of each pose from the spawn on."""
    came_from = np.empty(POSES, np.int32)
    pose, last = _find_path(columns, tables, piece, action, np.zeros(PLACEMENTS, np.bool_), came_from)
    poses = [last, pose]
    while came_from[poses[-1]] != poses[-1]:
        poses.append(int(came_from[poses[-1]]))
    return [pose_parts(each) for each in reversed(poses[pose == last :])]
