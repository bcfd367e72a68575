"""The arcade's rules, one at a time. A second is 8 moves."""

import itertools

import pytest

from .pacmen import Board, corridor

CHASE = "phase: 60"
HALL = "/".join(
    ["%" * 14, "%1          2%", *["%            %"] * 3, "%     P     .%", "%3          4%", "%" * 14]
)
CROSSROADS = "%%%%%%%/%P   .%/% % % %/%  G  %/% % % %/%     %/%%%%%%%"
APART = "%%%%%%%%%%%/%Po o    .%/%%%%%%%%%%%/%    G    %/%%%%%%%%%%%"  # the ghost cannot get to him
LOOP = "%%%%%%%%/%P.%%%%%/%%%%%%%%/    G   /%%%%%%%%"  # a tunnel, with no bend
HOUSE = "%%%%%%%%%%%%/%P.       1%/%%%%%%%%-%%%/%%%%%%%234%%/%%%%%%%%%%%%"


def targets(text):
    return [(ghost["target"]["x"], ghost["target"]["y"]) for ghost in Board(text).view["ghosts"]]


def test_a_dot_pays_10_a_capsule_50_and_a_move_is_free():
    board = Board(corridor("%P .o......%"))
    assert [board.play(move).events["points"] for move in ("stop", "right", "right", "right")] == [
        0,
        0,
        10,
        50,
    ]


def test_scattering_ghosts_head_for_a_corner_each():
    assert targets(HALL) == [(13, 0), (0, 0), (13, 7), (0, 7)]


def test_chasing_ghosts_head_for_him_four_ahead_and_two_ahead_mirrored_from_the_first():
    assert targets(f"{CHASE}/pacman: row 6, column 7, up/{HALL}")[:3] == [(6, 5), (6, 1), (11, 5)]
    assert targets(f"{CHASE}/pacman: row 6, column 7, right/{HALL}")[:3] == [(6, 5), (10, 5), (15, 9)]


@pytest.mark.parametrize(("column", "target"), [(5, (4, 6)), (6, (0, 7))])
def test_the_fourth_chases_from_eight_cells_away_and_no_nearer(column, target):
    assert targets(f"{CHASE}/pacman: row 7, column {column}/{HALL}")[3] == target


@pytest.mark.parametrize(
    ("pacman", "heading", "way"),
    [
        ("row 6, column 4", "right", "down"),
        ("row 2, column 2", "left", "up"),  # each of the rest is a tie
        ("row 6, column 2", "left", "left"),
        ("row 6, column 6", "down", "down"),
        ("row 4, column 2", "right", "up"),  # it may not turn back
    ],
)
def test_a_ghost_takes_the_exit_nearest_its_target_and_ties_go_up_left_down_right(pacman, heading, way):
    assert Board(f"{CHASE}/pacman: {pacman}/ghost-1: row 4, column 4, {heading}/{CROSSROADS}").odds() == {
        way: 1
    }


def test_a_scared_ghost_turns_at_random():
    odds = Board(f"ghost-1: row 4, column 4, left, scared 9/{CROSSROADS}").odds()
    assert odds == pytest.approx(dict.fromkeys(["up", "down", "left"], 1 / 3))


def test_scatter_and_chase_alternate_and_ghosts_reverse_exactly_when_either_ends():
    board, modes, reversals, heading = Board(LOOP), [], [], None
    for move in range(100 * 8):
        modes.append(board.view["ghosts"][0]["target"]["scattering"])
        heading, last = int(board.play("stop").state["ghosts"][0]["heading"]), heading
        reversals += [(move + 1) / 8] if last is not None and heading == last ^ 2 else []
    lengths = [(scatters, len(list(run)) / 8) for scatters, run in itertools.groupby(modes)]
    assert lengths == list(zip([True, False] * 4, [7, 20, 7, 20, 5, 20, 5, 16], strict=True))
    assert reversals == [7, 27, 34, 54, 59, 79, 84]


def test_a_capsule_turns_ghosts_back_at_half_speed_and_stops_the_phase_clock():
    board = Board(f"ghost-1: row 4, column 6, right, progress 4/{APART}").play("right")
    assert (board["ghost-1"], board["phase"]) == ("row 4, column 6, left, progress 4, scared 47", None)


@pytest.mark.parametrize(("level", "seconds"), [(1, 6), (2, 5), (5, 2), (6, 1), (20, 1)])
def test_fright_shortens_by_level(level, seconds):
    board = Board(APART, level=level).play("right").play("stop", 8 * seconds - 2)
    assert [board.view["ghosts"][0]["scared"], board.play("stop").view["ghosts"][0]["scared"]] == [1, 0]


@pytest.mark.parametrize(("level", "sixteenths"), [(1, 14), (2, 15), (4, 15), (5, 16)])
def test_ghosts_quicken_by_level(level, sixteenths):
    ghost = Board(f"ghost-1: row 4, column 3, right/{APART}", level=level).play("stop", 4).view["ghosts"][0]
    assert 16 * (ghost["cell"] % 11 - 2) + ghost["progress"] == 4 * sixteenths


def test_ghosts_pay_200_400_800_and_1600_on_one_capsule():
    board = Board(corridor("%.Po1234%"))
    eaten = [each["points"] for _ in range(5) for each in board.play("right").events["ghosts_eaten"]]
    assert (eaten, board.score) == ([200, 400, 800, 1600], 3050)


def test_a_second_capsule_starts_again_from_200():
    board = Board(corridor("%....PoG%", "streak: 2", "ghost-1: row 2, column 8, scared 9")).play("right")
    assert (board.events["ghosts_eaten"], board.score) == ([{"ghost": 0, "points": 200}], 250)


def test_an_eaten_ghost_is_away_for_four_seconds_and_comes_back_unscared():
    board = Board(corridor("%.Po     G%", "ghost-1: row 2, column 4")).play("right").play("stop", 30)
    assert board["ghost-1"] == "row 2, column 4, away 1"
    assert board.play("stop")["ghost-1"] == "row 2, column 10"


def test_ghosts_leave_the_house_by_its_door_three_seconds_apart():
    board = Board(HOUSE)
    assert [ghost["away"] for ghost in board.view["ghosts"]] == [0, 6, 30, 54]
    assert board.play("stop", 6)["ghost-2"] == "row 2, column 9"


def test_neither_pacman_nor_a_ghost_goes_in_by_the_door():
    board = Board(f"pacman: row 2, column 9/{HOUSE}")
    assert board.game.legal_actions(board.state, 0) == [1, 3, 4]
    assert Board(f"ghost-1: row 2, column 9, left/{HOUSE}", ghosts="random").odds() == {"left": 1}


def test_a_capsule_does_not_scare_a_ghost_in_the_house():
    board = Board(HOUSE.replace("P. ", "Po.")).play("right")
    assert [ghost["scared"] for ghost in board.view["ghosts"]] == [47, 0, 0, 0]


def test_a_ghost_that_comes_out_onto_him_catches_him():
    board = Board(f"pacman: row 2, column 9/ghost-1: hidden/{HOUSE}").play("stop", 6)
    assert (board.events["fate"], board.events["caught_by"]) == ("caught", 1)


def test_fruit_comes_to_the_start_with_seven_and_three_tenths_of_the_food_left():
    board = Board(corridor("%P..........%"))
    timers = [int(board.play("right")["fruit"] or 0) for _ in range(9)]
    assert timers == [0, 0, 79, 78, 77, 76, 79, 78, 77]
    assert board.view["fruit"] == {"cell": 14, "points": 100, "left": 77, "of": 80}
    assert board.play("stop", 77).view["fruit"] is None


@pytest.mark.parametrize(("level", "points"), [(1, 100), (2, 300), (8, 5000), (20, 5000)])
def test_fruit_pays_by_level_and_once(level, points):
    board = Board(corridor("%P .%", "fruit: 9", "pacman: row 2, column 3"), level=level).play("left")
    assert (board.events["ate"], board.play("stop").score) == ("fruit", points)


def test_being_caught_costs_a_life_and_puts_everyone_back_but_not_the_dots():
    board = Board(corridor("%P..G%", "fruit: 9", CHASE)).play("right stop")
    assert (board.events["fate"], board.events["restarted"], board.stats["lives"]) == ("caught", True, 2)
    assert (board["pacman"], board["ghost-1"]) == ("row 2, column 2, left", "row 2, column 5")
    assert (board.view["rows"][1], board["fruit"], board["phase"]) == ("%P_.1%", None, None)


def test_the_third_catch_ends_the_game():
    board = Board(corridor("%.PG%"))
    assert [board.play("right").outcome for _ in range(3)] == [None, None, ("Caught by a ghost", False)]


def test_ten_thousand_points_bring_one_more_life():
    board = Board(corridor("%P....%", "score: 9980"))
    assert [board.play("right").stats["lives"] for _ in range(3)] == [3, 4, 4]


def test_a_level_ends_only_once_the_capsules_are_eaten_too_and_the_next_is_full():
    board = Board(corridor("%P.o%"))
    assert [board.play("right").view["level"] for _ in range(2)] == [1, 2]
    assert (board.events["fate"], board.view["rows"][1], board.stats["dots_left"]) == ("cleared", "%P.o%", 2)


def test_the_last_dot_clears_the_level_even_on_a_ghost():
    board = Board(corridor("%P.G%", "ghost-1: row 2, column 3")).play("right")
    assert (board.stats["levels_cleared"], board.stats["lives"]) == (1, 3)


def test_three_levels_are_a_win_and_the_last_ends_the_game():
    board = Board(corridor("%P.%"), levels=4)
    assert [board.game.won(board.play("right").state) for _ in range(4)] == [False, False, True, True]
    assert (board.outcome, board.view["level"], board.view["fruit"]) == (
        ("Cleared every level", True),
        4,
        None,
    )


def test_a_tunnel_leads_to_the_other_side():
    board = Board(corridor("P .% .")).play("left")
    assert (board["pacman"], board.score) == ("row 2, column 6, left", 10)


def test_ghosts_slow_to_half_within_three_cells_of_a_tunnels_end():
    speeds = [Board(f"ghost-1: row 4, column {x + 1}/{LOOP}").view["ghosts"][0]["speed"] for x in range(8)]
    assert speeds == [8, 8, 8, 14, 14, 8, 8, 8]
