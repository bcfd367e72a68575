"""`qcade train`."""

import shlex
from pathlib import Path

import pytest
from PIL import Image

TRAIN = "train 2048 ntuple:size=small"


def test_it_learns_and_the_command_that_it_prints_plays_the_weights(qcade):
    def evaluate(trained):
        return qcade("", *shlex.split(trained.out.splitlines()[-1])[1:], "--json").json

    barely_trained = evaluate(qcade(f"{TRAIN} --seconds 1e-6 --out", "my run"))
    resumed = qcade(f"{TRAIN} --seconds 2 --jobs 2 --out", "my run")
    trained = evaluate(resumed)
    assert "Resuming" in resumed.err
    assert trained["agent"] == "ntuple:weights=my run"
    assert trained["ci95"][0] > 1.5 * barely_trained["ci95"][1]
    with Image.open("my run/curve.png") as picture:
        assert picture.format == "PNG"


def test_a_folder_named_like_shipped_weights_is_not_mistaken_for_them(qcade):
    assert qcade(f"{TRAIN} --out default --seconds 0.01 --json").json["agent"] == "ntuple:weights=./default"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train 2048 greedy --out run", "choose from: ntuple"),
        ("train 2048:tiles=placed ntuple:size=small --out run", "random tiles"),
        (f"{TRAIN} --out run --seconds 0", "--seconds"),
        (f"{TRAIN} --out run --seconds nan", "--seconds"),
        (f"{TRAIN} --out run --seed -1", "training seed"),
        (f"{TRAIN} --out a,b", "comma"),
        (TRAIN, "--out"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing_behind(qcade, words, cause):
    assert qcade(words).refuses(cause)
    assert not list(Path().iterdir())
