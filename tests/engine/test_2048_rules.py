from collections import Counter

import numpy as np
import pytest
from scipy import stats

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .boards import DOWN, GAME, LEFT, RIGHT, STUCK, UP, position, written

SLIDER, PLACER = 0, 1
DUEL = make_game("2048:tiles=placed")


def slid(board, direction):
    return written(GAME.after(position(board), SLIDER, direction))


def points(board, direction):
    return GAME.stats(GAME.after(position(board), SLIDER, direction))["score"]


def tiles(state):
    return [2**exponent for exponent in GAME.exponents(state) if exponent]


def test_actions_are_up_right_down_left():
    board = ". . . . / . 2 . ."
    assert [GAME.label(SLIDER, action) for action in range(4)] == ["up", "right", "down", "left"]
    assert slid(board, UP) == ". 2 . ."
    assert slid(board, RIGHT) == ". . . . / . . . 2"
    assert slid(board, DOWN) == ". . . . / . . . . / . . . . / . 2 . ."
    assert slid(board, LEFT) == ". . . . / 2 . . ."


def test_equal_tiles_merge_across_a_gap():
    assert slid("2 . . 2", LEFT) == "4 . . ."


def test_equal_tiles_do_not_merge_through_another():
    assert slid(". 2 4 2", LEFT) == "2 4 2 ."


def test_a_merged_tile_does_not_merge_again():
    assert slid("2 2 4 .", LEFT) == "4 4 . ."
    assert slid("4 2 2 .", LEFT) == "4 4 . ."
    assert slid("2 2 2 2", LEFT) == "4 4 . ."


def test_the_pair_at_the_leading_edge_merges():
    assert slid("2 2 2 .", LEFT) == "4 2 . ."
    assert slid("2 2 2 .", RIGHT) == ". . 2 4"
    assert slid("2 . . . / 2 . . . / 2 . . .", UP) == "4 . . . / 2 . . ."
    assert slid("2 . . . / 2 . . . / 2 . . .", DOWN) == ". . . . / . . . . / 2 . . . / 4 . . ."


def test_a_slide_scores_the_tiles_that_it_makes():
    assert points("2 2 8 8 / 4 4 . 2", LEFT) == 4 + 16 + 8
    assert points(". 2 4 8", LEFT) == 0


@pytest.mark.parametrize("tile", [16384, 32768, 65536])
def test_huge_tiles_merge_like_any_others(tile):
    assert slid(f"{tile} {tile} 2 2", LEFT) == f"{2 * tile} 4 . ."
    assert slid(f"{tile} . . . / {tile} . . .", UP) == f"{2 * tile} . . ."
    assert points(f"{tile} {tile} 2 2", RIGHT) == 2 * tile + 4


def test_a_65536_is_not_an_empty_cell_and_a_131072_is_not_a_2():
    # Their exponents are 16 and 17, whose low four bits are 0 and 1.
    assert slid("65536 . . 2", LEFT) == "65536 2 . ."
    assert slid(". 131072 2 .", LEFT) == "131072 2 . ."
    assert len(GAME.outcomes(GAME.after(position("65536 . . 2"), SLIDER, LEFT))) == 2 * 14


def test_a_slide_that_changes_nothing_is_illegal_and_spawns_nothing():
    state = position("2 4 . .")
    before = state.copy()
    assert GAME.legal_actions(state, SLIDER) == [RIGHT, DOWN]
    with pytest.raises(InputError, match="left is not legal"):
        GAME.step(state, SLIDER, LEFT)
    assert state == before


def test_a_game_starts_with_two_small_tiles():
    starts = Counter(tuple(sorted(tiles(GAME.new_state(seed)))) for seed in range(2000))
    assert [start for start, _ in starts.most_common()] == [(2, 2), (2, 4), (4, 4)]


def test_a_new_tile_is_a_4_one_time_in_ten_on_any_empty_cell_alike():
    board = "2 4 8 16 / 4 8 16 32 / 8 16 32 . / . . . 64"
    spawns = Counter()
    for seed in range(4000):
        state = position(board, seed=seed)
        before = GAME.exponents(GAME.after(state, SLIDER, LEFT))
        GAME.step(state, SLIDER, LEFT)
        (new,) = [(cell, 2**e) for cell, e in enumerate(GAME.exponents(state)) if e != before[cell]]
        spawns[new] += 1
    expected = {
        (cell, tile): 1000 * share for cell in (11, 13, 14, 15) for tile, share in ((2, 0.9), (4, 0.1))
    }
    assert spawns.keys() == expected.keys()
    assert stats.chisquare([spawns[key] for key in expected], list(expected.values())).pvalue > 0.001


def test_boards_on_one_seed_get_the_same_2s_and_4s_however_they_are_played():
    def totals(pick):
        state = GAME.new_state(5)
        for _ in range(40):
            GAME.step(state, SLIDER, GAME.legal_actions(state, SLIDER)[pick])
            yield sum(tiles(state))

    assert list(totals(0)) == list(totals(-1))


def test_the_game_is_over_when_no_slide_is_left():
    state = position(STUCK)
    assert GAME.is_over(state)
    with pytest.raises(InputError, match="the game is over"):
        GAME.step(state, SLIDER, UP)


def test_a_full_board_with_a_pair_plays_on():
    assert GAME.legal_actions(position("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 8 8"), SLIDER) == [RIGHT, LEFT]


def test_the_new_tile_can_end_the_game():
    waiting = GAME.after(position("2 4 2 4 / 4 2 4 2 / 2 4 2 4 / . 8 16 8"), SLIDER, LEFT)
    assert GAME.is_over(GAME.after(waiting, CHANCE, 2 * 15))
    assert not GAME.is_over(GAME.after(waiting, CHANCE, 2 * 15 + 1))


def test_2048_wins_and_play_goes_on():
    state = position("1024 1024 . .")
    assert not GAME.won(state)
    GAME.step(state, SLIDER, LEFT)
    assert GAME.won(state)
    assert not GAME.is_over(state)


def test_a_crowded_start_is_won_by_doubling_its_largest_tile():
    game = make_game("2048:start=crowded")
    assert not game.won(game.new_state(0))
    state = position("16384 16384 . .")
    game.step(state, SLIDER, LEFT)
    assert game.won(state)


def test_a_crowded_start_is_a_playable_late_game_that_varies_with_the_seed():
    game = make_game("2048:start=crowded")
    starts = [game.new_state(seed) for seed in range(200)]
    assert all(len(tiles(state)) >= 8 and max(tiles(state)) >= 256 for state in starts)
    assert all(game.to_move(state) == [SLIDER] and game.stats(state)["score"] == 0 for state in starts)
    assert len({game.to_text(state) for state in starts}) > 100


def test_a_placer_moves_instead_of_chance_and_only_on_empty_cells():
    state = position("2 2 . 4", DUEL)
    assert DUEL.legal_actions(state, PLACER) == []
    DUEL.step(state, SLIDER, LEFT)
    assert written(state) == "4 4 . ."
    assert DUEL.to_move(state) == [PLACER]
    assert DUEL.legal_actions(state, PLACER) == list(range(4, 32))
    assert DUEL.label(PLACER, 7) == "4 at d4"
    DUEL.step(state, PLACER, 7)
    assert written(state) == "4 4 . 4"
    assert DUEL.to_move(state) == [SLIDER]


def test_the_placer_loses_what_the_slider_scores():
    assert DUEL.after(position("8 8 . .", DUEL), SLIDER, LEFT)["scores"].tolist() == [16, -16]


def test_nobody_moves_out_of_turn():
    with pytest.raises(InputError, match="not player 1's turn"):
        DUEL.step(position("2 . . .", DUEL), PLACER, 2)


@pytest.mark.parametrize("action", [-1, 4, 2**70])
def test_an_action_out_of_range_is_refused(action):
    with pytest.raises(InputError, match="an action is 0 to 3"):
        GAME.step(position("2 . . ."), SLIDER, action)


@pytest.mark.parametrize("seed", [-1, 2**53])
def test_a_seed_that_javascript_cannot_hold_is_refused(seed):
    with pytest.raises(InputError, match="a seed is a whole number"):
        GAME.new_state(seed)


def test_events_trace_every_tile_the_merges_and_the_spawn():
    before = position("2 2 . 4 / 8 . . .")
    after = GAME.after(GAME.after(before, SLIDER, LEFT), CHANCE, 2 * 3)
    assert GAME.events(before, SLIDER, LEFT, after) == {
        "slides": [[0, 0], [1, 0], [3, 1], [4, 4]],
        "merges": [0],
        "spawn": 3,  # the cell that the 4 has just left
        "points": 4,
    }


def test_a_placement_moves_no_tile():
    before = DUEL.after(position(". 2 . .", DUEL), SLIDER, LEFT)
    events = DUEL.events(before, PLACER, 2 * 5, DUEL.after(before, PLACER, 2 * 5))
    assert events == {"slides": [[0, 0]], "merges": [], "spawn": 5, "points": 0}


def test_the_observation_is_the_grid_of_exponents():
    observation = GAME.observe(position("2 4 . . / . . . 131072"), SLIDER)
    assert observation.dtype == np.uint8
    assert observation.tolist() == [[1, 2, 0, 0], [0, 0, 0, 17], [0, 0, 0, 0], [0, 0, 0, 0]]


def test_stats_count_tiles_and_room():
    state = GAME.after(position("2 2 64 ."), SLIDER, LEFT)
    assert GAME.stats(state) == {"score": 4, "moves": 1, "max_tile": 64, "tile_total": 68, "free_cells": 14}
