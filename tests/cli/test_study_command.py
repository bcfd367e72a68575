"""`qcade study`."""

from pathlib import Path

import pytest

GAME = "tetris:rules=simple,height=6"
# So narrow a cloud stays by Dellacherie's weights, however many generations the clock allows.
STEADY = "cem:features=landing_height+holes,start=dellacherie,spread=0.01,noise=0.001,population=4"


def test_it_drops_each_feature_and_compares_on_the_same_games(qcade):
    outcome = qcade(f"study {GAME} {STEADY} --seconds 0.01 --games 200 --json --plot study.png")
    result = outcome.json
    assert set(result["all"]["weights"]) == set(result["retrained"]["weights"]) == {"landing_height", "holes"}
    left = {row["feature"]: list(row["weights"]) for row in result["without"]}
    assert left == {"holes": ["landing_height"], "landing_height": ["holes"]}
    for row in result["without"]:
        assert row["difference"]["mean"] == pytest.approx(row["mean"] - result["all"]["mean"])
        assert row["difference"]["ci95"][1] < 0
    assert "Training 4 times" in outcome.err
    assert Path("study.png").read_bytes().startswith(b"\x89PNG")


def test_its_table_warns_of_games_that_were_cut_off(qcade):
    shown = qcade(f"study {GAME} {STEADY} --seconds 0.01 --games 1 --max-moves 2 --plot one.svg").out
    assert "without holes" in shown
    assert "4 games cut off at 2 moves" in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("2048 ntuple", "none to drop"),
        ("tetris cem", "rules=simple"),
        (f"{GAME} bcts", "choose from: lspi, cem"),
        (f"{GAME} cem:features=holes", "at least two"),
        (f"{GAME} cem --seconds nan", "above 0"),
        (f"{GAME} cem --seed -1", "seeds"),
        (f"{GAME} cem --plot study.txt", "what kind of picture"),
    ],
)
def test_bad_input_is_refused(qcade, words, cause):
    assert qcade(f"study {words}").refuses(cause)
