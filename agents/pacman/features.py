"""Two ways to describe a move to the approximate Q-learner: the course's four features, and a hunter's."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import count_ones
from ...engine.game import Game, State
from ...engine.grid import RIGHT, UP
from ...engine.jit import Array, Record, implements, inline, kernel, widen
from ...engine.pacman.board import CAPSULE, CELL, DOT, NONE, PACMAN, STOP, content, is_in_maze
from ...engine.pacman.rules import fright_moves
from ..learn.linear_q_updates import describe_moves
from ..learn.trial_and_error import reward
from .atlas import FAR, Atlas, chart, new_atlas
from .bearings import earnings, ghost_cells, is_prey, nearest_capsule, nearest_food, try_move
from .territory import moves_to_live, own_cells, time_ghosts

_COURSE = ("bias", "ghosts next to the cell", "eats a safe dot", "distance to the nearest dot")
_BIAS, _GHOSTS_BESIDE, _SAFE_DOT, _DOT_DISTANCE = range(len(_COURSE))

_HUNTER = (
    "bias",
    "walks into a ghost",
    "a ghost can reach the cell",
    "cornered",
    "hemmed in",
    "closeness of a dot",
    "clears the maze",
    "on the hunt",
    "closeness of scared ghosts",
    "ghosts eaten",
    "closeness of a capsule that pays",
    "wastes a capsule",
)
_, _CAUGHT, _IN_REACH, _CORNERED, _HEMMED_IN, _FOOD, _CLEARS, _HUNTING, _PREY, _EATEN, _LURE, _WASTE = range(
    len(_HUNTER)
)

FEATURES = {"hunter": _HUNTER, "course": _COURSE}

_CORNERED_MOVES, _HEMMED_IN_MOVES = 5, 14  # he counts as such if he cannot be sure of living this long
_HALF_AS_CLOSE = 8  # cells


class Senses(NamedTuple):
    hunts: bool
    death: float
    waste: float
    atlas: Atlas
    trial: Array
    arrival: Array
    """Scratch space for `time_ghosts`."""


def new_senses(game: Game, features: str, death: float = 0.0, waste: float = 0.0) -> Senses:
    trial, arrival = np.zeros(1, game.blank.dtype), np.zeros(game.tables["size"], np.int16)
    return Senses(features == "hunter", death, waste, new_atlas(game), trial, arrival)


@kernel
def _destination(seen: Record, tables: Record, action: int) -> int:
    return widen(seen.pacman if action == STOP else tables.neighbours[seen.pacman, action])


@kernel
def _course(atlas: Atlas, state: Record, tables: Record, cell: int, row: Array) -> None:
    """Scared or not, a ghost is a ghost. One that is halfway counts as on the cell to the east or north."""
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if is_in_maze(ghost):
            is_over_half = 2 * ghost.progress + (ghost.heading in (UP, RIGHT)) > CELL
            at = tables.neighbours[ghost.cell, ghost.heading] if is_over_half else ghost.cell
            row[_GHOSTS_BESIDE] += atlas.distance[cell, at] <= 1
    row[_SAFE_DOT] = row[_GHOSTS_BESIDE] == 0 and content(state, cell) == DOT
    food = nearest_food(atlas, state, tables, cell)
    row[_DOT_DISTANCE] = 0 if food == NONE else atlas.distance[cell, food] / tables.size


@inline
def _closeness(atlas: Atlas, cell: int, goal: int) -> float:
    return 0.0 if goal == NONE else _HALF_AS_CLOSE / (_HALF_AS_CLOSE + atlas.distance[cell, goal])


@kernel
def _prey(atlas: Atlas, state: Record) -> float:
    """Each ghost counts by the share of its fright left when he gets there, squared so that he picks one."""
    prey = 0.0
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if is_prey(ghost):
            prey += max(0.0, 1 - atlas.distance[state.pacman, ghost.cell] / ghost.scared) ** 2
    return prey


@kernel
def _pays(atlas: Atlas, state: Record, tables: Record, capsule: int) -> bool:
    """He has no prey yet, and would catch a ghost even if it fled; or he knows of none to wait for."""
    nearest = FAR
    for number in range(state.ghost_count):
        if is_in_maze(state.ghosts[number]):
            nearest = min(nearest, atlas.distance[capsule, state.ghosts[number].cell])
    return _prey(atlas, state) == 0 and (nearest == FAR or 2 * nearest <= fright_moves(state, tables))


@inline
def _wastes(atlas: Atlas, seen: Record, tables: Record, cell: int) -> bool:
    return content(seen, cell) == CAPSULE and not _pays(atlas, seen, tables, cell)


@inline
def _perils(senses: Senses, after: Record, tables: Record, row: Array) -> None:
    time_ghosts(senses.atlas, after, tables, senses.arrival)
    row[_IN_REACH] = senses.arrival[after.pacman] <= 1
    moves = 1 if row[_IN_REACH] else moves_to_live(senses.atlas, after, senses.arrival)
    row[_CORNERED] = max(0.0, 1 - moves / _CORNERED_MOVES)
    row[_HEMMED_IN] = max(0.0, 1 - moves / _HEMMED_IN_MOVES)


@kernel
def _hunter(senses: Senses, seen: Record, tables: Record, after: Record, row: Array) -> None:
    row[_CAUGHT], row[_CLEARS] = after.deaths > seen.deaths, after.cleared > seen.cleared
    if row[_CAUGHT] or row[_CLEARS]:
        return
    atlas, cell = senses.atlas, widen(after.pacman)
    _perils(senses, after, tables, row)
    row[_EATEN] = count_ones(widen(after.touched))
    row[_WASTE] = _wastes(atlas, seen, tables, cell)
    row[_PREY] = _prey(atlas, seen if row[_WASTE] else after)
    # The dots will keep, and the ghosts will not.
    row[_HUNTING] = _prey(atlas, seen) > 0
    if not row[_HUNTING]:
        row[_FOOD] = _closeness(atlas, cell, nearest_food(atlas, seen, tables, cell))
        capsule = nearest_capsule(atlas, seen, tables)
        if capsule != NONE and _pays(atlas, seen, tables, capsule):
            row[_LURE] = _closeness(atlas, cell, capsule)


@implements(describe_moves, Senses)
def _describe(senses: Senses, seen: Record, tables: Record, player: int, legal: Array, rows: Array) -> None:
    """A steered ghost gets Pac-Man's features with their signs turned, and so wants the opposite."""
    chart(senses.atlas, seen, tables)
    for action in range(len(legal)):
        if not legal[action]:
            continue
        try_move(senses.trial, seen, tables, player, action)
        after, row = senses.trial[0], rows[action]
        row[_BIAS] = 1
        if senses.hunts:
            _hunter(senses, seen, tables, after, row)
        elif player == PACMAN:
            _course(senses.atlas, seen, tables, _destination(seen, tables, action), row)
        else:
            _course(senses.atlas, after, tables, widen(after.pacman), row)
        for feature in range(0 if player == PACMAN else len(row)):
            row[feature] = -row[feature]


@implements(reward, Senses)
def _reward(senses: Senses, before: Record, after: Record, tables: Record) -> float:
    wasted = senses.hunts and _wastes(senses.atlas, before, tables, widen(after.pacman))
    return earnings(before, after, senses.death) + wasted * senses.waste


def feature_cells(
    senses: Senses, seen: State, tables: Record, player: int, action: int
) -> dict[str, list[int]]:
    """By name, for the features of both sets."""
    atlas, after = senses.atlas, senses.trial[0]
    try_move(senses.trial, seen, tables, player, action)
    time_ghosts(atlas, after, tables, senses.arrival)
    cell = _destination(seen, tables, action) if player == PACMAN else int(after["pacman"])
    food, room = [nearest_food(atlas, seen, tables, cell)], own_cells(atlas, after, senses.arrival) or [cell]
    ghosts = [*ghost_cells(seen, scared=False), *ghost_cells(seen, scared=True)]
    cells = {
        _COURSE[_GHOSTS_BESIDE]: [ghost for ghost in ghosts if atlas.distance[cell, ghost] <= 2],
        _COURSE[_DOT_DISTANCE]: food,
        _HUNTER[_CORNERED]: room,
        _HUNTER[_HEMMED_IN]: room,
        _HUNTER[_FOOD]: food,
        _HUNTER[_HUNTING]: list(ghost_cells(seen, scared=True)),
        _HUNTER[_PREY]: list(ghost_cells(after, scared=True)),
        _HUNTER[_LURE]: [nearest_capsule(atlas, seen, tables)],
    }
    return {name: [cell] for name in (*_COURSE[1:], *_HUNTER[1:])} | cells
