"""Level files, the forms that the `level` option takes, and the built-in levels."""

import builtins
import io
import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from qcade.engine.errors import InputError
from qcade.engine.match3.game import Match3
from qcade.engine.match3.level import Level, read_level
from qcade.engine.match3.levels import BUILT_IN, SETS, checked_level, code_of, levels_named
from qcade.engine.match3.options import Match3Options
from qcade.engine.registry import make_game, make_visitors_game

TEXT = "colors: 5\nname: Corner\nmoves: 25\nspecials: on\ngoal: red 20, blue 15\n#....\n..r..\n.....\n"
LEVEL = Level(("#....", "..r..", "....."), 5, "Corner", 25, specials=True, goal=(("red", 20), ("blue", 15)))


def game_with(**options):
    return Match3(Match3Options.parse("match3", options))


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff\r\n" + TEXT.replace("\n", "  \r\n\r\n"),
        (
            "Name : Corner\nColours:5\nMoves: 25\nSpecials: Yes\nGoal: Blue=15; Red: 20\n"
            "# . . . .\n. . R . .\n....."
        ),
        (
            'name: Corner,,\ncolors:,5\nmoves: 25\nspecials: TRUE\n"goal: red 20, blue 15",,\n'
            "#,.,.,.,.\n..r..\n....."
        ),
    ],
    ids=["plain", "editor", "by hand", "spreadsheet"],
)
def test_a_level_file_is_read_however_it_was_saved(text):
    assert read_level(text) == LEVEL
    assert read_level(text).text() == TEXT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("....", "line 1, column 1: say how many colours"),
        ("colors: 8/....", "line 1, column 9: expected a whole number from 3 to 7"),
        ("colors: 2/....", "line 1, column 9: .* cascades would not end"),
        ("colors: 5/colours: 5/....", "line 2, column 10: colors is given twice"),
        ("colors: 5/size: 4/....", "line 2, column 1: unknown key 'size'"),
        ("colors: 5/moves: 0/....", "line 2, column 8: expected a whole number from 1 to 1000"),
        ("colors: 5/goal: orange 5/....", "line 2, column 7: a level of 5 colours has no orange"),
        ("colors: 5/goal: red/....", "line 2, column 7: say how much"),
        ("colors: 5/goal: score 1,500/....", "line 2, column 15: unknown value '500'"),
        ("colors: 5/goal: score 1.500/....", "line 2, column 13: expected a whole number"),
        ("colors: 5/goal: red 1, red 2/....", "line 2, column 14: red is given twice"),
        ("colors: 5/..o.", "line 2, column 3: a level of 5 colours has no orange"),
        ("colors: 5/..../...", "line 3, column 3: this row has 3 cells"),
        ("colors: 5/..........", "line 2, column 10: a level is at most 9×9, and this one is 10×1"),
        ("colors: 5/.g../.g../.g..", "line 2, column 2: three green tiles already make a run"),
        ("colors: 5/../..", "can never have a move"),
        ("colors: 5/...#.../#######/...#...", "can never have a move"),
        ("colors: 5/rgby", "the preset tiles leave no way to deal"),
        ("colors: 3/rr.gg/..b../..b..", "the preset tiles leave no way to deal"),
    ],
)
def test_a_bad_level_is_refused_with_the_reason(text, message):
    with pytest.raises(InputError, match=message):
        checked_level(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "code",
    [
        "colors:7/....",
        "colors:7/#.#/...",
        "colors:4/rrgr/bgby",
        "colors:3/specials:on/" + "/".join(["." * 9] * 9),
    ],
    ids=["smallest", "one pattern", "all preset", "longest cascades"],
)
def test_an_extreme_level_plays_to_its_end(code):
    game = make_game(f"match3:level={code}")
    state = game.new_state(0)
    while not game.is_over(state):
        game.step(state, 0, game.legal_actions(state, 0)[0])
    assert game.stats(state)["moves"] == 100


def test_every_form_of_a_level_makes_the_same_game(tmp_path, monkeypatch):
    (file := tmp_path / "corner.txt").write_text(TEXT)
    monkeypatch.setenv("HOME", str(tmp_path))
    code = "name:Corner/moves:25/colours:5/specials:on/goal:red+20+blue+15/#..../..r../....."
    for form in (TEXT, code, code_of(LEVEL), file, str(file), "~/corner.txt", tmp_path, str(tmp_path), "~"):
        game = game_with(level=form)
        assert game.levels == [LEVEL]
        assert make_game(game.spec).levels == game_with(**game.options.model_dump()).levels == [LEVEL]


@pytest.mark.parametrize("name", ["a, b=c", "50% / 100%2F", "x+y #1: é 日本", "colors: 3"])
def test_a_name_survives_the_spec(name):
    game = game_with(level=TEXT.replace("Corner", name))
    assert make_visitors_game(game.spec).levels[0].name == name


def test_a_folder_is_read_afresh_and_its_other_files_are_left_alone(tmp_path):
    for name in (".hidden.txt", "README.md", "ReadMe.txt", "notes.txt", "LICENSE", "Makefile", "plot.png"):
        (tmp_path / name).write_text("not a level")
    with pytest.raises(InputError, match="holds no level files"):
        make_game(f"match3:level={tmp_path}")
    for colours in (4, 5):
        (tmp_path / "first.txt").write_text(f"colors: {colours}\n....")
        (level,) = make_game(f"match3:level={tmp_path}").levels
        assert (level.name, level.colours) == ("first", colours)
    (tmp_path / "second.txt").write_text("colors: 5\n..x.")
    with pytest.raises(InputError, match=re.escape("second.txt: line 2, column 3")):
        make_game(f"match3:level={tmp_path}")


@pytest.mark.parametrize("name", ["corner", "corner.csv", "CORNER.TXT", "noteslike.lvl"])
def test_a_folders_level_may_be_saved_on_windows_under_any_of_the_usual_names(tmp_path, name):
    (tmp_path / name).write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    assert game_with(level=tmp_path).levels == [LEVEL]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["corner.txt", "corner.csv"])
def test_a_level_may_be_in_any_of_notepads_encodings(tmp_path, name, encoding):
    (tmp_path / name).write_text(TEXT.replace("Corner", "L’été – 2"), encoding=encoding, newline="\r\n")
    (tmp_path / "Thumbs.db").write_bytes(bytes(range(256)))
    (tmp_path / "desktop.ini").write_text("[.ShellClassInfo]", encoding="utf-16")
    assert game_with(level=tmp_path).levels == [replace(LEVEL, name="L’été – 2")]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ("Candy™", "5€", "A→B", "№ 3", "한글", "🍬")),
        *((name, "cp1252") for name in ("Øst", "Candy™", "5€", "Río")),
    ],
)
def test_one_odd_letter_in_a_levels_name_is_read_as_written(tmp_path, name, encoding):
    (tmp_path / "corner.txt").write_text(TEXT.replace("Corner", name), encoding=encoding)
    assert game_with(level=tmp_path).levels == [replace(LEVEL, name=name)]


@pytest.mark.parametrize("name", ["v1.2.txt", "v1.2.txt.txt", "v1.2.LVL.txt"])
def test_an_added_suffix_is_no_part_of_a_levels_name(tmp_path, name):
    (tmp_path / name).write_text("colors: 4\n....")
    assert game_with(level=tmp_path).levels[0].name == "v1.2"


def test_a_path_is_a_path_even_if_it_is_spelled_like_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("default").mkdir()
    Path("default/corner.txt").write_text(TEXT)
    assert make_game(game_with(level=Path("default")).spec).levels == [LEVEL]
    assert len(game_with(level="default").levels) == 30


def test_a_visitors_path_is_refused_without_a_look_at_the_disk(tmp_path, monkeypatch):
    (file := tmp_path / "corner.txt").write_text(TEXT)
    looks = []
    with monkeypatch.context() as patch:
        for module, name in (
            (os, "stat"),
            (os, "listdir"),
            (os, "scandir"),
            (io, "open"),
            (builtins, "open"),
        ):
            patch.setattr(module, name, lambda *arguments, **_: looks.append(arguments))
        for path in (file, tmp_path, "~", "."):
            with pytest.raises(InputError, match="unknown level"):
                make_visitors_game(f"match3:level={path}")
    assert looks == []


def test_the_moves_option_overrides_a_levels_own_limit_which_overrides_100():
    games = game_with(level=TEXT, moves=100), game_with(level=TEXT), game_with()
    assert [make_game(game.spec).levels[0].moves for game in games] == [100, 25, 100]
    with pytest.raises(InputError, match=r"moves='0'.*its range is 1 to 1000"):
        make_game("match3:moves=0")


def test_rotating_gives_each_distinct_turn_once():
    def turns(code):
        return {"/".join(level.rows) for level in game_with(level=code, rotate=True).levels}

    assert turns("colors:5/#../.r.") == {".#/r./..", ".r./..#", "../.r/#."}
    assert turns("colors:5/....") == {"./././.", "...."}
    assert game_with(level="rotated").levels == game_with(rotate=True).levels


def test_the_default_levels_are_thirty_shapes_of_4_to_7_colours_that_seldom_shuffle():
    levels = levels_named("default")
    shapes = {frozenset(turned.rows for turned in [level, *level.rotations()]) for level in levels}
    assert len(levels) == len(shapes) == 30
    assert Counter(level.colours for level in levels).keys() == {4, 5, 6, 7}
    for level in levels:
        game = game_with(level=level.name.lower(), moves=200)
        state = game.new_state(0)
        while not game.is_over(state):
            legal = game.legal_actions(state, 0)
            game.step(state, 0, legal[state["moves"] % len(legal)])
        assert state["shuffles"] < 15, level.name


def test_every_built_in_level_has_a_name_of_its_own_and_would_be_accepted_as_a_file():
    assert len({*BUILT_IN, *SETS, "rotated"}) == sum(map(len, SETS.values())) + len(SETS) + 1
    for name, path in BUILT_IN.items():
        assert game_with(level=path).levels == game_with(level=name).levels
