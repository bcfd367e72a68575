"""What a board still has to offer: prey within reach, capsules kept for later, and dots."""

from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman import arcade, classroom
from ...engine.pacman.board import CAPSULE, DOT, NONE, content, exits, is_in_maze
from ...engine.pacman.rules import fright_moves
from .atlas import FAR

_BEST_CHANCE = 0.95  # below 1, so that prey eaten is worth more than prey within reach
_MOST_HOPED_FOR = 0.85  # the share of the ghosts that a capsule may be kept for


@inline
def ghost_points(tables: Record, eaten_before: int) -> int:
    return arcade.FIRST_GHOST_POINTS << eaten_before if tables.arcade else classroom.GHOST_POINTS


@inline
def moves_left(state: Record, tables: Record) -> int:
    return int((tables.limit_ms - state.due) // tables.tick_ms) if tables.limit_ms else FAR


@kernel
def prey_in_reach(state: Record, tables: Record, distance: Array, style: Record) -> float:
    """The points to expect from the fruit, and from chasing the scared ghosts, the nearest first."""
    points, at, spent, eaten, chased = 0.0, widen(state.pacman), 0.0, widen(state.streak), 0
    if state.fruit_left > distance[at, state.start]:
        points = (
            max(arcade.fruit_points(state, tables) - style.move * distance[at, state.start], 0) * _BEST_CHANCE
        )
    while True:
        prey, gap = NONE, FAR
        for number in range(state.ghost_count):
            ghost = state.ghosts[number]
            if (
                ghost.scared
                and is_in_maze(ghost)
                and not chased >> number & 1
                and distance[at, ghost.cell] < gap
            ):
                prey, gap = number, distance[at, ghost.cell]
        if prey == NONE:
            return points
        spent += gap
        # The longer the chase, the more time he needs in hand to be sure of it.
        in_hand = min(state.ghosts[prey].scared, moves_left(state, tables)) - spent
        chance = min(max(in_hand / (2 + spent / 2), 0), 1) * _BEST_CHANCE
        points += chance * max(ghost_points(tables, eaten) - style.move * gap / 2, 0)
        at, eaten, chased = widen(state.ghosts[prey].cell), eaten + 1, chased | 1 << prey


@kernel
def capsule_worth(state: Record, tables: Record, style: Record) -> float:
    """He keeps a capsule until he expects more than this from it."""
    hoped_for = min(style.greed, _MOST_HOPED_FOR * state.ghost_count)
    hoped_for *= min(fright_moves(state, tables) / classroom.SCARED_MOVES, 1)
    points = 0.0
    for eaten in range(state.ghost_count):
        points += min(max(hoped_for - eaten, 0), 1) * ghost_points(tables, eaten)
    return points * min(moves_left(state, tables) / (3 * classroom.SCARED_MOVES), 1)


@inline
def dots_beside(state: Record, tables: Record, cell: int) -> int:
    count = 0
    for way in range(4):
        count += exits(state, cell) >> way & 1 and content(state, tables.neighbours[cell, way]) == DOT
    return count


@kernel
def list_goals(state: Record, tables: Record, keeps_capsules: bool, goals: Array) -> int:
    """Write the cells that he makes for, and return how many: dots, then capsules before the last dot."""
    dots = capsules = 0
    for cell in range(tables.size):
        goals[dots] = cell
        dots += content(state, cell) == DOT
    if dots == 0 or (dots == 1 and keeps_capsules and not tables.arcade):
        for cell in range(tables.size):
            if content(state, cell) == CAPSULE:
                goals[capsules] = cell
                capsules += 1
    return capsules or dots


@kernel
def nearest_goal(state: Record, moves_to: Array, goals: Array) -> int:
    """Of those not yet eaten, or NONE."""
    nearest, least = NONE, FAR
    for cell in goals:
        if moves_to[cell] < least and content(state, cell):
            nearest, least = cell, moves_to[cell]
    return nearest
