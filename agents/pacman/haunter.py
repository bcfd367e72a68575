"""Steering a ghost in the duel: close in, shrink Pac-Man's room, and spoil his best route."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import count_ones, lowest_one
from ...engine.grid import opposite
from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman.board import CELL, NONE, STOP, exits, is_in_maze
from ...engine.pacman.ghosts import steered_way
from ...engine.pacman.movement import junction, ways_on
from .beam import find_route
from .forecast import steering
from .planner import Planner, survey

FEATURES = (
    "moves to Pac-Man",
    "moves from him while scared",
    "cells that he reaches first",
    "his best route",
    "not open here",
)
_GAP, _LEAD, _ROOM, _ROUTE, _CLOSED = range(len(FEATURES))
NOBODY, HIS, THEIRS = range(3)


class Haunter(NamedTuple):
    weights: Array
    features: Array
    """For each wish."""
    owners: Array
    """Who is first to each cell."""
    queue: Array


def new_haunter(cells: int, chase: float, squeeze: float, spoil: float) -> Haunter:
    weights, features = np.array([-chase, chase, -squeeze, -spoil, -1.0]), np.zeros((4, len(FEATURES)))
    return Haunter(weights, features, np.zeros(cells, np.int8), np.zeros(cells, np.int64))


@kernel
def share_out(haunter: Haunter, state: Record, tables: Record, steered: int) -> int:
    """Mark who is first to each cell, and count Pac-Man's. `steered` is the first ghost's way, or NONE."""
    owners, queue = haunter.owners, haunter.queue
    owners[:] = NOBODY
    owners[state.pacman], queue[0], found = HIS, state.pacman, 1
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if ghost.scared or not is_in_maze(ghost):
            continue
        # It cannot turn back, so it spreads only from the cells ahead of it.
        at = junction(ghost, tables, CELL)
        ways = 1 << steered if number == 0 and steered != NONE else ways_on(state, ghost, at)
        owners[at] = owners[at] or THEIRS
        for way in range(4):
            ahead = tables.neighbours[at, way]
            if (ways & exits(state, at)) >> way & 1 and owners[ahead] == NOBODY:
                owners[ahead], queue[found] = THEIRS, ahead
                found += 1
    done = room = 0
    while done < found:
        cell = queue[done]
        done += 1
        room += owners[cell] == HIS
        for way in range(4):
            beside = tables.neighbours[cell, way]
            if exits(state, cell) >> way & 1 and owners[beside] == NOBODY:
                owners[beside], queue[found] = owners[cell], beside
                found += 1
    return room


@kernel
def _gap(state: Record, tables: Record, distance: Array, at: int, way: int) -> int:
    """Moves to Pac-Man for a ghost that leaves `at` this way, and must keep on to the next junction."""
    moves = 0
    while moves < tables.size:
        at, moves = widen(tables.neighbours[at, way]), moves + 1
        onward = exits(state, at) & ~(1 << (opposite(way))) or exits(state, at)
        if at == state.pacman or onward & (onward - 1):
            break
        way = lowest_one(onward)
    return int(moves + distance[at, state.pacman])


@inline
def _rate_way(haunter: Haunter, planner: Planner, state: Record, tables: Record, at: int, way: int) -> None:
    features, distance = haunter.features[way], planner.atlas.distance
    if state.ghosts[0].scared > 2 * distance[at, state.pacman] // 3:  # still scared when they would meet
        features[_LEAD] = distance[tables.neighbours[at, way], state.pacman]
    else:
        features[_GAP] = _gap(state, tables, distance, at, way)
    if haunter.weights[_ROOM]:
        features[_ROOM] = share_out(haunter, state, tables, way)
    if haunter.weights[_ROUTE]:
        his_moves, found = exits(state, state.pacman) | 1 << STOP, planner.routes[way:]
        find_route(planner.beam, state, tables, distance, planner.style[0], his_moves, way, found)
        features[_ROUTE] = found[0].value


@kernel
def haunt(haunter: Haunter, planner: Planner, state: Record, tables: Record, values: Array) -> None:
    """Write a value for each wish. One that is not open is worth a little less than the way it comes to."""
    at, ways = steering(state, tables)
    haunter.features[:] = 0
    if count_ones(ways) > 1:
        survey(planner, state, tables)
        for way in range(4):
            if ways >> way & 1:
                _rate_way(haunter, planner, state, tables, at, way)
    for wish in range(4):
        way = steered_way(state, tables, wish) if ways else wish
        values[wish] = 0
        for index in range(len(FEATURES)):
            haunter.features[wish, index] = way != wish if index == _CLOSED else haunter.features[way, index]
            values[wish] += haunter.weights[index] * haunter.features[wish, index]
