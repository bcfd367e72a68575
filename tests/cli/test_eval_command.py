"""`qcade eval` and `qcade compare`."""

import statistics
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from qcade.server.cli.histogram import shared_bins

FIRST_MOVE = "def act(turn):\n    return turn.legal_actions[0]\n"


def test_eval_reports_each_episode_and_figures_that_follow_from_them(qcade):
    result = qcade("eval 2048 greedy --games 30 --seed 7 --json").json
    episodes = result["episodes"]
    scores = [episode["score"] for episode in episodes]
    assert [episode["seed"] for episode in episodes] == list(range(7, 37))
    assert {"score", "moves", "won", "truncated", "tile_total", "max_tile"} <= episodes[0].keys()
    assert result["mean"] == pytest.approx(statistics.mean(scores))
    assert result["median"] == statistics.median(scores)
    assert result["ci95"][0] < result["mean"] < result["ci95"][1]
    assert result["means"]["tile_total"] == pytest.approx(statistics.mean(e["tile_total"] for e in episodes))
    assert result["ms_per_move"] > 0


def test_the_table_shows_the_same_figures_and_a_histogram_of_every_game(qcade):
    mean = qcade("eval 2048 greedy --games 200 --json").json["mean"]
    shown = qcade("eval 2048 greedy --games 200")
    assert f"{mean:,.0f}" in shown.out
    bars = [line for line in shown.out.splitlines() if " – " in line and set(line) & set("█▏▎▍▌▋▊▉")]
    assert sum(int(line.split()[-1]) for line in bars) == 200
    assert "Playing greedy" in shown.err


def test_one_game_has_no_interval(qcade):
    assert qcade("eval 2048 random --games 1 --json").json["ci95"] is None
    assert "interval unknown" in qcade("eval 2048 random --games 1").out
    assert "do not show which" in qcade("compare 2048 random greedy --games 1").out


def test_games_that_were_cut_off_are_pointed_out(qcade):
    assert qcade("eval 2048 random --games 3 --max-moves 5 --json").json["truncated"] == 3
    assert "3 of 3 games cut off at 5 moves" in qcade("eval 2048 random --games 3 --max-moves 5").out


def test_an_own_agent_can_be_the_opponent(qcade):
    Path("placer.py").write_text(FIRST_MOVE)
    command = "eval 2048:tiles=placed greedy --games 2 --json"
    default, own = qcade(command).json, qcade(f"{command} --opponent placer.py").json
    assert (default["opponent"], own["opponent"]) == ("random", "placer.py")
    assert all(episode["tile_total"] - 2 * episode["moves"] <= 8 for episode in own["episodes"])  # only 2s


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("eval chess random", "choose from: 2048"),
        ("eval 2048 clever", "choose from: random"),
        ("eval 2048 expectimax:depth=0", "depth='0'"),
        ("eval 2048 ntuple:weights=nowhere", "no weights at 'nowhere'"),
        ("eval 2048 missing.py", "cannot read missing.py"),
        ("eval 2048 random --games 0", "--games"),
        ("eval 2048 random --jobs 0", "--jobs"),
        ("eval 2048 random --max-moves 0", "--max-moves"),
        ("eval 2048 random --seed -1", "seeds -1 to 98"),
        (f"eval 2048 random --seed {2**52 - 1} --games 2", "kept for training"),
        ("eval 2048 random --opponent greedy", "takes no opponent"),
        ("compare 2048 random", "at least two"),
        ("compare 2048 random clever", "unknown 2048 agent"),
        ("compare 2048 random greedy --plot scores.txt", ".png"),
        ("compare 2048 random greedy --plot nowhere/scores.png", "no folder nowhere"),
    ],
)
def test_bad_input_is_refused_before_any_game(qcade, words, cause):
    outcome = qcade(words)
    assert outcome.refuses(cause)
    assert "Playing" not in outcome.err


def test_compare_pairs_the_games_that_eval_plays(qcade):
    comparison = qcade("compare 2048 random greedy random --games 60 --seed 3 --json").json
    random, greedy, _ = comparison["agents"]
    assert greedy["episodes"] == qcade("eval 2048 greedy --games 60 --seed 3 --json").json["episodes"]
    better, same, worse = comparison["differences"]
    assert (better["agent"], better["baseline"]) == ("greedy", "random")
    assert better["mean"] == pytest.approx(greedy["mean"] - random["mean"]) == -worse["mean"]
    assert better["ci95"][0] > 0
    assert (same["ci95"], same["level"]) == ([0, 0], 60)


def test_a_plot_is_drawn_even_where_every_score_is_equal(qcade):
    assert qcade("compare 2048 random greedy --games 1 --max-moves 1 --plot scores.PNG").code == 0
    with Image.open("scores.PNG") as picture:
        assert picture.format == "PNG"


def test_a_file_name_is_never_taken_for_markup(qcade):
    name = r"[red]:dog:$\x$猫.py"
    Path(name).write_text(FIRST_MOVE)
    shown = qcade("compare 2048 random --games 2 --plot scores.svg", name)
    assert name in shown.out
    assert name in shown.err
    assert name in Path("scores.svg").read_text("utf-8")


@given(st.lists(st.lists(st.integers(-50, 300) | st.integers(0, 10**8), min_size=1), min_size=1, max_size=3))
def test_bins_hold_every_score_and_fit_a_screen(samples):
    bins = shared_bins(samples, most=14)
    assert all(bins.edges[0] <= score < bins.edges[-1] for sample in samples for score in sample)
    assert bins.edges == sorted(set(bins.edges))
    assert len(bins.edges) <= 18


def test_a_weak_agent_keeps_its_shape_beside_a_strong_one():
    weak, strong = list(range(300, 3000, 100)), [200_000, 400_000]
    assert sum(map(bool, shared_bins([weak, strong], most=14).counts(weak))) >= 4
    assert not shared_bins([weak], most=14).logarithmic
