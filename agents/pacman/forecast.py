"""One round of the real rules, with a guess in place of each ghost's choice."""

import numpy as np

from ...engine import rules
from ...engine.bits import count_ones, lowest_one
from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.pacman import ghosts
from ...engine.pacman.board import HAUNTER, MOST_GHOSTS, NONE, PACMAN, is_in_maze
from ...engine.pacman.movement import junction, ways_on
from ...engine.rng import scramble
from ...engine.rules import CHANCE


@inline
def _guess_way(state: Record, tables: Record) -> int:
    """One of the ghost's likeliest ways.

    It hangs on the move number alone: fresh dice would change the plan at each step, and he would dither.
    """
    number = widen(state.mover)
    ways = ghosts.choices(state, tables, state.ghosts[number], number)[1]
    if ways & (ways - 1):
        dice = np.int64(scramble(state.moves * MOST_GHOSTS + number)) & 0xFFFF
        for _ in range(dice % count_ones(ways)):
            ways &= ways - 1  # drop the lowest
    return lowest_one(ways)


@kernel
def steering(state: Record, tables: Record) -> tuple[int, int]:
    """The cell where the steered ghost may turn in this round, or NONE, and a bit for each way open to it."""
    ghost = state.ghosts[0]
    if not is_in_maze(ghost):
        return NONE, 0
    at = junction(ghost, tables, ghosts.speed_of(state, tables, ghost, widen(0)))
    return at, ways_on(state, ghost, at)


@kernel
def _guess_wish(state: Record, tables: Record, distance: Array) -> int:
    """The shortest way to Pac-Man, or when scared the longest."""
    at, ways = steering(state, tables)
    sign, best, least = -1 if state.ghosts[0].scared else 1, 0, 1 << 30
    for way in range(4):
        if at != NONE and ways >> way & 1:
            gap = sign * distance[state.pacman, tables.neighbours[at, way]]
            if gap < least:
                best, least = way, gap
    return best


@kernel
def play_round(state: Record, tables: Record, distance: Array, action: int, wish: int) -> None:
    """`wish` is the steered ghost's action in a duel, or NONE to guess it."""
    player = widen(PACMAN)
    if tables.players == 2:
        state.chosen[HAUNTER] = _guess_wish(state, tables, distance) if wish == NONE else wish
        state.turn = 1 << PACMAN
    while True:
        rules.apply(state, tables, player, action)
        if state.turn != CHANCE:
            return
        player, action = CHANCE, _guess_way(state, tables)
