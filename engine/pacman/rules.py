"""Pac-Man's rounds: he moves, then chance moves each ghost in turn. In a duel a player steers the first."""

import numpy as np

from .. import rules
from ..bits import count_ones
from ..grid import LEFT
from ..jit import Array, Record, implements, inline, kernel, widen
from ..rng import random_below
from ..rules import CHANCE, OVER
from . import arcade, classroom, ghosts, sight
from .board import (
    CAPSULE,
    CLEARED,
    CONTENT,
    DOOR,
    HAUNTER,
    NONE,
    ORIGINAL_SHIFT,
    PACMAN,
    STATE,
    STOP,
    UNHARMED,
    exits,
    is_in_maze,
)
from .generator import generate_maze
from .movement import glide, place, touches, walk

REST_MS = 3000
"""After a death or a level."""

# The bits of an observation, above the two of a cell's content. A ghost's heading is in the top two.
SEES_PACMAN, SEES_GHOST, SEES_SCARED_GHOST, SEES_FRUIT, SEEN_HEADING_SHIFT = 4, 8, 16, 32, 6

_LISTED_WAYS = np.argsort(~np.arange(16)[:, None] >> np.arange(4) & 1, kind="stable").astype(np.int8)
"""The directions whose bits are set come first in a row: 0b1010 → 1, 3, …"""


@kernel
def fright_moves(state: Record, tables: Record) -> int:
    """How long a capsule eaten now would scare the ghosts, under either set of rules."""
    return arcade.fright_moves(state, tables) if tables.arcade else classroom.SCARED_MOVES


@kernel
def line_up(state: Record, tables: Record) -> None:
    """Put everyone at their start."""
    state.pacman, state.heading = state.start, LEFT
    state.age = state.phase_clock = state.fruit_left = state.streak = state.mover = 0
    state.chosen[PACMAN] = state.chosen[HAUNTER] = NONE
    waiting = 0
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        place(ghost, ghost.home)
        ghost.away = 0
        if ghost.gate != ghost.home:
            ghost.away = arcade.EMERGING_MOVES + waiting * arcade.RELEASE_MOVES
            waiting += 1
        if tables.sight:
            sight.note_ghost(state, number)
    state.turn = (1 << tables.players) - 1


@inline
def _refill(state: Record, tables: Record) -> None:
    for cell in range(tables.size):
        if state.cells[cell] & DOOR != DOOR:
            state.cells[cell] |= state.cells[cell] >> ORIGINAL_SHIFT & CONTENT
    state.left = state.in_all


@kernel
def _after_death_or_level(state: Record, tables: Record) -> None:
    if state.fate == CLEARED:
        state.cleared += 1
        is_over = state.cleared >= tables.levels
    else:
        state.deaths += 1
        state.lives -= tables.lives > 0
        is_over = tables.lives > 0 and state.lives == 0
    if is_over:
        state.turn = OVER
        return
    if state.fate == CLEARED:
        _refill(state, tables)
    line_up(state, tables)
    state.due += REST_MS


@inline
def _meet(state: Record, tables: Record, number: int) -> None:
    if tables.arcade:
        arcade.meet(state, tables, number)
    else:
        classroom.meet(state, number)
    if tables.sight:
        sight.note_ghost(state, number)


@inline
def _move_pacman(state: Record, tables: Record, action: int) -> None:
    state.moves += 1
    state.age += 1
    state.due += tables.tick_ms
    state.fate, state.touched, state.caught_by = UNHARMED, 0, 0
    food = walk(state, tables, action)
    if tables.arcade:
        arcade.eat(state, tables, food)
    else:
        classroom.eat(state, food)
    if tables.sight:
        sight.note_move(state, food == CAPSULE)
    for number in range(state.ghost_count):
        if is_in_maze(state.ghosts[number]) and touches(state.ghosts[number], tables, state.pacman):
            _meet(state, tables, number)


@inline
def advance_ghost(state: Record, tables: Record, ghost: Record, number: int, direction: int) -> None:
    """One move of a ghost, real or imagined, short of meeting Pac-Man."""
    glide(ghost, tables, direction, ghosts.speed_of(state, tables, ghost, number))
    if ghost.scared:
        ghost.scared -= 1
        if ghost.scared == 0 and not tables.arcade:
            classroom.recover(ghost, tables)


@inline
def _move_ghost(state: Record, tables: Record, number: int, direction: int) -> None:
    advance_ghost(state, tables, state.ghosts[number], number, direction)
    if touches(state.ghosts[number], tables, state.pacman):
        _meet(state, tables, number)


@kernel
def _look_around(state: Record, tables: Record) -> None:
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if ghost.cell == NONE:
            ghost.scared -= ghost.scared > 0  # it made no move to count this by
        elif state.sightings[number].away or sight.is_known(state, tables, number):
            sight.note_ghost(state, number)


@inline
def _end_round(state: Record, tables: Record) -> None:
    state.turn, state.mover = (1 << tables.players) - 1, 0
    if not tables.arcade:
        state.phase_clock += 1
    elif state.fate == UNHARMED:
        arcade.pass_time(state, tables)
    if tables.sight:
        _look_around(state, tables)
    if state.fate != UNHARMED:
        _after_death_or_level(state, tables)
    if tables.limit_ms and state.due >= tables.limit_ms:
        state.turn = OVER


@inline
def _go_on(state: Record, tables: Record, number: int) -> None:
    """Hand over to the first ghost from this one on that has a move to make, or end the round."""
    while number < state.ghost_count and not is_in_maze(state.ghosts[number]):
        number += 1
    if number < state.ghost_count and state.fate == UNHARMED:
        state.turn, state.mover = CHANCE, number
    else:
        _end_round(state, tables)
    state.scores[HAUNTER] = -state.scores[PACMAN]


@kernel
def _choose_together(state: Record, tables: Record, player: int, action: int) -> None:
    state.chosen[player] = action
    state.turn &= ~(1 << player)
    if state.turn == 0:
        move, wish = widen(state.chosen[PACMAN]), widen(state.chosen[HAUNTER])
        state.chosen[PACMAN] = state.chosen[HAUNTER] = NONE
        _move_pacman(state, tables, move)
        if state.fate == UNHARMED and is_in_maze(state.ghosts[0]):
            _move_ghost(state, tables, 0, ghosts.steered_way(state, tables, wish))
        _go_on(state, tables, 1)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    if tables.generated:
        generate_maze(state, tables)
    state.lives = tables.lives
    line_up(state, tables)


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    ways = 0
    if state.turn == CHANCE:
        if player == CHANCE:
            ways = ghosts.choices(state, tables, state.ghosts[state.mover], widen(state.mover))[0]
    elif player != CHANCE and state.turn >> player & 1:
        # A steered ghost's action is a wish, which need not be open: see `steered_way`.
        ways = exits(state, state.pacman) | 1 << STOP if player == PACMAN else 0b1111
    for action in range(STOP + 1 if player == PACMAN else STOP):
        mask[action] = ways >> action & 1


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if player == CHANCE:
        _move_ghost(state, tables, widen(state.mover), action)
        _go_on(state, tables, state.mover + 1)
    elif tables.players == 1:
        _move_pacman(state, tables, action)
        _go_on(state, tables, 0)
    else:
        _choose_together(state, tables, player, action)


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    ways, preferred, tenths = ghosts.choices(state, tables, state.ghosts[state.mover], widen(state.mover))
    if tenths and random_below(state.rng, 0, 10) < tenths:
        ways = preferred
    # Drawing even where there is one way is quicker than asking, since the processor cannot guess the answer.
    return widen(_LISTED_WAYS[ways, random_below(state.rng, 0, count_ones(ways))])


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    ways, preferred, tenths = ghosts.choices(state, tables, state.ghosts[state.mover], widen(state.mover))
    for direction in range(STOP):
        probabilities[direction] = ghosts.probability(ways, preferred, tenths, direction)


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    seen = observation.flat
    for cell in range(tables.size):
        seen[cell] = state.cells[cell] & np.uint8(CONTENT)
    seen[state.pacman] |= SEES_PACMAN
    if state.fruit_left:
        seen[state.start] |= SEES_FRUIT
    for number in range(state.ghost_count):
        ghost = state.ghosts[number]
        if is_in_maze(ghost) and (not tables.sight or sight.is_known(state, tables, number)):
            kind = SEES_SCARED_GHOST if ghost.scared else SEES_GHOST
            without_heading = seen[ghost.cell] & (1 << SEEN_HEADING_SHIFT) - 1
            seen[ghost.cell] = without_heading | kind | (ghost.heading & 3) << SEEN_HEADING_SHIFT


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """A ghost out of sight is taken off the board. In a duel, neither knows what the other has chosen."""
    if state.chosen[1 - player] != NONE:
        state.chosen[1 - player] = NONE
        state.turn |= 1 << (1 - player)
    for number in range(state.ghost_count if tables.sight else 0):
        if not sight.is_known(state, tables, number):
            ghost = state.ghosts[number]
            ghost.cell, ghost.heading, ghost.progress = NONE, STOP, 0
