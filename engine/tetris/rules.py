"""Tetris's kernels, for both sets of rules.

A simple action is 10 × rotation + the piece's left column. A modern one is a placement (see `movement`).
Chance's actions are the next piece, or 7 + the column of the next hole in garbage.
"""

import numpy as np

from .. import rules
from ..bits import count_ones, lowest_one
from ..jit import Array, Record, implements, inline, kernel
from ..rng import random_below
from ..rules import CHANCE, OVER, RIVAL
from .board import CEILING, WIDTH, full_rows, landing_row, remove_rows, shape_of, stamp, used_rows
from .movement import BLOCKED, NO_SPIN, PLACEMENTS, placement_parts, spawn
from .pieces import PIECES, VISIBLE_ROWS
from .reach import mark_placements
from .scoring import garbage_for, is_difficult, points_for

NONE = -1
DROPS = 4 * WIDTH
CHANCES = PIECES + WIDTH
PREVIEWS = 5
FULL_BAG = (1 << PIECES) - 1
MOST_RISING = 8
"""Lines of garbage that come up under one piece."""
MOST_PENDING = 24
"""More garbage than this, waiting, ends the game: otherwise stalling would keep it out."""
LINES_PER_LEVEL = 10
TOP_LEVEL = 20
HELD_ROW, GARBAGE_ROW = PREVIEWS + 1, PREVIEWS + 2
"""In a modern observation, after a row for each piece of the queue."""

_PIECE_STREAM, _HOLE_STREAM = 0, 1
_PLAYER = 1 << 0

STATE = rules.state_layout(
    streams=2,
    players=1,
    columns=(np.uint32, (WIDTH,)),
    lines=np.int64,
    queue=(np.int8, (1 + PREVIEWS,)),  # the piece to place, then the previews; NONE where not yet drawn
    # The rest of the position matters only under the modern rules.
    held=np.int8,
    bag=np.int8,  # bit p is set while piece p is still in the bag
    paint=(np.uint32, (3, WIDTH)),  # three boards, each one bit of 1 + a cell's piece; 0 is garbage
    combo=np.int32,  # how many pieces in a row have cleared lines
    back_to_back=np.bool_,  # whether the last clear was a difficult one
    hole=np.int8,  # the column left open in the next garbage
    pending=np.int32,
    received=np.int32,
    sent=np.int32,
    # Options.
    modern=np.bool_,
    lose_first=np.bool_,
    levels_rise=np.bool_,
    height=np.int32,
    first_level=np.int32,
    goal=np.int64,  # the game is won at this many lines
)


@kernel
def level(state: Record) -> int:
    return min(int(state.first_level + state.levels_rise * state.lines // LINES_PER_LEVEL), TOP_LEVEL)


@inline
def _piece_in_play(state: Record) -> int:
    return int(np.int64(state.queue[0]))


@kernel
def placement(state: Record, tables: Record, action: int) -> tuple[int, int, int, int, int]:
    """A legal action's piece, rotation, left column, bottom row and spin."""
    if not state.modern:
        piece, rotation, column = _piece_in_play(state), action // WIDTH, action % WIDTH
        row = landing_row(state.columns, shape_of(tables, piece, rotation), column)
        return piece, rotation, column, row, NO_SPIN
    swapped, spin, rotation, row, column = placement_parts(action)
    return swap_piece(state) if swapped else _piece_in_play(state), rotation, column, row, spin


@kernel
def swap_piece(state: Record) -> int:
    """The piece that using hold brings into play."""
    return int(np.int64(state.queue[1] if state.held == NONE else state.held))


@inline
def _wants_piece(state: Record) -> bool:
    return bool(state.queue[PREVIEWS if state.modern else 0] == NONE)


@kernel
def pass_turn(state: Record, tables: Record) -> None:
    """Chance moves while anything is undrawn, and then the player, if the piece has room to appear."""
    if _wants_piece(state) or state.hole == NONE:
        state.turn = CHANCE
    elif state.modern and spawn(state.columns, tables, state.queue[0]) == BLOCKED:
        state.turn = OVER
    else:
        state.turn = _PLAYER


@inline
def _take_from_queue(state: Record) -> None:
    for place in range(PREVIEWS):
        state.queue[place] = state.queue[place + 1]
    state.queue[PREVIEWS] = NONE


@inline
def _drop(state: Record, tables: Record, action: int) -> bool:
    """Play a simple action, and say whether the game goes on."""
    shape, column = shape_of(tables, state.queue[0], action // WIDTH), action % WIDTH
    row = landing_row(state.columns, shape, column)
    stamp(state.columns, shape, column, row)
    state.queue[0] = NONE
    if state.lose_first and row + shape.height > state.height:
        return False
    rows = full_rows(state.columns)
    remove_rows(state.columns, rows)
    state.lines += count_ones(rows)
    state.scores[0] = state.lines
    return bool(used_rows(state.columns) >> state.height == 0)


@inline
def _raise_garbage(state: Record) -> None:
    rising = min(state.pending, MOST_RISING)
    for column in range(WIDTH):
        state.columns[column] = state.columns[column] << rising | (column != state.hole) * ((1 << rising) - 1)
        for plane in range(3):
            state.paint[plane, column] <<= rising
    state.pending -= rising
    state.hole = NONE


@inline
def _settle_accounts(state: Record, lines: int, spin: int) -> None:
    difficult = is_difficult(lines, spin)
    back_to_back, perfect = difficult and state.back_to_back, used_rows(state.columns) == 0
    state.scores[0] += level(state) * points_for(lines, spin, back_to_back, state.combo, perfect)
    attack = garbage_for(lines, spin, back_to_back, state.combo, perfect)
    cancelled = min(attack, state.pending)
    state.pending -= cancelled
    state.sent += attack - cancelled
    state.lines += lines
    state.combo = state.combo + 1 if lines else 0
    if lines:
        state.back_to_back = difficult


@kernel
def _lock(state: Record, tables: Record, action: int) -> bool:
    """Play a modern action, and say whether the game goes on."""
    piece, rotation, column, row, spin = placement(state, tables, action)
    if placement_parts(action)[0]:
        was_empty, state.held = state.held == NONE, state.queue[0]
        if was_empty:
            _take_from_queue(state)
    _take_from_queue(state)
    shape = shape_of(tables, piece, rotation)
    stamp(state.columns, shape, column, row)
    rows = full_rows(state.columns)
    remove_rows(state.columns, rows)
    for plane in range(3):
        if piece + 1 >> plane & 1:
            stamp(state.paint[plane], shape, column, row)
        remove_rows(state.paint[plane], rows)
    _settle_accounts(state, count_ones(rows), spin)
    if state.pending and not rows:
        _raise_garbage(state)
    locked_out = row >= VISIBLE_ROWS and not rows
    return not (locked_out or used_rows(state.columns) >> CEILING or state.lines >= state.goal)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    pass_turn(state, tables)


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == CHANCE:
        for action in range(CHANCES):
            mask[action] = state.turn == CHANCE and _chances(state) >> action & 1 != 0
    elif state.modern:
        for action in range(PLACEMENTS):
            mask[action] = False
        if state.turn == _PLAYER:
            mark_placements(state.columns, tables, _piece_in_play(state), False, mask)
            mark_placements(state.columns, tables, swap_piece(state), True, mask)
    else:
        piece = max(state.queue[0], 0)
        rotations = tables.rotations[piece] if state.turn == _PLAYER else 0
        for rotation in range(4):
            places = WIDTH + 1 - shape_of(tables, piece, rotation).width if rotation < rotations else 0
            for column in range(WIDTH):
                mask[WIDTH * rotation + column] = column < places


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    alive = True
    if player == RIVAL:
        if state.turn == OVER:
            return  # garbage may come at any time, even too late
        state.pending += action
        state.received += action
        alive = state.pending <= MOST_PENDING
    elif player != CHANCE:
        state.moves += 1
        alive = _lock(state, tables, action) if state.modern else _drop(state, tables, action)
    elif action >= PIECES:
        state.hole = action - PIECES
    else:
        place = 0
        while state.queue[place] != NONE:
            place += 1
        state.queue[place] = action
        if state.modern:
            state.bag = state.bag & ~(1 << action) or FULL_BAG
    if alive:
        pass_turn(state, tables)
    else:
        state.turn = OVER


@inline
def _chances(state: Record) -> int:
    """A bit for each of chance's actions, all equally likely. The simple rules' bag is always full."""
    return int(np.int64(state.bag)) if _wants_piece(state) else (1 << WIDTH) - 1 << PIECES


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    if not state.modern:
        return random_below(state.rng, _PIECE_STREAM, PIECES)
    chances = _chances(state)
    stream = _PIECE_STREAM if _wants_piece(state) else _HOLE_STREAM
    for _ in range(random_below(state.rng, stream, count_ones(chances))):
        chances &= chances - 1
    return lowest_one(chances)


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    for action in range(CHANCES):
        probabilities[action] = (_chances(state) >> action & 1) / count_ones(_chances(state))


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    """A one-hot row for each piece in view, a bar of any waiting garbage, then the board from the top."""
    for row in range(HELD_ROW + 1 if state.modern else 1):
        piece = state.held if row == HELD_ROW else state.queue[row]
        for column in range(WIDTH):
            observation[row, column] = column == piece
    if state.modern:
        for column in range(WIDTH):
            observation[GARBAGE_ROW, column] = column < state.pending
    for row in range(state.height):
        line = observation[len(observation) - 1 - row]
        for column in range(WIDTH):
            line[column] = state.columns[column] >> row & 1


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Only the future is hidden: what is left in the bag follows from the pieces seen."""
