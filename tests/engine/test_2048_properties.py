"""The packed rules against a slide written plainly, which shares no code with them."""

from itertools import groupby, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from qcade.engine.g2048.board import flipped, mirrored, row_tables, transposed

from .boards import DOWN, GAME, LEFT, RIGHT, UP

QUARTER_TURNS_TO_LEFT = {LEFT: 0, UP: 1, RIGHT: 2, DOWN: 3}
quick = settings(max_examples=300, derandomize=True, database=None, deadline=None)


def plain_slide_left(row):
    slid, points = [], 0
    for tile, run in groupby(tile for tile in row if tile):
        pairs, odd = divmod(len(list(run)), 2)
        slid += [2 * tile] * pairs + [tile] * odd
        points += 2 * tile * pairs
    return slid + [0] * (4 - len(slid)), points


def plain_slide(grid, direction):
    turns = QUARTER_TURNS_TO_LEFT[direction]
    rows, points = zip(*map(plain_slide_left, np.rot90(grid, turns).tolist()), strict=True)
    return np.rot90(rows, -turns), sum(points)


@st.composite
def grids(draw):
    """Boards of a few kinds of tile, so that merges and full boards are common, and some huge ones."""
    kinds = draw(st.lists(st.sampled_from([0] + [2**e for e in range(1, 13)]), min_size=1, max_size=6))
    cells = draw(st.lists(st.sampled_from(kinds), min_size=16, max_size=16))
    huge = draw(st.sampled_from([[2], [16384] * 3, [32768] * 3, [65536, 65536, 32768], [131072, 65536]]))
    for cell, tile in zip(draw(st.permutations(range(16))), huge, strict=False):
        cells[cell] = tile
    return np.reshape(cells, (4, 4))


def state_of(grid):
    return GAME.from_text("\n".join(" ".join(map(str, row)) for row in grid))


def grid_of(state):
    exponents = GAME.observe(state, 0).astype(int)
    return np.where(exponents, 2**exponents, 0)


def packed(exponents):
    return int.from_bytes(
        bytes(low | high << 4 for low, high in exponents.reshape(8, 2)), "little", signed=True
    )


@quick
@given(grids())
def test_slides_points_and_legality_match_the_plain_rules(grid):
    state = state_of(grid)
    slides = {direction: plain_slide(grid, direction) for direction in range(4)}
    legal = [direction for direction, (slid, _) in slides.items() if (slid != grid).any()]
    assert GAME.legal_actions(state, 0) == legal
    assert GAME.is_over(state) == (not legal)
    for direction in legal:
        after = GAME.after(state, 0, direction)
        assert (grid_of(after).tolist(), after["scores"][0]) == (
            slides[direction][0].tolist(),
            slides[direction][1],
        )


@quick
@given(grids())
def test_animating_the_events_gives_the_next_board(grid):
    before = state_of(grid)
    for direction in GAME.legal_actions(before, 0):
        after = before.copy()
        GAME.step(after, 0, direction)
        events = GAME.events(before, 0, direction, after)
        animated = np.zeros(16, int)
        for source, destination in events["slides"]:
            animated[destination] += grid.flat[source]
        assert animated[events["merges"]].sum() == events["points"]
        difference = grid_of(after).ravel() - animated
        assert difference.nonzero()[0].tolist() == [events["spawn"]]
        assert difference.sum() in (2, 4)


@quick
@given(st.lists(st.integers(0, 15), min_size=16, max_size=16))
def test_the_bit_tricks_turn_the_board_as_numpy_does(cells):
    exponents = np.reshape(cells, (4, 4))
    board = packed(exponents)
    assert transposed(board) == packed(exponents.T)
    assert mirrored(board) == packed(np.fliplr(exponents))
    assert flipped(board) == packed(np.flipud(exponents))


def test_the_tables_hold_every_row_without_a_32768():
    left, right, points = (row_tables()[name].tolist() for name in ("left", "right", "points"))

    def number(tiles):
        return sum(max(tile.bit_length() - 1, 0) << 4 * place for place, tile in enumerate(tiles))

    for tiles in product([0] + [2**exponent for exponent in range(1, 15)], repeat=4):
        slid, gained = plain_slide_left(tiles)
        row, reverse = number(tiles), number(tiles[::-1])
        assert (left[row], points[row]) == (number(slid), gained)
        assert (right[reverse], points[reverse]) == (number(slid[::-1]), gained)
