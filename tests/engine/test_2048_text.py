"""The 2048 position format, as people and their programs write it."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qcade.engine.errors import InputError
from qcade.engine.g2048.text import Position, read_position, write_position

BOARD = [0, 0, 0, 0, 10, 2, 0, 0, 0, 3, 4, 0, 1, 0, 0, 11]
PLAIN = ". . . .\n1024 4 . .\n. 8 16 .\n2 . . 2048\n"
SHEET = ",,,\n1024,4,,\n,8,16,\n2,,,2048\n"
ZEROS = "0,0,0,0\n1024,4,0,0\n0,8,16,0\n2,0,0,2048\n"
BARS = [f"| {row.replace(',', ' | ')} |" for row in SHEET.splitlines()]

SPELLINGS = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "blank lines and trailing spaces": "\n \n" + PLAIN.replace("\n", "  \n\n"),
    "indented by tabs": "".join(f"\t\t\t{row}\n" for row in PLAIN.splitlines()),
    "aligned by tabs": PLAIN.replace(" ", "\t\t"),
    "dashes": PLAIN.replace(".", "-"),
    "underscores": PLAIN.replace(".", "_"),
    "comment and fence": f"# my board\n```text\n{PLAIN}```",
    "one line": PLAIN.strip().replace("\n", " / "),
    "thousands": PLAIN.replace("1024", "1,024").replace("2048", "2,048"),
    "csv": ZEROS,
    "csv with an empty first row": SHEET,
    "csv with a spare column": SHEET.replace("\n", ",\n"),
    "csv with gaps around it": f",,,\n{ZEROS},,,\n",
    "csv with quoted thousands": SHEET.replace("1024", '"1,024"'),
    "semicolons": "sep=;\n" + SHEET.replace(",", ";"),
    "pasted cells": SHEET.replace(",", "\t"),
    "floats": ZEROS.replace(",", ".0,").replace("2048", "2.048e+03"),
    "json": "[[0, 0, 0, 0], [1024, 4, 0, 0], [0, 8, 16, 0], [2, 0, 0, 2048]]",
    "flat list": "[" + ZEROS.strip().replace("\n", ",") + "]",
    "numpy": "[[ 0  0  0  0]\n [1024  4  0  0]\n [ 0  8 16  0]\n [ 2  0  0 2048]]",
    "drawn grid": "\n+---+---+---+---+\n".join(["", *BARS, ""]),
    "box drawing": "\n├──┼──┼──┼──┤\n".join(BARS).replace("|", "│"),
    "markdown": "\n".join([BARS[0], "| --- | --- | --- | --- |", *BARS[1:]]),
    "framed": "".join(f"| {row} |\n" for row in PLAIN.splitlines()),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=list(SPELLINGS))
def test_every_spelling_is_the_same_board(text):
    assert read_position(text) == Position(BOARD)


@pytest.mark.parametrize("row", ["- - - -", "|-|-|-|-|", "| - | - | - | - |"])
def test_a_row_of_single_dashes_is_not_a_border(row):
    assert read_position(PLAIN.replace(". . . .", row)).exponents == BOARD


@pytest.mark.parametrize("heading", ["score: 12345", "Score = 12,345", '"score: 12345",,,', "score:,12345,,"])
def test_a_score_is_read_however_it_is_set_out(heading):
    assert read_position(f"{heading}\n{SHEET}") == Position(BOARD, score=12345)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "4 rows, not 0"),
        ("2 . . .\n. . . .\n", "4 rows, not 2"),
        (PLAIN + "  2 2 2 2", "line 5, column 3: a board has 4 rows"),
        (PLAIN.replace("16", "15"), "line 3, column 5: '15' is not a tile"),
        (PLAIN.replace("16", "-16"), "'-16' is not a tile"),
        (PLAIN.replace("1024", "1.024"), "'1.024' is not a tile"),
        (PLAIN.replace("1024", "262144"), "'262144' is not a tile"),
        (ZEROS.replace("1024", "NaN"), "line 2, column 1: 'NaN' is not a tile"),
        (ZEROS.replace("1024", "#DIV/0!"), "line 2, column 1"),
        ("[[2, 0, 0, 0], [0, 3, 0, 0]]", "line 1, column 20: '3'"),
        (PLAIN.replace("16 .", "16"), "line 3, column 7: a row has 4 cells, not 3"),
        (PLAIN.replace("16 .", "16 . 2"), "line 3, column 10: a row has 4 cells, not 5"),
        (SHEET + ",,,\n", "line 1, column 1: is this empty row on the board"),
        ("score: -4\n" + PLAIN, "line 1, column 8: expected a whole number"),
        ("score: 4\nscore: 8\n" + PLAIN, "line 2, column 1: score is given twice"),
        ("level: 3\n" + PLAIN, "unknown key 'level'"),
        ("next: me\n" + PLAIN, "unknown value 'me'; choose from: slide, tile"),
        (". . . .\n" * 4, "at least one tile"),
        ("131072 . . .\n" * 4, "no game reaches"),
        ("next: tile\n" + "2 4 8 16\n" * 4, "no cell is empty"),
        (" " * 5000, "at most 4,000 characters"),
    ],
)
def test_a_mistake_is_named_and_placed(text, message):
    with pytest.raises(InputError, match=message):
        read_position(text)


@given(
    st.lists(st.integers(0, 13), min_size=15, max_size=15).filter(any),
    st.integers(0, 10**9),
    st.integers(0, 10**9),
    st.booleans(),
)
def test_what_is_written_reads_back(exponents, score, moves, awaits_tile):
    position = Position([*exponents, 0], score, moves, awaits_tile)
    assert read_position(write_position(position)) == position


@given(st.integers(0, len(SHEET)), st.text('0124.,;|/[]"-:# \t\ne', max_size=8))
def test_a_damaged_board_is_whole_or_refused(place, junk):
    with contextlib.suppress(InputError):
        assert len(read_position(SHEET[:place] + junk + SHEET[place:]).exponents) == 16
