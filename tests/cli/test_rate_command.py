"""`qcade rate`."""

import csv
import json
import re
from pathlib import Path

import pytest
from PIL import Image

LEVEL = "colors: 5\nmoves: 6\ngoal: red 8\n.....\n.....\n..#..\n.....\n"


@pytest.fixture
def folder():
    made = Path("levels")
    made.mkdir()
    (made / "first.txt").write_text(LEVEL)
    (made / "second.txt").write_text(LEVEL.replace("moves: 6", "name: =1+1 $é$\nmoves: 9"), encoding="utf-8")
    return made


def test_a_folder_is_rated_as_eval_would_find(qcade, folder):
    levels = qcade("rate levels --games 30 --seed 7 --json").json["levels"]
    evaluation = qcade("eval match3:level=levels/first.txt regular --games 30 --seed 7 --json").json
    skill = levels[0]["skills"]["regular"]
    assert [level["name"] for level in levels] == ["first", "=1+1 $é$"]
    assert skill["pass_rate"] == {"value": evaluation["win_rate"], "ci95": evaluation["win_rate_ci95"]}
    assert skill["score"]["value"] == evaluation["mean"]


def test_the_report_says_whose_rates_these_are(qcade, folder):
    shown = qcade("rate levels/first.txt pebble --games 3 --target 0.8").out
    assert "first: red 8 in 6 moves" in shown
    assert "moves for 80%" in shown
    assert "Pebble: no goal" in shown
    assert "not calibrated to people" in shown


def test_a_file_saved_on_windows_rates_the_same(qcade, folder):
    Path("windows.txt").write_bytes(b"\xef\xbb\xbf" + LEVEL.replace("\n", " \r\n").encode())
    plain, windows = qcade("rate levels/first.txt windows.txt --games 5 --json").json["levels"]
    assert windows["skills"] == plain["skills"]


def test_many_levels_come_in_the_order_of_their_numbers_and_end_with_an_overview(qcade):
    for name in ("Level 10", "level 9", "Level 1"):
        Path(f"{name}.txt").write_text(LEVEL)
    Path("copy.txt").write_text(f"name: Level 1\n{LEVEL}")
    tables, _, overview = qcade("rate . --games 2").out.partition("level by level")
    assert re.findall(r"(?im)^(level \d+) +6 +\d+%", overview) == [
        "Level 1",
        "Level 1",
        "level 9",
        "Level 10",
    ]
    assert re.findall(r"moves  (.+\.txt)", tables) == ["copy.txt", "Level 1.txt"]


def test_a_bad_file_is_named_and_loses_nothing_else(qcade, folder):
    (folder / "broken.txt").write_text(LEVEL.replace("#", "?"))
    outcome = qcade("rate levels --games 2 --json --csv rates.csv")
    assert outcome.code == 2
    assert "broken.txt: line 6, column 3" in outcome.err
    document = json.loads(outcome.out)
    assert (len(document["levels"]), len(document["refused"])) == (2, 1)
    assert Path("rates.csv").exists()


def test_a_name_stays_text_in_the_csv_and_the_plot(qcade, folder):
    outcome = qcade(
        "rate levels pebble --games 4 --against levels/first.txt --csv rates.csv --plot rates.png"
    )
    with Path("rates.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert outcome.code == 0
    assert [row["name"] for row in rows[::3]] == ["first", "'=1+1 $é$", "Pebble"]
    assert [row["bot"] for row in rows[:3]] == ["beginner", "regular", "expert"]
    assert (float(rows[0]["pass_rate_change"]), rows[-1]["pass_rate"]) == (0, "")
    with Image.open("rates.png") as picture:
        assert picture.width > 600


def test_a_folder_can_be_rated_again_with_its_results_in_it(qcade, folder):
    first, second = (qcade("rate levels --games 2 --json --csv levels/rates.csv").json for _ in range(2))
    assert first == second


def test_a_file_whose_name_is_not_text_is_still_rated(qcade, folder):
    (folder / "caf\udce9\x1b.txt").write_text(LEVEL)
    assert qcade("rate levels --games 2 --json --csv rates.csv").json["levels"][0]["name"] == "caf??"


def test_one_game_is_enough_to_report(qcade, folder):
    assert qcade("rate levels pebble --games 1 --against pebble --plot one.svg --csv one.csv").code == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nowhere.txt", "unknown level 'nowhere.txt'"),
        (".", "holds no level files"),
        ("meadow --target 100%", "--target is a pass rate"),
        ("meadow --target often", "--target is a pass rate"),
        ("meadow --precision 0.03", "percentage points"),
        ("meadow --against default", "give one level"),
        ("meadow --csv no/such.csv", "there is no folder"),
        ("colors:2/..../..../....", "cascades would not end"),
    ],
)
def test_bad_input_is_refused(qcade, words, cause):
    assert qcade(f"rate {words}").refuses(cause)
