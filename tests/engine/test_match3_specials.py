"""The runs that make special tiles, and what each one and each pair clears."""

import pytest

from .match3_boards import Board

QUIET = ["gbypocg", "ypocgby", "ocgbypo", "gbypocg", "ypocgby", "ocgbypo", "gbypocg"]
"""A board with no red and no run."""
ROW, COLUMN, BOMB, COLOUR_BOMB = 8, 16, 24, 32


def quiet(headings="", **marks):
    """QUIET with some cells changed: r="a1 b1" makes two of them red."""
    rows = [list(row) for row in QUIET]
    for mark, cells in marks.items():
        for name in cells.split():
            rows[int(name[1]) - 1]["abcdefg".index(name[0])] = {"wild": "*", "fixed": "#"}.get(mark, mark)
    return Board("/".join(["specials: on", headings, *map("".join, rows)]))


def cells(names):
    """`b2:c4` is a rectangle."""
    found = set()
    for name in names.split():
        (left, top), (right, bottom) = (("abcdefg".index(x), int(y) - 1) for x, y in (name[:2], name[-2:]))
        found |= {9 * y + x for y in range(top, bottom + 1) for x in range(left, right + 1)}
    return sorted(found)


def wave(board, label):
    (only,) = board.swap(label).events["waves"]
    assert board.stats["score"] == len(only["cleared"])
    return only


@pytest.mark.parametrize(
    ("reds", "made"),
    [
        ("b4 c4 d3", None),
        ("b4 c4 e4 d3", ROW),
        ("b4 c4 e4 f4 d3", COLOUR_BOMB),
        ("b4 c4 d5 d6 d3", BOMB),
        ("b4 c4 e4 d5 d6 d3", BOMB),
        ("b4 c4 e4 f4 d5 d6 d3", COLOUR_BOMB),
    ],
    ids=["three", "four", "five", "corner", "a crossing beats four", "five beats a crossing"],
)
def test_a_run_leaves_one_special_on_the_swapped_cell_and_is_paid_in_full(reds, made):
    shown = wave(quiet(r=reds), "d3-d4")
    assert shown["made"] == ([[*cells("d4"), made]] if made else [])
    assert len(shown["cleared"]) == len(reds.split())


def test_an_upright_four_makes_a_column_clearer_which_keeps_its_colour_and_falls():
    board = quiet(r="d2 d3 d5 c4").swap("c4-d4")
    assert (board.headings["column-clearers"], board.rows.split("/")[4][3]) == ("d5", "r")


def test_a_cascade_leaves_its_special_on_the_runs_first_cell():
    assert Board("specials: on/g....b/bypocg").refill("rrrr").headings["row-clearers"] == "b1"


def test_with_specials_off_a_long_run_only_clears():
    assert Board("rrgrr/byrpo").swap("c1-c2").rows == "...../bygpo"


@pytest.mark.parametrize(
    ("kind", "reach"), [("row-clearers", "a4:g4"), ("column-clearers", "b1:b7"), ("bombs", "a3:c5")]
)
def test_a_special_goes_off_when_its_run_clears(kind, reach):
    assert wave(quiet(f"{kind}: b4", r="b4 c4 d3"), "d3-d4")["cleared"] == cells(f"{reach} b4:d4")


def test_a_blast_passes_through_fixed_cells_and_sets_off_what_it_reaches():
    shown = wave(quiet("row-clearers: b4/column-clearers: g4", r="b4 c4 d3", fixed="f4"), "d3-d4")
    assert shown["cleared"] == cells("a4:e4 g1:g7")
    assert shown["fired"] == [[*cells("b4"), ROW], [*cells("g4"), COLUMN]]


def test_a_new_special_survives_the_wave_that_makes_it():
    board = quiet("row-clearers: b4", r="b4 c4 e4 d3").swap("d3-d4")
    assert board.headings["row-clearers"] == "d4"


def test_a_colour_bomb_swaps_with_any_tile_and_clears_its_colour():
    board = quiet(wild="d4", r="e4 a1 g7")
    assert {"c4-d4", "d4-e4", "d3-d4", "d4-d5"} <= board.swaps
    assert wave(board, "d4-e4")["cleared"] == cells("d4 e4 a1 g7")
    assert board.events["combination"]


def test_a_colour_bomb_in_a_blast_takes_the_commonest_colour_left():
    shown = wave(quiet("row-clearers: b4", r="b4 c4 d3", wild="g4"), "d3-d4")
    assert shown["cleared"] == cells("a4:g4 a1 g1 e2 c3 e5 c6 a7 g7")


@pytest.mark.parametrize(
    ("specials", "reach"),
    [
        ("row-clearers: d4 e4", "a4:g4 d1:d7"),
        ("row-clearers: d4/column-clearers: e4", "a4:g4 d1:d7"),
        ("column-clearers: d4/bombs: e4", "a3:g5 c1:e7"),
        ("bombs: d4 e4", "b2:f6"),
    ],
)
def test_two_specials_swap_without_a_run_and_make_one_blast(specials, reach):
    assert wave(quiet(specials), "d4-e4")["cleared"] == cells(reach)


def test_two_colour_bombs_clear_the_board():
    assert wave(quiet(wild="d4 e4"), "d4-e4")["cleared"] == cells("a1:g7")


def test_a_colour_bomb_turns_its_partners_colour_into_that_special_and_all_are_shown_to_fire():
    shown = wave(quiet("row-clearers: e4", wild="d4", r="e4 a1 b7"), "d4-e4")
    assert shown["cleared"] == cells("a4:g4 a1:g1 b1:b7")
    fired = zip(cells("a1 d4 e4 b7"), (ROW, ROW, COLOUR_BOMB, COLUMN), strict=True)
    assert shown["fired"] == list(map(list, fired))


def test_a_goal_counts_the_tiles_that_a_blast_clears():
    board = quiet("goal: green 9/row-clearers: b4", r="b4 c4 d3").swap("d3-d4")
    assert board.headings["collected"] == "green 2"
