"""The timed game and the duel, and that Pac-Man and a ghost never pass through each other."""

import random

import pytest

from qcade.engine.errors import InputError
from qcade.engine.grid import LEFT, RIGHT, STEPS, UP
from qcade.engine.pacman.board import CELL, STOP
from qcade.engine.registry import make_game
from qcade.engine.timing import Beat

from .pacmen import Board, corridor, play_on

CROSSROADS = "%%%%%%%%%%/%     %Po%/% % % %.%%/%  G  %%%%/% % % %%%%/%     %%%%/%%%%%%%%%%"


def moves_in(board, move):
    while not board.outcome:
        board.play(move)
    return board.stats["moves"]


@pytest.mark.parametrize(("speed", "moves"), [(8, 80), (4, 40)])
def test_no_move_falls_at_or_after_the_time_limit(speed, moves):
    board = Board(corridor("%P.%"), seconds=10, speed=speed)
    assert board.game.beat(board.state) == Beat(0, 1000 // speed, 10_000)
    assert (moves_in(board, "stop"), board.outcome) == (moves, ("Time is up", False))


def test_without_lives_a_catch_costs_three_seconds_and_no_points():
    board = Board(corridor("%.PG%", "score: 70"), seconds=20, lives=0)
    assert board.game.beat(board.play("right").state).due == 3125
    assert (moves_in(board, "right"), board.stats["deaths"], board.score) == (7, 7, 70)
    assert (board.outcome, board.view["lives"]) == (("Time is up", False), None)


def test_in_a_duel_nothing_moves_until_both_have_chosen_and_either_may_be_first():
    board = Board(CROSSROADS, players=2)
    game, start = board.game, board.state
    for player, action in (0, RIGHT), (1, UP):
        waiting = game.after(start, player, action)
        assert (game.view(waiting), game.to_move(waiting)) == (game.view(start), [1 - player])
        assert game.concealed(waiting, 1 - player, 0) == game.concealed(start, 1 - player, 0)
    assert game.after(game.after(start, 0, RIGHT), 1, UP) == game.after(game.after(start, 1, UP), 0, RIGHT)


@pytest.mark.parametrize(
    ("ghost", "wish", "then"),
    [
        ("row 4, column 4, left", "down", "row 5, column 4, down"),
        ("row 4, column 4, left", "right", "row 4, column 3, left"),  # it may not turn back
        ("row 4, column 3, left", "up", "row 4, column 2, left"),  # a wall
        ("row 2, column 2, left", "up", "row 3, column 2, down"),  # a bend
        ("row 4, column 5, left, progress 8", "up", "row 4, column 4, up, progress 8"),
        ("row 4, column 4, left, scared 9", "up", "row 4, column 4, up, progress 8, scared 8"),
    ],
)
def test_a_steered_ghost_goes_as_wished_if_it_may_and_else_keeps_on(ghost, wish, then):
    assert Board(f"ghost-1: {ghost}/{CROSSROADS}", players=2).play(f"stop+{wish}")["ghost-1"] == then


def test_a_capsule_scares_a_steered_ghost_but_does_not_turn_it():
    board = Board(f"ghost-1: row 4, column 3, left/{CROSSROADS}", players=2).play("right+left")
    assert board["ghost-1"] == "row 4, column 3, left, progress 8, scared 47"
    assert board.state["scores"].tolist() == [50, -50]


def test_the_other_ghosts_move_by_themselves():
    board = Board(corridor("%P.    1  2%"), players=2).play("stop+left")
    assert (board["ghost-1"], board["ghost-2"]) == (
        "row 2, column 7, left",
        "row 2, column 11, left, progress 14",
    )


def test_a_duel_needs_a_ghost_in_its_maze_and_in_a_position():
    with pytest.raises(InputError, match="a duel needs a maze with a ghost"):
        Board(corridor("%P. %"), players=2)
    with pytest.raises(InputError, match="a duel needs a maze with a ghost"):
        Board(corridor("%P.G%"), players=2).game.from_text("%%%%%\n%P. %\n%%%%%")


@pytest.mark.parametrize("row", ["%.oP_o___1_2%", "_o.P_o_1__2_", "P_o.o_2___1_"])
@pytest.mark.parametrize(
    "options",
    ["rules=classroom", "lives=9", "lives=9,level=3,ghosts=random", "lives=9,level=5", "lives=9,players=2"],
)
def test_pacman_and_a_ghost_never_pass_through_each_other(row, options):
    """In one corridor, the gap between them can change sign only by way of zero, or round the tunnel."""
    game = make_game(f"pacman:maze={corridor(row)},{options}")
    length, dice, meetings = CELL * len(row), random.Random(0), 0

    def gap(state, number):
        ghost = state["ghosts"][number]
        across = STEPS[ghost["heading"]][0] if ghost["heading"] in (LEFT, RIGHT) else 0
        ahead = CELL * (int(ghost["cell"]) - int(state["pacman"])) + across * int(ghost["progress"])
        return (ahead + length // 2) % length - length // 2

    for seed in range(12):
        for before, _, _, after in play_on(game, game.new_state(seed), dice, 250):
            meetings += bool(after["fate"] or after["touched"])
            for number in () if after["fate"] else (0, 1):
                was, now = before["ghosts"][number], after["ghosts"][number]
                if was["away"] or now["away"] or STOP in (was["heading"], now["heading"]):
                    continue  # it was put somewhere, and did not walk there
                assert abs(gap(after, number)) > 0.7 * CELL
                assert gap(before, number) * gap(after, number) > 0 or abs(gap(after, number)) > 3 * CELL
    assert meetings >= 10
