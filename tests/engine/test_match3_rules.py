"""Match-3's plain rules, goals and duel, one at a time."""

from collections import Counter

import pytest

from qcade.engine.errors import InputError
from qcade.engine.match3.rules import MOST_WAVES
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .match3_boards import Board

ONE_MOVE = "rrgr/bypo"
STUCK = "rgby/byrg/rgby/gryb"


def test_a_swap_is_valid_only_if_it_makes_a_run():
    assert Board(ONE_MOVE).swaps == {"c1-d1"}
    with pytest.raises(InputError, match="a2-b2 is not legal"):
        Board(ONE_MOVE).swap("a2-b2")


def test_a_swap_cannot_count_the_cell_that_its_tile_leaves():
    assert Board("rrgb/ypoc").swaps == set()


def test_a_run_clears_and_pays_a_point_for_each_tile():
    board = Board(ONE_MOVE).swap("c1-d1")
    assert (board.rows, board.stats["score"], board.turn) == ("...g/bypo", 3, [CHANCE])


def test_all_runs_clear_at_once():
    board = Board("rrg/ggr/byp").swap("c1-c2")
    assert (board.rows, board.stats["score"], board.stats["cascades"]) == (".../.../byp", 6, 0)


def test_a_tile_in_two_runs_is_paid_for_once():
    board = Board("yrbp/rgrr/brpo").swap("a2-b2")
    assert (board.rows, board.stats["score"]) == ("y.../g.bp/b.po", 5)


def test_a_fixed_cell_breaks_a_run_and_cannot_be_swapped():
    assert Board("rr#r/bygo/ppcp").swaps == {"c3-d3"}
    assert Board("rr#gr/bypoc/ggygb").swaps == {"c3-d3"}


def test_tiles_fall_straight_down_through_fixed_cells():
    board = Board("gby#/#p#o/#c#b/rrgr").swap("c4-d4")
    assert board.rows == "...#/#b#o/#p#b/gcyg"


def test_new_tiles_fill_each_column_from_the_left_and_every_colour_is_as_likely():
    board = Board("colors: 4/rrgr/bgby").swap("c1-d1")
    assert board.game.outcomes(board.state) == dict.fromkeys(range(4), 0.25)
    assert board.refill("ggy").rows == "ggyg/bgby"


def test_a_cascade_is_paid_to_the_same_move_and_waits_for_the_refill():
    board = Board("ggyp/rrgr/ocpy").swap("c2-d2")
    board.refill("bb")
    assert board.stats["score"] == 3
    board.refill("b")
    assert (board.stats["score"], board.stats["cascades"], board.stats["moves"]) == (6, 1, 1)


def test_a_board_with_no_move_is_shuffled_for_nothing():
    boards = [Board(STUCK).shuffle(way) for way in range(64)]
    for board in boards:
        assert Counter(board.rows) == Counter(STUCK)
        assert board.swaps
        assert board.events["shuffled"]
        assert (board.turn, board.stats["score"], board.stats["moves"]) == ([0], 0, 0)
        assert Board(board.rows).rows == board.rows  # which refuses a run
    assert len({board.rows for board in boards}) > 60


def test_tiles_that_can_make_no_move_are_dealt_afresh_and_keep_their_specials():
    board = Board("bombs: b1/rgby").shuffle()
    assert (len(board.swaps), len(board.headings["bombs"].split())) == (1, 1)


def test_a_cascade_is_cut_short_by_a_shuffle_that_spends_no_special():
    board = Board(f"waves: {MOST_WAVES}/played: 1/bombs: a1/rr.gb/gbyrg/yrgby").refill("r")
    assert (board.turn, board.stats["score"]) == ([CHANCE], 0)
    assert board.game.from_text("\n".join(board.lines)) == board.state
    board.shuffle()
    assert (board.turn, "bombs" in board.headings) == ([0], True)
    assert board.game.from_text("\n".join(board.lines)) == board.state


def test_the_wave_before_the_cut_still_clears():
    board = Board(f"waves: {MOST_WAVES - 1}/played: 1/rr.gb/gbyrg").refill("r")
    assert board.stats["score"] == 3


@pytest.mark.parametrize("label", ["a2-b2", "d1-e1", "h9-i9"], ids=["no run", "fixed cell", "padding"])
def test_with_any_swap_a_useless_one_costs_a_move_and_changes_nothing(label):
    board = Board(ONE_MOVE, swaps="any").swap(label)
    assert (board.rows, board.turn, board.stats["score"], board.stats["moves"]) == (ONE_MOVE, [0], 0, 1)
    assert (board.events["waves"], board.game.settling_ms(board.state)) == ([], 0)


def test_the_last_move_plays_out_and_no_shuffle_follows_it():
    board = Board(f"moves: 1/{ONE_MOVE}").swap("c1-d1").refill("ccc").refill("cbr")
    assert (board.turn, board.stats["score"], board.stats["shuffles"]) == ([], 6, 0)
    assert (board.game.won(board.state), board.game.ending(board.state)) == (False, "Out of moves")


@pytest.mark.parametrize(
    ("goal", "is_reached"),
    [("score 3", True), ("score 4", False), ("red 3", True), ("green 1", False), ("red 3, blue 1", False)],
)
def test_the_game_is_won_once_every_part_of_the_goal_is_reached(goal, is_reached):
    board = Board(f"goal: {goal}/{ONE_MOVE}").swap("c1-d1").refill("ggb")
    assert board.game.is_over(board.state) == board.game.won(board.state) == is_reached


def test_a_goal_reached_by_the_last_moves_cascade_counts():
    board = Board(f"moves: 1/goal: cyan 3/{ONE_MOVE}").swap("c1-d1").refill("ccc").refill("cbr")
    assert board.game.ending(board.state) == "Goal reached"


def test_in_a_duel_the_players_alternate_and_each_score_is_a_lead():
    board = Board(f"moves: 1/goal: score 1/{ONE_MOVE}", players=2).swap("c1-d1").refill("ggb")
    assert (board.turn, board.state["scores"].tolist()) == ([1], [3, -3])
    board.swap("c1-d1").refill("ccc").refill("cbr")
    assert (board.turn, board.state["scores"].tolist()) == ([], [-3, 3])
    assert [board.stats[key] for key in ("score", "rival_score", "cascades", "rival_cascades")] == [
        3,
        6,
        0,
        1,
    ]


def test_each_seed_draws_a_level_from_the_set_and_keeps_its_presets():
    game = make_game("match3")
    assert len({str(game.view(game.new_state(seed))["fixed"]) for seed in range(300)}) == 30
    scarce = make_game("match3:level=colors:7/g...")  # few deals have a move
    assert {scarce.view(scarce.new_state(seed))["cells"][0] for seed in range(500)} == {2}
