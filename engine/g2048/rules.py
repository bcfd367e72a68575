"""2048's kernels."""

import numpy as np

from .. import rules
from ..bits import count_ones
from ..jit import Array, Record, implements, inline, kernel
from ..rng import random_below
from ..rules import CHANCE, OVER
from .board import cell_at, cell_on_line, empty_cells, largest_cells, nth_cell, slide, slide_line

SLIDER, PLACER = 0, 1
PLACEMENTS = 32  # action 2 × cell places a 2, and 2 × cell + 1 a 4
LARGEST_EXPONENT = 17  # 131072: the most that sixteen cells can build
ONE_FOUR_IN = 10

_TILE_STREAM = 0
_DRAWS = 7_207_200  # divides evenly among any number of cells, and each share again by ten
_SMALL_TILES_IN_A_CROWD = 4

STATE = rules.state_layout(
    streams=1,
    players=2,
    tiles=np.int64,  # a packed board of each exponent's low four bits
    overflow=np.int64,  # and of its fifth bit, which only 65536 and 131072 set
    slides=np.int64,  # bit `direction` is set if that slide is legal
    tile_turn=np.int64,  # option: `turn` after a slide, which is CHANCE or the placer's bit
    crowd=np.int64,  # option: how many large tiles a game starts with
)


@inline
def exponent_at(state: Record, cell: int) -> int:
    return cell_at(state.tiles, cell) | cell_at(state.overflow, cell) << 4


@inline
def _place(state: Record, cell: int, exponent: int) -> None:
    state.tiles |= (exponent & 0xF) << 4 * cell
    state.overflow |= (exponent >> 4) << 4 * cell


@kernel
def lay_out(state: Record, exponents: Array) -> None:
    for cell in range(16):
        _place(state, cell, exponents[cell])


@inline
def _free_cells(state: Record) -> int:
    return empty_cells(state.tiles | state.overflow)


@inline
def _has_huge_tile(state: Record) -> bool:
    """Whether any tile is 32768 or more."""
    return bool(largest_cells(state.tiles) | state.overflow)


@inline
def _line_at(state: Record, direction: int, line: int) -> int:
    exponents = 0
    for place in range(4):
        exponents |= exponent_at(state, cell_on_line(direction, line, place)) << 8 * place
    return exponents


@kernel
def _slide_huge(state: Record, direction: int) -> tuple[int, int, int]:
    tiles = overflow = points = 0
    for line in range(4):
        slid, line_points, _ = slide_line(_line_at(state, direction, line))
        points += line_points
        for place in range(4):
            shift = 4 * cell_on_line(direction, line, place)
            tiles |= (slid >> 8 * place & 0xF) << shift
            overflow |= (slid >> 8 * place + 4 & 0xF) << shift
    return tiles, overflow, points


@inline
def _slide(state: Record, tables: Record, direction: int) -> tuple[int, int, int]:
    if _has_huge_tile(state):
        return _slide_huge(state, direction)
    tiles, points = slide(state.tiles, tables, direction)
    return tiles, 0, points


@kernel
def hand_to_slider(state: Record, tables: Record) -> None:
    """Find the legal slides, and end the game if there is none."""
    slides = 0
    for direction in range(4):
        tiles, overflow, _ = _slide(state, tables, direction)
        slides |= ((tiles != state.tiles) | (overflow != state.overflow)) << direction
    state.slides = slides
    state.turn = 1 << SLIDER if slides else OVER


@kernel
def trace_slide(state: Record, direction: int, destinations: Array) -> None:
    """Write, for each cell that holds a tile, the cell where a slide leaves it."""
    for line in range(4):
        _, _, places = slide_line(_line_at(state, direction, line))
        for place in range(4):
            destination = cell_on_line(direction, line, places >> 8 * place & 0xFF)
            destinations[cell_on_line(direction, line, place)] = destination


@inline
def random_placement(free: int, streams: Array) -> int:
    """Where chance puts which tile. It takes one draw, so boards on one seed get the same 2s and 4s."""
    draw = random_below(streams, _TILE_STREAM, _DRAWS)
    cell = nth_cell(free, draw * count_ones(free) // _DRAWS)
    return 2 * cell + (draw % ONE_FOUR_IN == 0)


@inline
def placement_probability(free: int, placement: int) -> float:
    return (1 if placement & 1 else ONE_FOUR_IN - 1) / (ONE_FOUR_IN * count_ones(free))


@inline
def placed_tile(placement: int) -> int:
    """A packed board that holds just this placement's tile."""
    return 1 + (placement & 1) << 4 * (placement >> 1)


@implements(rules.set_up, STATE)
def _set_up(state: Record, tables: Record) -> None:
    # A crowded start is a late game: large tiles wind down from the top left corner, halving as they go.
    for link in range(state.crowd):
        row, along = divmod(link, 4)
        _place(state, 4 * row + (3 - along if row % 2 else along), 14 - link)
    for _ in range(_SMALL_TILES_IN_A_CROWD if state.crowd else 0):
        cell = random_placement(_free_cells(state), state.rng) >> 1
        _place(state, cell, 1 + random_below(state.rng, _TILE_STREAM, 4))
    for _ in range(0 if state.crowd else 2):
        state.tiles |= placed_tile(random_placement(_free_cells(state), state.rng))
    hand_to_slider(state, tables)


@implements(rules.mark_legal, STATE)
def _mark_legal(state: Record, tables: Record, player: int, mask: Array) -> None:
    if player == SLIDER:
        for direction in range(4):
            mask[direction] = state.slides >> direction & 1
    else:
        to_move = state.turn == (CHANCE if player == CHANCE else 1 << player)
        for placement in range(PLACEMENTS):
            mask[placement] = to_move and exponent_at(state, placement >> 1) == 0


@implements(rules.apply, STATE)
def _apply(state: Record, tables: Record, player: int, action: int) -> None:
    if player == SLIDER:
        state.tiles, state.overflow, points = _slide(state, tables, action)
        state.scores[SLIDER] += points
        state.scores[PLACER] -= points
        state.moves += 1
        state.slides = 0
        state.turn = state.tile_turn
    else:
        state.tiles |= placed_tile(action)
        hand_to_slider(state, tables)


@implements(rules.sample_chance, STATE)
def _sample_chance(state: Record, tables: Record) -> int:
    return random_placement(_free_cells(state), state.rng)


@implements(rules.list_outcomes, STATE)
def _list_outcomes(state: Record, tables: Record, probabilities: Array) -> None:
    for placement in range(PLACEMENTS):
        empty = exponent_at(state, placement >> 1) == 0
        probabilities[placement] = placement_probability(_free_cells(state), placement) if empty else 0.0


@implements(rules.observe, STATE)
def _observe(state: Record, tables: Record, player: int, observation: Array) -> None:
    tiles, overflow = state.tiles, state.overflow  # read once: a byte written could alias the state
    for cell in range(16):
        observation[cell // 4, cell % 4] = cell_at(tiles, cell) | cell_at(overflow, cell) << 4


@implements(rules.hide, STATE)
def _hide(state: Record, tables: Record, player: int) -> None:
    """Only the future is hidden in 2048."""
