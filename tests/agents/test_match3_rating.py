"""Rating a level by the games of three bots."""

import random
from dataclasses import replace

import numpy as np
import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.match3.rating.figures import compare_ratings, describe_rating, paired_rates
from qcade.agents.match3.rating.rating import BOTS, Plan, Rating
from qcade.agents.workers import workers
from qcade.engine.match3.level import Level
from qcade.engine.match3.levels import code_of

ROWS = ("......", "..#...", "......", "r.....", "......")
COLLECT = Level(ROWS, 5, moves=8, specials=True, goal=(("red", 12), ("blue", 10)))
CRAMPED = Level(("....",) * 4, 7, moves=10, goal=(("score", 36),))
NO_GOAL = replace(COLLECT, goal=())


def rated(level, jobs=1, **plan):
    rating = Rating(level, Plan(**plan))
    with workers(jobs, processes=False) as executor:
        rating.finish(executor, jobs, lambda bot, games: None)
    return rating


def evaluated(level, bot, games):
    return Trial(f"match3:level={code_of(level)}", bot).play(range(games))


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("level", [COLLECT, CRAMPED, NO_GOAL])
def test_a_rating_agrees_with_an_evaluation_game_for_game(level, bot):
    test = rated(level, games=40).tests[bot]
    ours = [(test.passed(game), game.score, game.moves, game.shuffles) for game in test.games]
    assert ours == [(e.won, e.score, e.moves, e.extras["shuffles"]) for e in evaluated(level, bot, 40)]
    assert test.cleared.sum() == sum(game.score for game in test.games)


@pytest.mark.parametrize("bot", BOTS)
def test_the_curve_gives_the_pass_rate_under_other_limits(bot):
    curve = describe_rating(rated(COLLECT, games=60), 0.5)["skills"][bot]["pass_curve"]
    for limit in (4, 7, 11):
        wins = sum(episode.won for episode in evaluated(replace(COLLECT, moves=limit), bot, 60))
        assert curve[limit] == round(wins / 60, 4)
    assert curve[4] < curve[11]


def test_the_suggested_limit_is_the_least_that_gives_the_wanted_rate():
    for skill in describe_rating(rated(COLLECT, games=100), 0.7)["skills"].values():
        suggested, curve = skill["suggested_moves"], skill["pass_curve"]
        assert curve[suggested["value"] - 1] < 0.7 <= curve[suggested["value"]] == suggested["pass_rate"]
        assert suggested["ci95"][0] <= suggested["value"] <= suggested["ci95"][1]


def test_a_level_with_no_goal_has_no_rate_but_a_score_that_the_wanted_share_reach():
    rating = rated(NO_GOAL, games=50)
    skill = describe_rating(rating, 0.7)["skills"]["regular"]
    scores = np.array([game.score for game in rating.tests["regular"].games])
    assert skill["pass_rate"] is None
    assert (scores > skill["suggested_score"]).mean() < 0.7 <= (scores >= skill["suggested_score"]).mean()
    assert sum(skill["score_counts"]) == 50


def test_tiles_are_cleared_only_from_movable_cells():
    cleared = np.array(describe_rating(rated(COLLECT, games=30), 0.5)["skills"]["expert"]["cleared"])
    assert (cleared == 0).tolist() == [[cell == "#" for cell in row] for row in ROWS]


def test_play_goes_on_until_every_rate_is_as_precise_as_asked():
    for skill in describe_rating(rated(COLLECT, precision=0.1), 0.5)["skills"].values():
        rate = skill["pass_rate"]
        assert max(abs(end - rate["value"]) for end in rate["ci95"]) <= 0.1
        assert 80 < skill["games"] <= 97


def test_an_unreachable_goal_is_given_up_early():
    rating = rated(replace(CRAMPED, moves=2, goal=(("score", 10**6),)), precision=0.1)
    skill = describe_rating(rating, 0.5)["skills"]["expert"]
    assert (skill["pass_rate"]["value"], skill["suggested_moves"]["value"]) == (0, None)
    assert skill["games"] < 40


def test_long_games_make_for_fewer_of_them():
    plan = {"precision": 0.2}
    assert len(rated(replace(NO_GOAL, moves=1000), **plan).tests["expert"].games) == 1
    assert len(rated(NO_GOAL, **plan).tests["expert"].games) == 7


def test_results_depend_on_neither_jobs_nor_pauses():
    expected = describe_rating(rated(CRAMPED, precision=0.15), 0.5)
    assert describe_rating(rated(CRAMPED, jobs=3, precision=0.15), 0.5) == expected
    paused = Rating(CRAMPED, Plan(0.15))
    assert (paused.progress, describe_rating(paused, 0.5)["skills"]) == (0, {})
    while not paused.done:
        paused.go_on(0.001)
    assert (paused.progress, describe_rating(paused, 0.5)) == (1, expected)


def test_the_quick_bots_do_not_wait_for_the_expert():
    rating = Rating(Level(("." * 9,) * 9, 3, moves=2, specials=True), Plan(games=30))
    while len(rating.tests["beginner"].games) < 30:
        rating.go_on(0.001)
    assert 0 < len(rating.tests["expert"].games) < 29


def test_levels_are_compared_seed_for_seed():
    before, after = rated(COLLECT, games=80), rated(replace(COLLECT, moves=9), games=100)
    change = compare_ratings(after, before)["beginner"]
    gained = sum(game.needed == 9 for game in before.tests["beginner"].games)
    assert (change["games"], change["pass_rate"]["value"]) == (80, gained / 80)
    assert change["score"]["ci95"][0] > 0
    same = compare_ratings(before, before)["expert"]["pass_rate"]
    assert same["ci95"][0] < same["value"] == 0 < same["ci95"][1]


def test_a_paired_interval_covers_the_true_change_19_times_in_20():
    dice, covered = random.Random(0), 0
    for _ in range(2000):
        gaps = dice.choices((1, 0, -1), (0.25, 0.6, 0.15), k=100)
        low, high = paired_rates(gaps.count(1), gaps.count(-1), 100).ci95
        covered += low <= 0.1 <= high
    assert covered / 2000 == pytest.approx(0.95, abs=0.015)
