"""`qcade match3-tests`."""

import statistics
from pathlib import Path

import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.learn.run import Point, RunRecord
from qcade.server.cli.policy_report import plot_training

SHORT = "colors:5/moves:6/...../..#../....."


def test_both_tables_hold_the_figures_of_the_games(qcade):
    levels, rotations = qcade(f"match3-tests greedy --levels {SHORT} --games 9 --json").json["scenarios"]
    episodes = Trial(f"match3:swaps=any,rotate=true,level={SHORT}", "random").play(range(9))
    ranks = [rank for episode in episodes for rank in episode.readings["rank"]]
    random, greedy = rotations["measured"]
    assert (levels["levels"], rotations["levels"]) == (1, 2)
    assert random["return"]["mean"] == statistics.fmean(episode.score for episode in episodes)
    assert random["rank"]["median"] == statistics.median(ranks)
    assert random["rank"]["deviation"] == pytest.approx(statistics.pstdev(ranks))
    assert greedy["rank"]["ratio"] == pytest.approx(1 / statistics.fmean(ranks))


def test_a_users_agent_stands_beside_rows_that_are_labelled_as_published(qcade):
    Path("mine.py").write_text("def act(turn):\n    print('thinking')\n    return 0\n")
    shown = qcade(f"match3-tests mine.py --levels {SHORT} --games 2").out
    assert (shown.count("mine.py"), shown.count("a3c, published")) == (6, 4)
    assert "thinking" not in shown


def test_a_plot_needs_an_agent_that_was_trained(qcade):
    assert qcade("match3-tests greedy --plot curves.png").refuses("none of these agents has one")


def test_the_plot_has_a_curve_for_each_run_however_short():
    curve = [Point(seconds=n, games=n // 3, steps=100 * n, mean_score=n) for n in range(1, 400)]
    records = {"ppo": RunRecord(game="match3", curve=curve), "ppo:weights=$a$": RunRecord(game="match3")}
    plot_training(records, Path("curves.svg"))
    drawn = Path("curves.svg").read_text(encoding="utf-8")
    assert ("<!-- ppo -->" in drawn, "<!-- ppo:weights=" in drawn) == (True, True)
