"""Snake's specs and mazes."""

import builtins
import io
import os
import zlib
from pathlib import Path

import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import game_type, make_game, make_visitors_game
from qcade.engine.snake import maze
from qcade.engine.snake.options import SnakeOptions

FROZEN = {
    "wall": (725366859, [213, 212, 211]),
    "pillars": (1611225455, [209, 208, 207]),
    "box": (2158732037, [209, 208, 207]),
    "cross": (230648638, [229, 228, 227]),
    "lanes": (1298509326, [209, 208, 207]),
    "rooms": (1228915971, [209, 208, 207]),
    "spiral": (186386294, [208, 207, 206]),
}
"""A checksum of the rows, and the cells on which the snake starts."""
MAZE, ONE_LINE = "....\n.##.\n....\n", "4/1##1/4"


def test_the_built_in_mazes_their_order_and_their_starts_never_change():
    """Stored matches name them. A new design needs a new name, and cannot join the levels."""
    found = {}
    for name in maze.BUILT_IN:
        game = make_game(f"snake:maze={name}")
        found[name] = zlib.crc32("".join(maze.maze_rows(name)).encode()), game.body(game.new_state(0), 0)
    assert list(found.items()) == list(FROZEN.items())


def test_the_browser_is_given_every_maze_file():
    files = (Path(maze.__file__).parent / "mazes").iterdir()
    assert set(game_type("snake").browser_tables()["mazes"]) == {file.stem for file in files}


@pytest.mark.parametrize(
    ("given", "spec", "length"),
    [
        ("snake:width=20,maze=none", "snake", 3),
        ("snake:grow=no", "snake:grow=false", 1),
        ("snake:grow=false,length=1", "snake:grow=false", 1),
        ("snake:grow=false,length=3", "snake:length=3,grow=false", 3),
        ("snake:length=1", "snake:length=1", 1),
        ("snake:maze=..../.##./2..", f"snake:maze={ONE_LINE}", 3),
        (f"snake:maze={MAZE}", f"snake:maze={ONE_LINE}", 3),
    ],
)
def test_a_spec_has_one_short_form_that_names_the_same_game(given, spec, length):
    game = make_visitors_game(given)
    assert (game.spec, game.stats(game.new_state(0))["length"]) == (spec, length)
    assert make_game(game.spec).options == make_game(game.resolved_spec).options == game.options


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("snakes=2,maze=box", "maze does not apply to a duel"),
        ("snakes=2,grow=false", "grow does not apply to a duel"),
        ("snakes=2,seconds=90", "seconds does not apply to a duel"),
        ("snakes=2,length=1", "a duel needs a length of at least 2"),
        ("snakes=2,height=3", "length 3 needs a height of at least 4"),
        ("wins=1", "wins needs snakes=2"),
        ("levels=true,maze=box", "maze does not go with levels"),
        ("levels=true,width=12", "width does not go with levels"),
        ("maze=box,height=12", "this maze is 20×20, so leave out the option height"),
        ("width=2,height=2", "no straight run of floor .* length=3"),
        ("maze=3/###", "no room for fruit"),
        ("maze=5/5/###2/1#3", "row 4, column 1 of the maze is walled off"),
        ("maze=4/3", "line 2, column 3: this row has 3 cells, but the first has 4"),
        ("maze=99999999999/4", "the first has"),
        ("maze=41/41", "line 1, column 41: a maze is at most 40 cells wide"),
        ("maze=4/0/4", "unknown maze '4/0/4'"),
        ("maze=0004/4", "unknown maze"),
        ("maze=labyrinth", "unknown maze 'labyrinth'; give a file, rows of .* one of: wall, pillars"),
        ("width=41", "its range is 2 to 40"),
        ("grow=sometimes", "grow='sometimes'"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(options, error):
    with pytest.raises(InputError, match=error):
        make_game(f"snake:{options}")


def test_wrapping_can_connect_a_maze():
    with pytest.raises(InputError, match="walled off"):
        make_game("snake:maze=3#1/3#1")
    assert make_game("snake:maze=3#1/3#1,wrap=true").size == 10


@pytest.mark.parametrize(
    "contents",
    [MAZE, "\ufeff\r\n....  \r\n.##.\r\n....\r\n\r\n", "....\r.##.\r....", ".,.,.,.\n.,#,#,.\n.,.,.,."],
)
def test_a_maze_file_becomes_a_spec_that_needs_no_file(tmp_path, contents):
    (tmp_path / "mine.txt").write_bytes(contents.encode())
    assert make_game(f"snake:maze={tmp_path / 'mine.txt'}").spec == f"snake:maze={ONE_LINE}"


def test_an_edited_maze_file_is_read_again(tmp_path):
    for width in 4, 5:
        (tmp_path / "mine.txt").write_text(f"{'.' * width}\n" * 2)
        assert make_game(f"snake:maze={tmp_path / 'mine.txt'}").width == width


def test_a_path_object_is_a_file_even_with_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("box").write_text(MAZE)
    assert [SnakeOptions.parse("snake", {"maze": box}).maze for box in (Path("box"), "box")] == [
        ONE_LINE,
        "box",
    ]


@pytest.mark.parametrize(
    ("contents", "error"),
    [
        (b"\n....\n.%%.\n", "mine.txt: line 3, column 2: '%' is not a cell; write one of . #"),
        (b"....\n.....\n", "mine.txt: line 2, column 5: this row has 5 cells"),
        (b"..\n" * 41, "mine.txt: line 41, column 1: a maze is at most"),
        (b"....", "mine.txt: line 1, column 1: a maze is at least 2"),
        (b"", "mine.txt: there is no board here"),
        (bytes(range(256)), "mine.txt: it is not text in a known encoding"),
        ("....\n....".encode("utf-16")[:-1], "mine.txt: it is not text in a known encoding"),
    ],
)
def test_a_bad_maze_file_is_refused_with_its_name_and_the_place(tmp_path, contents, error):
    (tmp_path / "mine.txt").write_bytes(contents)
    with pytest.raises(InputError, match=error):
        make_game(f"snake:maze={tmp_path / 'mine.txt'}")


def test_a_folder_is_not_a_maze(tmp_path):
    with pytest.raises(InputError, match="it cannot be read"):
        make_game(f"snake:maze={tmp_path}")


def test_a_visitor_can_neither_read_a_file_nor_learn_whether_it_exists(tmp_path, monkeypatch):
    def refusal():
        touched = []
        with monkeypatch.context() as watching, pytest.raises(InputError) as error:  # noqa: PT012
            for module, name in (builtins, "open"), (io, "open"), (os, "stat"), (os.path, "expanduser"):
                watching.setattr(module, name, lambda path, *_, **__: touched.append(path))
            make_visitors_game(spec)
        assert not touched
        return str(error.value)

    spec = f"snake:maze={tmp_path / 'mine.txt'}"
    make_game("snake")  # imports read files of their own
    while_missing = refusal()
    (tmp_path / "mine.txt").write_text(MAZE)
    assert make_game(spec).width == 4
    assert refusal() == while_missing
