"""Two snakes on one board. The second is written n, e, s and w, with a capital for its head."""

import numpy as np
import pytest

from qcade.engine.errors import InputError
from qcade.engine.grid import DOWN, LEFT, RIGHT, UP
from qcade.engine.registry import make_game

from .snakes import duel

FACING = ">R.Ww/...../....*"
APART = "......./.>R..../......./....Ww./*......"


def test_the_snakes_start_alike_but_for_half_a_turn():
    game = make_game("snake:snakes=2,width=11,height=11")
    first, second = (game.body(game.new_state(0), snake) for snake in (0, 1))
    assert (first, second) == ([79, 90, 101], [120 - cell for cell in first])


def test_nothing_moves_until_both_have_chosen_and_neither_chooses_twice():
    board = duel(APART).play("up")
    assert (board.rows, board.events["moved"], board.game.to_move(board.state)) == (APART, False, [1])
    with pytest.raises(InputError, match="not player 0's turn"):
        board.play("down")


def test_who_chooses_first_makes_no_difference():
    board = duel(APART)
    other_way = board.game.after(board.game.after(board.state, 1, DOWN), 0, UP)
    assert board.play("up+down").state == other_way


@pytest.mark.parametrize(("chooser", "choices"), [(0, [UP, RIGHT, DOWN]), (1, [UP, DOWN, LEFT])])
def test_a_choice_is_hidden_from_the_other_snake(chooser, choices):
    board, other = duel(APART), 1 - chooser
    game, before = board.game, board.state
    for choice in choices:
        after = game.after(before, chooser, choice)
        assert game.concealed(after, other, 0) == game.concealed(before, other, 0)
        assert np.array_equal(game.observe(after, other), game.observe(before, other))
        assert game.view(after) == game.view(before)
        assert game.survey(after, other, UP) == game.survey(before, other, UP)


def test_each_player_observes_itself_as_the_first_snake():
    board, swapped = duel(FACING), duel("eE.L</...../....*")
    assert np.array_equal(board.game.observe(board.state, 1), swapped.game.observe(swapped.state, 0))


def test_tails_move_first():
    assert duel(">ReE./...../....*").play("right+right").rows == ".>ReE/...../....*"


def test_the_tail_stays_on_the_move_after_eating():
    board = duel(">ReE*./....../......").play("right+right")
    assert (board.rows, board.stats["rival_length"]) == (".>ReE./....../......", 3)
    assert board.play("right+right").fates == ["rival", "none"]
    assert duel("rival-growing: yes/>ReE./...../....*").play("down+right").rows == ".veeE/.D.../....*"


def test_head_to_head_the_shorter_snake_dies():
    assert duel(">R.Www/....../.....*").play("right+left").fates == ["head-on", "none"]


def test_head_to_head_equals_both_die_and_nobody_wins_the_round():
    board = duel(FACING).play("right+left")
    assert board.fates == ["head-on", "head-on"]
    assert (board.stats["rounds_won"], board.stats["rival_rounds_won"], board.view["round"]) == (0, 0, 2)


def test_a_cell_about_to_be_grown_counts_head_to_head():
    assert duel(f"growing: yes/{FACING}").play("right+left").fates == ["none", "head-on"]


def test_heads_that_would_swap_cells_both_die_whatever_their_lengths():
    assert duel(">>RWw/...../....*").play("right+left").fates == ["rival", "rival"]


def test_health_falls_by_one_a_move_and_fruit_restores_it():
    board = duel("hunger: 99/rival-hunger: 40/>R*../...../...Ww").play("right+left")
    assert [snake["health"] for snake in board.view["snakes"]] == [100, 59]


def test_a_snake_starves_when_its_health_runs_out():
    assert duel(f"hunger: 99/rival-hunger: 98/{APART}").play("right+left").fates == ["starved", "none"]


def test_a_round_scores_for_the_survivor_and_the_next_starts_afresh_after_a_rest():
    board = duel(f"hunger: 50/{FACING}").play("down+up")
    fresh = board.game.new_state(0)
    assert board.state["scores"].tolist() == [1, -1]
    assert [board.game.body(board.state, snake) for snake in (0, 1)] == [
        board.game.body(fresh, snake) for snake in (0, 1)
    ]
    assert (board.view["snakes"][0]["health"], board.game.beat(board.state).due) == (100, 125 + 3000)
    assert [move["fate"] for move in board.events["moves"]] == ["none", "wall"]
    assert board.events["restarted"]


@pytest.mark.parametrize(("moves", "won"), [("down+up", True), ("up+down", False)])
def test_the_third_round_won_ends_the_duel(moves, won):
    board = duel(f"wins: 2/rival-wins: 2/crashes: 4/{FACING}").play(moves)
    assert (board.outcome, board.view["round"]) == (("The duel is over", won), 5)


@pytest.mark.parametrize("wins", [0, 1])
def test_drawn_rounds_stop_at_nine(wins):
    assert duel(f"wins: {wins}/crashes: 7/{FACING}").play("up+up").outcome is None
    assert duel(f"wins: {wins}/crashes: 8/{FACING}").play("up+up").outcome == ("The duel is over", wins > 0)


def test_the_outer_ring_closes_after_45_seconds_and_takes_the_fruit():
    board = duel(f"age: 223/{APART}", speed=5).play("right+left")
    assert (board.view["walls"], board.view["closing"]) == ([], {"ring": 0, "in": 1})
    assert board.play("right+left").rows == "#######/#..>R.#/#.....#/#.Ww..#/#######"
    assert board.view["closing"] == {"ring": 1, "in": 15}


def test_a_closed_ring_takes_a_snakes_cells_only_as_it_leaves_them():
    board = duel("age: 224/>R...../......./...*.../....Ww./.......", speed=5).play("right+left")
    assert board.rows == "#>R####/#.....#/#..*..#/#..Ww.#/#######"
    assert board.play("down+left").rows == "##v####/#.D...#/#..*..#/#.Ww..#/#######"


def test_play_goes_on_when_there_is_no_room_for_fruit():
    board = duel(">ves/L<Ww/####").play("up+up")
    assert (board.rows, board.game.to_move(board.state)) == ("UvNs/^<nw/####", [0, 1])
