"""Match-3's kernels. A swap clears its first wave; then chance drops new tiles, one at a time."""

from .. import rules
from ..bits import bit_length, lowest_one
from ..jit import Array, Record, implements, inline, kernel, widen
from ..rng import random_below
from ..rules import CHANCE, OVER
from .board import (
    FULL,
    MARGIN,
    MOST_COLOURS,
    SIDE,
    STATE,
    SWAPS,
    special_at,
    swapped_cells,
    tile_at,
)
from .dealing import DEAL_STREAM, SHUFFLES, deal_first, exchange, shuffle
from .runs import doom_runs, find_swaps, is_valid, mark_valid
from .specials import NO_SWAP, add_specials, combine, is_combination
from .waves import clear_wave

REFILL_STREAM = 0
CHANCES = MOST_COLOURS + SHUFFLES
"""Chance's actions: a colour for the next hole, or else one of the ways to shuffle."""
MOST_WAVES = 250
"""A cascade is cut short here, and the board shuffled. No level comes near it: it only bounds a move."""
SPECIAL_CODES = 8
"""A cell shows as its colour from 1, plus 8 for a row clearer, 16 for a column clearer or 24 for a bomb."""
HIGHEST_CODE = 4 * SPECIAL_CODES


@inline
def has_goal(state: Record) -> bool:
    return bool(state.goal_score | state.goal_colours)


@inline
def shortfall(state: Record) -> int:
    """Points and tiles that the goal still asks for."""
    missing: int = max(state.goal_score - state.removed[0], 0)
    for colour in range(MOST_COLOURS if state.goal_colours else 0):
        missing += max(state.goal_tiles[colour] - state.collected[colour], 0)
    return missing


@kernel
def hand_over(state: Record) -> None:
    """With the board full and still: end the game, or pass the turn, or wait for a shuffle."""
    can_move = find_swaps(state)
    if state.moves >= state.move_limit * state.players_count or (has_goal(state) and not shortfall(state)):
        state.turn = OVER
    else:
        state.turn = 1 << (state.moves & (state.players_count - 1)) if can_move else CHANCE


@kernel
def doom_wave(state: Record, action: int) -> bool:
    """Mark the next wave: runs, the specials that they make, and whatever blasts reach."""
    found = doom_runs(state)
    if found and state.has_specials:
        add_specials(state, action)
    return found


@kernel
def _swap(state: Record, action: int) -> bool:
    state.moves += 1
    state.waves = state.shuffled = 0
    if not is_valid(state, action):
        hand_over(state)
        return False
    state.turn = CHANCE
    for column in range(SIDE):
        state.sideways[column] = state.downward[column] = 0
    column, row, other_column, other_row = swapped_cells(action)
    exchange(state, column, row, other_column, other_row)
    if state.has_specials and is_combination(state, action):
        combine(state, action)
        return True
    return doom_wave(state, action)


@kernel
def _after_refill(state: Record) -> bool:
    if state.waves >= MOST_WAVES and doom_runs(state):
        for column in range(SIDE):
            state.doomed[column] = 0
        return False  # it stays chance's turn, and with no holes that is a shuffle
    has_wave = doom_wave(state, widen(NO_SWAP))
    if not has_wave:
        hand_over(state)
    return has_wave


@inline
def drop_tile(state: Record, colour: int) -> None:
    """Into the top hole of the leftmost column that has one."""
    column = lowest_one(state.holed_columns)
    holes = state.holes[column]
    first_bit = holes & -holes
    state.tiles[MARGIN + column] |= first_bit << colour
    state.holes[column] = holes = holes ^ first_bit * FULL
    state.holed_columns ^= (holes == 0) << column


@inline
def lead_up(state: Record, player: int, action: int) -> bool:
    """An action up to the moment before its wave clears, which is when an onlooker can read `doomed`.

    Says whether there is such a wave. If so, `clear_wave` completes the action.
    """
    if player != CHANCE:
        return _swap(state, action)
    if action < MOST_COLOURS:
        drop_tile(state, action)
        return not state.holed_columns and _after_refill(state)
    shuffle(state, action - MOST_COLOURS)
    hand_over(state)
    return False


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if lead_up(state, player, action):
        clear_wave(state)


@inline
def next_chance(state: Record) -> int:
    if state.holed_columns:
        return random_below(state.rng, REFILL_STREAM, state.colours)
    return MOST_COLOURS + random_below(state.rng, DEAL_STREAM, SHUFFLES)


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    return next_chance(state)


@inline
def _is_outcome(state: Record, action: int) -> bool:
    return bool(action < state.colours if state.holed_columns else action >= MOST_COLOURS)


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    for action in range(CHANCES):
        ways = state.colours if state.holed_columns else SHUFFLES
        probabilities[action] = _is_outcome(state, action) / ways


@kernel
def note_goal(state: Record) -> None:
    for colour in range(MOST_COLOURS):
        state.goal_colours |= (state.goal_tiles[colour] > 0) << colour


@kernel
def _lay_out_level(state: Record, tables: Record) -> None:
    level = random_below(state.rng, DEAL_STREAM, tables.count)
    for column in range(SIDE):
        state.movable[column] = tables.movable[level, column]
    for colour in range(MOST_COLOURS):
        state.goal_tiles[colour] = tables.goal_tiles[level, colour]
    state.colours, state.has_specials = tables.colours[level], tables.has_specials[level]
    state.move_limit, state.goal_score = tables.move_limit[level], tables.goal_score[level]
    note_goal(state)
    deal_first(state, tables.presets[level])
    hand_over(state)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    _lay_out_level(state, tables)


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == CHANCE:
        for action in range(CHANCES):
            mask[action] = state.turn == CHANCE and _is_outcome(state, action)
    elif state.turn == 1 << player and not state.any_swap:
        mark_valid(state, mask)
    else:
        for action in range(SWAPS):
            mask[action] = state.turn == 1 << player


@kernel
def write_codes(state: Record, codes: Array) -> None:
    for row in range(SIDE):
        for column in range(SIDE):
            codes[row, column] = bit_length(tile_at(state, column, row))
    for column in range(SIDE if state.has_specials else 0):
        for row in range(SIDE if state.specials[column] else 0):
            codes[row, column] += SPECIAL_CODES * bit_length(special_at(state, column, row))


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    write_codes(state, observation)


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Only the future is hidden in Match-3."""
