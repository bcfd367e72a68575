"""The classroom's rules, one at a time."""

import pytest

from qcade.engine.pacman.text import ACTIONS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .pacmen import classroom, corridor

CROSSROADS = "%%%%%%%/%%% %%%/%%% %%%/%  G  %/%%% %.%/%%%  P%/%%%%%%%"


def test_pacman_moves_and_then_each_ghost_in_turn():
    board = classroom(corridor("%P.   1  2 %"))
    game, state, turns = board.game, board.state, []
    for _ in range(4):
        (player,) = game.to_move(state)
        turns.append(f"ghost {state['mover'] + 1}" if player == CHANCE else "Pac-Man")
        state = game.after(state, player, game.legal_actions(state, player)[-1])
    assert turns == ["Pac-Man", "ghost 1", "ghost 2", "Pac-Man"]


def test_stop_is_legal_and_a_wall_is_not():
    board = classroom(corridor("%P .%"))
    assert [ACTIONS[action] for action in board.game.legal_actions(board.state, 0)] == ["right", "stop"]


def test_a_move_costs_1_a_dot_pays_10_a_capsule_nothing_and_the_last_dot_500_more():
    board = classroom(corridor("%P .o.%"))
    points = [board.play(move).events["points"] for move in ["stop", *["right"] * 4]]
    assert points == [-1, -1, 9, -1, 509]


def test_capsules_need_not_be_eaten():
    assert classroom(corridor("%oP.%")).play("right").outcome == ("Ate every dot", True)


def test_each_ghost_that_kills_him_costs_500():
    board = classroom(corridor("%P12.%", "ghost-2: row 2, column 3")).play("right")
    assert (board.score, board.outcome) == (-1001, ("Caught by a ghost", False))


def test_no_ghost_moves_after_one_has_caught_him():
    board = classroom("ghost-1: row 2, column 3, left/%%%%%%%/%P1 2.%/%%%%%%%").play("stop")
    assert (board.score, board["ghost-2"]) == (-501, "row 2, column 5")


@pytest.mark.parametrize(("ghost", "score"), [("", 509), (", scared 5", 709)])
def test_the_last_dot_wins_even_on_a_ghost(ghost, score):
    board = classroom(corridor("%P.G%", f"ghost-1: row 2, column 3{ghost}")).play("right")
    assert (board.score, board.outcome) == (score, ("Ate every dot", True))


def test_a_capsule_is_eaten_before_the_ghost_on_it_is_met():
    assert classroom(corridor("%Po  G.%", "ghost-1: row 2, column 3")).play("right").score == 199


def test_half_a_cell_away_is_a_collision_and_a_whole_cell_is_not():
    board = classroom(corridor("%P    G.%", "ghost-1: row 2, column 4, left, scared 9"))
    assert [board.play("stop").events["points"] for _ in range(3)] == [-1, -1, 199]


def test_a_capsule_sets_every_timer_to_40_and_each_falls_after_that_ghosts_move():
    board = classroom(corridor("%Po  1 2.%", "ghost-2: row 2, column 8, scared 3"))
    state = board.game.after(board.state, 0, ACTIONS.index("right"))
    assert state["ghosts"]["scared"][:2].tolist() == [40, 40]
    assert board.game.after(state, CHANCE, ACTIONS.index("left"))["ghosts"]["scared"][:2].tolist() == [39, 40]


def test_a_scared_ghost_moves_half_a_cell_and_only_straight_on_between_cells():
    board = classroom(f"ghost-1: row 3, column 4, down, scared 9/{CROSSROADS}").play("stop")
    assert board["ghost-1"] == "row 3, column 4, down, progress 8, scared 8"
    assert board.odds() == {"down": 1}
    assert board.play("stop")["ghost-1"] == "row 4, column 4, down, scared 7"


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("row 4, column 3, right", "row 4, column 4, right"),
        ("row 4, column 3, left", "row 4, column 3, left"),
        ("row 3, column 4, up", "row 2, column 4, up"),
        ("row 3, column 4, down", "row 3, column 4, down"),
    ],
)
def test_at_zero_the_position_rounds_east_and_north(start, end):
    assert classroom(f"ghost-1: {start}, scared 1/{CROSSROADS}").play("stop")["ghost-1"] == end


def test_an_eaten_ghost_is_at_its_start_at_once_unscared_and_with_no_heading():
    board = classroom(corridor("%P   G .%", "ghost-1: row 2, column 3, left, scared 9")).play("stop")
    assert (board.score, board["ghost-1"], board.odds()) == (
        199,
        "row 2, column 6",
        {"right": 0.5, "left": 0.5},
    )


def test_a_ghost_never_stops_and_reverses_only_at_a_dead_end():
    assert classroom(f"ghost-1: row 4, column 3, left/{CROSSROADS}").odds() == {"left": 1}
    assert classroom(f"ghost-1: row 4, column 2, left/{CROSSROADS}").odds() == {"right": 1}


def test_ghosts_are_ordered_by_digit_then_x_then_y_from_the_bottom():
    board = classroom("%%%%%%/%2G 1%/%PG .%/%%%%%%")
    places = ["row 3, column 3", "row 2, column 3", "row 2, column 5", "row 2, column 2"]
    assert [board[f"ghost-{number}"] for number in (1, 2, 3, 4)] == places


def test_a_random_ghost_is_uniform():
    assert classroom(CROSSROADS).odds() == dict.fromkeys(ACTIONS[:4], 0.25)


@pytest.mark.parametrize(
    ("ghost", "odds"),
    [
        ("", {"up": 0.05, "right": 0.45, "down": 0.45, "left": 0.05}),
        (", scared 9", {"up": 0.45, "right": 0.05, "down": 0.05, "left": 0.45}),
        (", up", {"up": 0.2 / 3, "right": 0.8 + 0.2 / 3, "left": 0.2 / 3}),
    ],
)
def test_a_directional_ghost_shares_four_fifths_among_its_best_moves(ghost, odds):
    board = classroom(f"ghost-1: row 4, column 4{ghost}/{CROSSROADS}", ghosts="directional")
    assert board.odds() == pytest.approx(odds)


def test_the_door_of_the_house_is_floor():
    assert classroom(corridor("%.P-G%")).odds() == {"left": 1}


def test_on_gamble_the_worst_case_and_the_average_disagree():
    game = make_game("pacman:rules=classroom,maze=gamble")

    def value(state, rounds, combine):
        if game.to_move(state) == [CHANCE]:
            odds = game.outcomes(state).items()
            return combine([(p, value(game.after(state, CHANCE, way), rounds, combine)) for way, p in odds])
        if game.is_over(state) or rounds == 0:
            return state["scores"][0]
        return max(
            value(game.after(state, 0, move), rounds - 1, combine) for move in game.legal_actions(state, 0)
        )

    assert value(game.new_state(0), 2, lambda pairs: min(worth for _, worth in pairs)) == -2
    average = value(game.new_state(0), 2, lambda pairs: sum(p * worth for p, worth in pairs))
    assert average == pytest.approx((2 * 508 - 501) / 3)
