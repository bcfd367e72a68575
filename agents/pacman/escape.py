"""Can the ghosts cut off every escape? Follows all the ways that they could go, and his safest way out."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import count_ones
from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman import ghosts
from ...engine.pacman.board import (
    ARCADE_GHOSTS,
    CAPSULE,
    DOT,
    GHOST,
    NONE,
    content,
    exits,
)
from ...engine.pacman.movement import junction, place, touches, ways_on
from ...engine.pacman.rules import advance_ghost
from .prospects import moves_left
from .style import MOST_PHANTOMS


class Escape(NamedTuple):
    """Arrays of two rows hold this move and the next, by turns."""

    phantoms: Array
    """Each is one way that a ghost could have gone,"""
    numbers: Array
    """whose it is,"""
    chances: Array
    """and how likely."""
    danger: Array
    """The chance that a ghost touches each cell, before its move and after."""
    risks: Array
    """The least that he runs in getting to each cell."""
    reached: Array


def new_escape(cells: int) -> Escape:
    phantoms = 2, MOST_PHANTOMS
    return Escape(
        np.zeros(phantoms, GHOST),
        np.zeros(phantoms, np.int64),
        np.zeros(phantoms),
        np.zeros((2, cells), np.float32),
        np.zeros((2, cells), np.float32),
        np.zeros(cells, np.int64),
    )


@inline
def _is_safe_haven(state: Record, cell: int) -> bool:
    return content(state, cell) == CAPSULE or (content(state, cell) == DOT and state.left == 1)


@inline
def _list_threats(
    escape: Escape, state: Record, tables: Record, distance: Array, cell: int, moves: int
) -> int:
    """Make a phantom of each ghost that could catch him within so many moves of stepping on this cell."""
    count = 0
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        # The search for a route knows exactly where such a ghost goes.
        is_foreseen = tables.behaviour == ARCADE_GHOSTS and tables.players == 1 and not ghost.scared
        if ghost.cell == NONE or is_foreseen:
            continue
        is_eaten = ghost.scared > 0 and touches(ghost, tables, cell)
        at = ghost.gate if ghost.away else ghost.cell
        if not is_eaten and ghost.scared + ghost.away <= moves and distance[cell, at] <= 2 * moves:
            escape.phantoms[0, count], escape.numbers[0, count], escape.chances[0, count] = ghost, number, 1
            if ghost.away:
                place(escape.phantoms[0, count], at)
            count += 1
        if ghost.scared and not tables.arcade and distance[cell, at] <= 1:
            # Once eaten, it starts from home at once.
            place(escape.phantoms[0, count], ghost.home)
            escape.phantoms[0, count].away = not is_eaten
            escape.numbers[0, count], escape.chances[0, count] = number, 1 if is_eaten else 0.5
            count += 1
    return count


@kernel
def _mark_danger(phantoms: Array, chances: Array, tables: Record, danger: Array) -> None:
    danger[:] = 0
    for index in range(len(phantoms)):
        phantom = phantoms[index]
        if not phantom.scared and not phantom.away:
            danger[phantom.cell] += chances[index] * touches(phantom, tables, phantom.cell)
            if phantom.progress:
                ahead = tables.neighbours[phantom.cell, phantom.heading]
                danger[ahead] += chances[index] * touches(phantom, tables, ahead)


@inline
def _are_alike(one: Record, other: Record) -> bool:
    return bool(one.cell == other.cell and one.heading == other.heading and one.progress == other.progress)


@inline
def _move_phantoms(escape: Escape, state: Record, tables: Record, style: Record, now: int, count: int) -> int:
    """Send each down every way open to it. Each way of a steered or pursuing ghost counts fully."""
    moved, chances, made = escape.phantoms[1 - now], escape.chances[1 - now], 0
    for index in range(count):
        phantom, number, chance = (
            escape.phantoms[now, index],
            escape.numbers[now, index],
            escape.chances[now, index],
        )
        at = junction(phantom, tables, ghosts.speed_of(state, tables, phantom, number))
        ways = 1 if phantom.away else ways_on(state, phantom, at)
        if not (ghosts.is_steered(tables, number) or (style.is_pursued and not phantom.scared)):
            chance /= count_ones(ways)
        for way in range(4):
            if not ways >> way & 1 or made == style.phantoms:
                continue
            moved[made], escape.numbers[1 - now, made], chances[made] = phantom, number, chance
            if phantom.away:
                moved[made].away -= 1
            else:
                advance_ghost(state, tables, moved[made], number, way)
            twin = made - 1
            while (
                twin >= 0
                and escape.numbers[1 - now, twin] == number
                and not _are_alike(moved[twin], moved[made])
            ):
                twin -= 1
            if twin >= 0 and escape.numbers[1 - now, twin] == number:
                chances[twin] = min(chances[twin] + chance, 1)
            else:
                made += 1
    return made


@kernel
def risk_at(
    escape: Escape, state: Record, tables: Record, distance: Array, style: Record, cell: int
) -> float:
    """The chance of meeting a ghost on his safest way on from this cell, counting later meetings for less."""
    moves = min(style.foresight, moves_left(state, tables) + 1)
    count = _list_threats(escape, state, tables, distance, cell, moves)
    if count == 0 or _is_safe_haven(state, cell):
        return 0.0
    danger, reached, known = escape.danger, escape.reached, 1
    risks, before = escape.risks[0], escape.risks[1]
    risks[:] = np.inf
    risks[cell], reached[0] = 0, cell
    least, weight = np.inf, 1.0
    _mark_danger(escape.phantoms[0, :count], escape.chances[0], tables, danger[0])
    for move in range(moves):
        now = move % 2
        count = _move_phantoms(escape, state, tables, style, now, count)
        _mark_danger(escape.phantoms[1 - now, :count], escape.chances[1 - now], tables, danger[1 - now])
        for here in reached[:known]:
            if _is_safe_haven(state, here):
                least = min(least, risks[here])
            risks[here] += weight * min(max(danger[0, here], danger[1, here]), 1)
            before[here] = risks[here]
        if least == 0:
            return 0.0
        for index in range(known):
            here = reached[index]
            for way in range(4):
                beside = widen(tables.neighbours[here, way])
                if exits(state, here) >> way & 1:
                    if risks[beside] == np.inf:
                        reached[known] = beside
                        known += 1
                    risks[beside] = min(risks[beside], before[here])
        weight *= style.fading
    for here in reached[:known]:
        least = min(least, risks[here])
    return min(least, 1.0)
