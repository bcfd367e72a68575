"""Playing many games, and the statistics on them."""

import pickle
import statistics

import pytest
from scipy import stats

from qcade.agents import evaluation
from qcade.agents.estimates import estimate_mean, estimate_rate
from qcade.agents.evaluation import Trial, evaluation_seeds
from qcade.engine.errors import InputError


def untimed(episodes):
    return [episode._replace(seconds=0) for episode in episodes]


@pytest.mark.parametrize("game", ["2048", "2048:tiles=placed"])
def test_an_episode_is_the_game_played_one_move_at_a_time(game):
    trial = Trial(game, "greedy")
    for episode in trial.play(range(5, 8)):
        state = trial.game.new_state(episode.seed)
        while movers := trial.game.to_move(state):
            agent = trial.opponent if movers[0] else trial.agent
            trial.game.step(state, movers[0], agent.choose(state, movers[0], episode.seed))
        assert trial.game.stats(state) == {"score": episode.score, "moves": episode.moves, **episode.extras}
        assert not episode.truncated


@pytest.mark.parametrize("jobs", [1, 3, 20])
@pytest.mark.parametrize("game", ["2048", "2048:tiles=placed"])
def test_results_depend_on_neither_jobs_nor_where_slices_end(monkeypatch, game, jobs):
    expected = Trial(game, "greedy").play(range(7))
    monkeypatch.setattr(evaluation, "_SLICE_SECONDS", 0)
    assert untimed(Trial(game, "greedy").play(range(7), jobs)) == untimed(expected)


@pytest.mark.subprocess
def test_tiny_games_give_the_same_results_in_processes(monkeypatch):
    expected = Trial("2048", "random").play(range(50))
    monkeypatch.setattr(evaluation, "_SLICE_SECONDS", 0)
    monkeypatch.setattr(evaluation, "_BUSY_SLICE", 0)
    assert untimed(Trial("2048", "random").play(range(50), jobs=2)) == untimed(expected)


def test_a_trial_travels_as_its_specs():
    assert len(pickle.dumps(Trial("2048", "expectimax"))) < 200


@pytest.mark.parametrize("game", ["2048", "2048:tiles=placed"])
def test_a_game_that_ends_on_the_last_move_allowed_is_not_truncated(game):
    (whole,) = Trial(game, "random").play(range(1))
    (exact,) = Trial(game, "random", max_moves=whole.moves).play(range(1))
    (short,) = Trial(game, "random", max_moves=whole.moves - 1).play(range(1))
    assert untimed([exact]) == untimed([whole])
    assert (short.truncated, short.moves) == (True, whole.moves - 1)


def test_progress_is_reported_inside_a_game_and_ends_on_the_totals(monkeypatch):
    monkeypatch.setattr(evaluation, "_SLICE_SECONDS", 0)
    reports = []
    episodes = Trial("2048", "random").play(range(2), report=lambda *done: reports.append(done))
    assert reports[0] == (0, 1)
    assert reports[-1] == (2, sum(episode.moves for episode in episodes))


@pytest.mark.parametrize(("agent", "tile_total"), [("random", 264.6), ("greedy", 400)])
def test_the_baselines_match_their_reference_figures(agent, tile_total):
    episodes = Trial("2048", agent).play(range(5000))
    assert statistics.mean(e.extras["tile_total"] for e in episodes) == pytest.approx(tile_total, rel=0.02)


def test_training_seeds_are_kept_out_of_evaluation():
    assert evaluation_seeds(2**52 - 2, 2)[-1] == 2**52 - 1
    with pytest.raises(InputError, match="kept for training"):
        evaluation_seeds(2**52 - 2, 3)


@pytest.mark.parametrize("sample", [[1, 2], [3, 1, 4, 1, 5, 9, 2, 6], list(range(500))])
def test_the_interval_of_a_mean_is_students(sample):
    assert estimate_mean(sample).ci95 == pytest.approx(stats.ttest_1samp(sample, 0).confidence_interval())


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 50), (7, 20), (60, 60)])
def test_the_interval_of_a_rate_is_wilsons(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert estimate_rate(wins, games).ci95 == pytest.approx(expected)
