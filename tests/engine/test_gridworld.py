"""Gridworld's rules, its files and its env."""

import gymnasium
import pytest

import qcade.engine.envs  # noqa: F401
from qcade.engine.errors import InputError
from qcade.engine.grid import DOWN, RIGHT, UP
from qcade.engine.gridworld.grid import read_grid
from qcade.engine.gridworld.rules import EXIT
from qcade.engine.registry import make_game, make_visitors_game
from qcade.engine.rules import CHANCE


def landings(game, position, action):
    moved, chances = game.after(game.new_state(0, position), 0, action), {}
    for luck, chance in game.outcomes(moved).items():
        cell = int(game.after(moved, CHANCE, luck)["cell"])
        chances[cell] = chances.get(cell, 0) + chance
    return chances


def test_a_move_slips_to_each_side_with_half_the_noise():
    game = make_game("gridworld:grid=. . ./. S ./. . .,noise=0.3")
    assert landings(game, None, UP) == pytest.approx({1: 0.7, 3: 0.15, 5: 0.15})


def test_a_wall_or_an_edge_leaves_the_robot_where_it_was():
    game = make_game("gridworld:grid=. ./S #")
    assert landings(game, None, RIGHT) == pytest.approx({2: 0.9, 0: 0.1})
    assert landings(game, ". @\n. #", RIGHT) == pytest.approx({1: 1})


def test_an_exit_has_one_action_which_pays_its_number_and_no_living_reward():
    env = gymnasium.make("qcade/Gridworld-v0", grid="S 2.5", noise=0, living_reward=-0.25)
    assert env.reset(seed=0)[1]["action_mask"].tolist() == [1, 1, 1, 1, 0]
    assert env.step(DOWN)[1:3] == (-0.25, False)
    where, reward, ended, _, info = env.step(RIGHT)
    assert (where.tolist(), reward, ended, info["action_mask"].tolist()) == (
        [0, 1],
        -0.25,
        False,
        [0, 0, 0, 0, 1],
    )
    assert env.step(EXIT)[1:3] == (2.5, True)
    assert env.unwrapped.game.stats(env.unwrapped.state)["score"] == 2


@pytest.mark.parametrize(
    "text",
    [
        "_ _ +1\nS # -0.50",
        "\ufeff\r\n.\t.\t1.0  \r\ns\t#\t−.5\r\n\r\n",
        '".",".","1"\n"S","#","-5e-1"\n,,',
        "., ., 1,\nS, #, -0.5,",
        ".;.;1\nS;#;-0.5",
    ],
)
def test_a_grid_may_be_written_as_editors_and_spreadsheets_save_it(text):
    assert read_grid(text) == (((".", ".", "1"), ("S", "#", "-0.5")), 3)


def test_without_an_s_the_start_is_the_first_floor_from_the_bottom_left():
    assert read_grid(". . .\n1 # .").start == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S . 1\n. .", "line 2, column 3: this row has 2 cells"),
        ("S..1", "line 1, column 1: 'S..1' is not a cell"),
        ("S nan", "line 1, column 3: 'nan' is not a cell"),
        ("S 1e999", "line 1, column 3: expected a number up to 1,000,000 either way"),
        pytest.param("S " + "1" * 200_000 + "x", "is not a cell", id="endless digits"),
        ("S .\n. S", "line 2, column 3: this is a second start"),
        ("S . 0,5", "line 1, column 6: this comma may be part of a number"),
        ("S;0,5", "this comma may be part of a number"),
        ('S,"1,000"', "this comma may be part of a number"),
        ("S,,1", "line 1, column 3: this cell is empty"),
        ("# #", "all walls"),
        ("\n \n", "there is no grid here"),
        pytest.param((". " * 201 + "\n") * 200, "at most 40,000 cells", id="huge"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_grid(text)


def test_a_file_becomes_one_line_of_the_spec_but_not_for_a_visitor(tmp_path):
    (tmp_path / "mine.csv").write_text("_,1\nS,#\n")
    spec = f"gridworld:grid={tmp_path / 'mine.csv'}"
    assert make_game(spec).spec == "gridworld:grid=. 1/S #"
    with pytest.raises(InputError, match="unknown grid"):
        make_visitors_game(spec)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("@ .", "is 3×1"),
        ("@ . 1", "line 1, column 3: this game's grid has # here"),
        (". @# 1", "cannot stand on a wall"),
        ("@ # @1", "there is one robot"),
        ("next: slip\n@ # 1", "with a heading"),
        ("score: nan\n@ # 1", "expected a number"),
    ],
)
def test_a_position_must_fit_the_games_grid(position, cause):
    with pytest.raises(InputError, match=cause):
        make_game("gridworld:grid=S # 1").from_text(position)
