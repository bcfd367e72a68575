import re
from pathlib import Path

import pytest
from PIL import ImageColor

from qcade.engine.g2048.picture import BOARD, GAP, HOLLOW, TILE, TILE_COLOURS, draw_board
from qcade.engine.g2048.rules import LARGEST_EXPONENT

BROWSERS_PALETTE = Path(__file__).parents[2] / "static/js/games/2048/palette.js"


def test_a_tile_is_drawn_in_its_own_cell():
    picture = draw_board([0, 0, 0, 0, 0, 0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0])

    def colour(row, column):
        return tuple(picture[GAP + row * (TILE + GAP) + 10, GAP + column * (TILE + GAP) + TILE // 2])

    assert colour(1, 3) == ImageColor.getrgb(TILE_COLOURS[10][0])
    assert colour(3, 1) == ImageColor.getrgb(HOLLOW)


@pytest.mark.parametrize("exponent", range(1, LARGEST_EXPONENT + 1))
def test_the_digits_show_and_stay_clear_of_the_edges(exponent):
    band = draw_board([exponent] + [0] * 15)[GAP + 20 : GAP + TILE - 20, GAP : GAP + TILE]
    inked = (band != ImageColor.getrgb(TILE_COLOURS[exponent - 1][0])).any(axis=(0, 2)).nonzero()[0]
    assert 5 <= inked.min() < inked.max() < TILE - 5


def test_the_colours_are_the_browsers():
    source = BROWSERS_PALETTE.read_text().replace("WHITE]", '"#ffffff"]')
    assert tuple(re.findall(r'^  \["(#\w+)", "(#\w+)"\],$', source, re.MULTILINE)) == TILE_COLOURS
    assert f'board: "{BOARD}"' in source
    assert f'hollow: "{HOLLOW}"' in source
