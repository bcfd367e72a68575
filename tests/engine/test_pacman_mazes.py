"""Mazes: the built-in ones, the generator's, and people's own. And the options that go with them."""

import random
import zlib

import numpy as np
import pytest

from qcade.engine.errors import InputError
from qcade.engine.pacman.board import CONTENT, EXITS_SHIFT, WALL
from qcade.engine.pacman.game import Pacman
from qcade.engine.pacman.maze import BUILT_IN, reachable
from qcade.engine.registry import make_game, make_visitors_game

MINE = "%%%%%%\n .P o\n%G%%.%\n%%%%%%\n"
ONE_LINE = "%%%%%%/_.P_o_/%G%%.%/%%%%%%"


def rows_of(maze, seed=0):
    game = make_game(f"pacman:maze={maze}")
    return game.view(game.new_state(seed))["rows"]


def checksum(rows):
    return zlib.crc32("/".join(rows).encode())


def test_the_built_in_mazes_and_the_generator_never_change():
    """Stored matches name them. Add a new maze, or a new generator, under a new name."""
    sums = {maze: checksum(rows_of(maze)) for maze in BUILT_IN}
    sums["random"] = checksum(row for seed in range(50) for row in rows_of("random", seed))
    assert sums == {
        "grand": 560315561,
        "courtyard": 2189401717,
        "cellar": 600065509,
        "gallery": 2545638734,
        "parlour": 157123640,
        "nook": 2673907141,
        "gamble": 1272639920,
        "random": 761184157,
    }


def assert_full_size(game, state):
    rows, cells = game.view(state)["rows"], state["cells"][: 28 * 31]
    floor, outside = (cells & CONTENT != WALL).reshape(31, 28), reachable(state, game.tables)
    assert np.array_equal(floor, floor[:, ::-1])
    assert floor.sum() - outside.sum() == 6 * 3, "all is connected but the inside of the house"
    assert not np.isin(cells[outside] >> EXITS_SHIFT, [1, 2, 4, 8]).any(), "no dead end"
    lanes = outside.reshape(31, 28)
    assert not (lanes[1:, 1:] & lanes[1:, :-1] & lanes[:-1, 1:] & lanes[:-1, :-1]).any(), "no wide corridor"
    assert floor[:, 0].sum() in (1, 2), "tunnels"
    assert ["".join(rows).count(mark) for mark in "oP-"] == [4, 1, 2]
    assert 220 < state["left"] < 300
    assert state["ghosts"]["away"].tolist() == [0, 6, 30, 54]


def test_the_default_maze_is_full_size_symmetric_and_without_dead_ends():
    game = make_game("pacman")
    assert_full_size(game, game.new_state(0))


def test_so_is_every_generated_maze_and_each_seed_has_its_own():
    game = make_game("pacman:maze=random")
    states = [game.new_state(seed) for seed in range(300)]
    for state in states:
        assert_full_size(game, state)
    assert len({state["cells"].tobytes() for state in states}) == 300


def test_a_seed_generates_the_same_maze_under_either_rules_and_it_reads_back():
    game = make_game("pacman:rules=classroom,maze=random")
    state = game.new_state(3)
    assert game.view(state)["rows"] == rows_of("random", 3)
    assert np.array_equal(game.from_text(game.to_text(state))["cells"], state["cells"])


@pytest.mark.parametrize(
    "text",
    [
        MINE,
        "\ufeff\r\n" + MINE.replace("\n", "  \r\n") + "\r\n",
        MINE.replace("\n", "\r"),
        MINE.replace(".%\n", ".%%\n"),  # a surplus wall
        "  " + MINE.replace("\n", "\n  "),
        MINE.replace(" ", "\xa0"),
    ],
)
def test_a_file_becomes_one_line_however_it_was_saved(text, tmp_path):
    (tmp_path / "mine.lay").write_bytes(text.encode())
    assert make_game(f"pacman:maze={tmp_path / 'mine.lay'}").spec == f"pacman:maze={ONE_LINE}"
    assert Pacman.maze_option(text) == ONE_LINE


def test_a_visitor_gives_a_maze_on_one_line_and_never_a_path(tmp_path):
    (tmp_path / "mine.lay").write_text(MINE)
    assert make_visitors_game(f"pacman:maze={ONE_LINE}").width == 6
    with pytest.raises(InputError, match=r"unknown maze .*; give its rows .* one of: grand, .*, random"):
        make_visitors_game(f"pacman:maze={tmp_path / 'mine.lay'}")


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ("", "there is no maze here"),
        ("%%%%/%P %/%%%%", "no dot"),
        ("%%%%/%..%/%%%%", "needs a P"),
        ("/%%%%%/%P%.%/%%%%%", "line 3, column 4: Pac-Man cannot get here"),
        ("/%%%%%%/%P.%o%/%%%%%%", "line 3, column 5: Pac-Man cannot get here"),
        ("%%%%%/%P-.%/%%%%%", "line 2, column 4: Pac-Man cannot get here"),
        ("%%%%%/%P.P%/%%%%%", "line 2, column 4: there is only one Pac-Man"),
        ("%%%%%%/%P.%G%/%%%%%%", "line 2, column 5: this ghost is walled in"),
        ("%%%%%%%%%/%P.GGGGG%/%%%%%%%%%", "line 2, column 8: a maze has at most 4 ghosts"),
        ("%%%%/%P#%/%%%%", "line 2, column 3: '#' is not a cell"),
        ("%%%%/%P..%/%%%%", "line 2, column 5: this row has 5 cells, but the others have 4"),
        ("%%%%%/%P.%/%%%%%", "line 2, column 4: this row has 4 cells, but the others have 5"),
        ("%%%%/%P.%//%%%%", "line 3, column 1: there is a blank line"),
        ("%P.%", "this maze is 4×1"),
        (f"{'%' * 49}/P{'.' * 48}/{'%' * 49}", "this maze is 49×3"),
    ],
)
def test_a_bad_maze_is_refused_with_the_reason_and_the_place(rows, error, tmp_path):
    (tmp_path / "bad.lay").write_text(rows.replace("/", "\n"))
    with pytest.raises(InputError, match=f"bad.lay: .*{error}"):
        make_game(f"pacman:maze={tmp_path / 'bad.lay'}")


def test_in_the_classroom_a_capsule_may_be_out_of_reach():
    assert make_game("pacman:rules=classroom,maze=%%%%%%/%P.%o%/%%%%%%").blank["left"] == 1


def test_any_maze_that_is_accepted_keeps_its_shape_on_one_line_and_as_a_position():
    dice, accepted = random.Random(0), 0
    for _ in range(600):
        rows = [dice.choices("%%%   ..oG-", k=dice.choice([4, 4, 4, 5])) for _ in range(dice.choice([3, 4]))]
        dice.choice(rows)[dice.randrange(4)] = "P"
        try:
            maze = Pacman.maze_option("\n".join(map("".join, rows)))
        except InputError:
            continue
        accepted += 1
        game = make_game(f"pacman:maze={maze}")
        state = game.new_state(0)
        assert (game.options.maze, game.new_state(0, game.to_text(state))) == (maze, state)
    assert accepted > 100


@pytest.mark.parametrize(
    ("given", "ghosts", "spec"),
    [
        ("ghosts=arcade", "arcade", "pacman"),
        ("ghosts=random", "random", "pacman:ghosts=random"),
        ("rules=classroom", "random", "pacman:rules=classroom"),
        ("ghosts=random,rules=classroom", "random", "pacman:rules=classroom"),
        ("ghosts=arcade,rules=classroom", "arcade", "pacman:rules=classroom,ghosts=arcade"),
    ],
)
def test_the_default_ghosts_follow_the_rules(given, ghosts, spec):
    game = make_game(f"pacman:{given}")
    assert (game.options.ghosts, game.spec) == (ghosts, spec)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("rules=classroom,lives=2", "lives needs rules=arcade"),
        ("lives=0", "needs a time limit"),
        ("players=2,sight=3", "sight does not apply to a duel"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, error):
    with pytest.raises(InputError, match=error):
        make_game(f"pacman:{options}")
