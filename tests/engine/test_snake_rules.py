"""The rules for one snake. The marks are those of position text."""

import numpy as np
import pytest

from qcade.engine.errors import InputError
from qcade.engine.grid import DIRECTIONS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .snakes import Board

CURLED = ">v.*/L<.."  # the tail is just above the head
OPEN_LEVEL = ">R*" + "." * 17 + ("/" + "." * 20) * 19


def test_the_body_follows_the_head():
    assert Board(">>R./...*").play("down left").rows == "..v./.L<*"


def test_fruit_adds_a_cell_and_a_point_at_once():
    board = Board(">R*./....").play("right")
    assert (board.rows, board.stats) == (">>R./....", {"score": 1, "moves": 1, "length": 3})
    assert board.events == {
        "moved": True,
        "moves": [{"snake": 0, "direction": 1, "to": 2, "ate": "fruit", "fate": "none"}],
        "restarted": False,
    }


def test_the_next_fruit_is_equally_likely_on_each_free_cell():
    board = Board(">R*/#..").play("right")
    assert board.game.outcomes(board.state) == {4: 0.5, 5: 0.5}


def test_without_growth_fruit_only_scores():
    board = Board("R*./...", grow=False).play("right")
    assert (board.rows, board.stats["score"]) == (".R./...", 1)


@pytest.mark.parametrize("text", [">R./..*", ".R./..*"])
def test_no_snake_reverses_however_short(text):
    with pytest.raises(InputError, match="left is not legal"):
        Board(text).play("left")


@pytest.mark.parametrize(("move", "to"), [("up", None), ("right", 2)])
def test_edges_and_walls_kill(move, to):
    board = Board(">R#/..*").play(move)
    assert board.outcome == ("Hit a wall", False)
    assert board.view["snakes"] == [{"body": [1, 0], "heading": DIRECTIONS.index(move), "fate": "wall"}]
    assert board.events["moves"][0]["to"] == to


def test_the_body_kills():
    assert Board(">>v*/.L<.").play("up").outcome == ("Ran into itself", False)


def test_the_head_may_take_the_cell_that_a_free_tail_leaves():
    assert Board(CURLED).play("up").rows == "Uv.*/^<.."


def test_a_solid_tail_kills():
    assert Board(CURLED, tail="solid").play("up").outcome == ("Ran into itself", False)


def test_wrapping_joins_opposite_edges():
    assert Board(".>R/.../.*.", wrap=True).play("right up").rows == "^../.../U*."


def test_wrapping_does_not_pass_through_a_wall():
    assert Board("#>R/.*.", wrap=True).play("right").fates == ["wall"]


def test_a_full_board_is_a_win():
    assert Board(">v/*D").play("left").outcome == ("Filled the board", True)


def test_a_board_is_full_when_its_floor_is():
    assert Board(">R*/###").play("right").outcome == ("Filled the board", True)


def test_every_fifth_fruit_brings_a_bonus():
    board = Board("eaten: 4/>R*.../......", bonus=True).play("right right")
    assert (board.view["fruit"], board.view["bonus"]) == (None, {"cell": 4, "left": 4, "of": 5})
    assert Board("eaten: 3/>R*.../......", bonus=True).play("right right").view["bonus"] is None


def test_a_bonus_is_worth_five_up_to_its_last_move_and_adds_no_cell():
    board = Board("bonus: 2/>R.$/...*", bonus=True).play("right right")
    assert (board.rows, board.stats["score"], board.events["moves"][0]["ate"]) == ("..>R/...*", 5, "bonus")


def test_a_bonus_expires():
    board = Board("bonus: 1/>R.$/...*", bonus=True).play("right")
    assert board.rows == ".>R./...*"
    assert board.play("right").stats["score"] == 0


def test_a_bonus_gives_up_the_last_free_cell_to_plain_fruit():
    board = Board(">>v/$*D", bonus=True).play("left")
    assert (board.outcome, board.game.outcomes(board.state)) == (None, {3: 1})
    assert board.play("left").outcome == ("Filled the board", True)


def test_a_bonus_stays_on_a_crowded_board_while_the_plain_fruit_does():
    assert Board(">v$/L<*", bonus=True).play("up").rows == "Uv$/^<*"


def test_no_bonus_comes_without_room_for_both_fruit():
    board = Board("eaten: 4/>>v/.*D", bonus=True).play("left")
    assert board.game.to_move(board.game.after(board.state, CHANCE, 3)) == [0]


def test_the_tenth_fruit_brings_the_next_maze_a_fresh_snake_and_a_quicker_beat():
    board = Board(f"eaten: 9/score: 9/{OPEN_LEVEL}", levels=True).play("right")
    assert board.view["walls"] == (wall := make_game("snake:maze=wall")).view(wall.new_state(0))["walls"]
    assert board.stats == {"score": 10, "moves": 1, "length": 2, "level": 2}
    assert board.game.beat(board.state) == (125 + 3000, 118, None)
    assert board.events["restarted"]


def test_clearing_the_last_level_is_a_win():
    board = Board(f"eaten: 79/level: 8/{OPEN_LEVEL}", levels=True).play("right")
    assert board.outcome == ("Cleared every level", True)
    assert board.view["level"] == {"number": 8, "eaten": 10, "of": 10}


def test_a_timed_crash_costs_three_seconds_and_the_length_but_no_points():
    board = Board("score: 7/>>>R/...*", seconds=10).play("right")
    assert (board.outcome, board.stats) == (None, {"score": 7, "moves": 1, "length": 2, "crashes": 1})
    assert board.game.beat(board.state) == (125 + 3000, 125, 10_000)


def test_no_move_falls_at_or_after_the_time_limit():
    assert Board("clock: 874/>R../...*", seconds=1).play("right").outcome is None
    assert Board("clock: 875/>R../...*", seconds=1).play("right").outcome == ("Time is up", False)


def test_a_crash_that_uses_up_the_time_is_still_shown_as_a_crash():
    board = Board(">R../...*", seconds=3).play("up")
    assert (board.fates, board.events["moves"][0]["fate"]) == (["time"], "wall")


def test_circling_is_cut_off_after_200_moves_on_a_small_board():
    board = Board(CURLED).play("up right down left " * 49 + "up right down")
    assert board.outcome is None
    assert board.play("left").outcome == ("Cut off: it circled without eating", False)
    assert board.state["cut_off"]


def test_fruit_at_the_last_moment_saves_a_circling_snake():
    assert Board("hunger: 199/>R*./....").play("right down").outcome is None


def test_a_timed_game_is_never_cut_off():
    assert Board(f"hunger: 5000/{CURLED}", seconds=60).play("up").outcome is None


@pytest.mark.parametrize(
    ("text", "options", "move", "cells"),
    [
        (".v./.v./.D*", {}, "left", [0, 1, 2, 3, 5, 8]),  # round by the cell that the tail leaves
        (".v./.v./.D*", {}, "right", [2, 5]),  # eating, it leaves none
        (".v./.v./.D*", {}, "down", None),
        (">v*/L<#", {}, "up", []),
        (">v*/L<#", {"tail": "solid"}, "up", None),
    ],
)
def test_the_survey_counts_the_room_left_after_a_move(text, options, move, cells):
    board = Board(text, **options)
    survey = board.game.survey(board.state, 0, DIRECTIONS.index(move))
    assert (survey["cells"], survey["value"], survey["deadly"]) == (
        cells or [],
        len(cells or []),
        cells is None,
    )


def test_a_picture_joins_the_body_to_itself_only_along_its_length():
    board = Board(CURLED)
    is_floor = (board.game.picture(board.state) == board.game.picture(board.state)[0, -1]).all(axis=-1)
    assert is_floor.shape == (32, 64)
    assert not is_floor[8, 8:24].any()
    assert not is_floor[8:24, 24].any()
    assert is_floor[16, 8]


def test_a_bonus_differs_from_fruit_in_shape_as_well_as_colour():
    board = Board("*$/>R", bonus=True)
    top = board.game.picture(board.state)[:16]
    fruit, bonus = np.hsplit((top != top[0, 0]).any(axis=-1), 2)
    assert (fruit != bonus).any()
