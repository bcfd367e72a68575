"""Ratings over HTTP."""

import pytest

from qcade.agents.evaluation import Trial

LEVEL = "colors:5/moves:6/goal:red+9/...../...../..#../....."


def finished(alice, **asked):
    while not (rating := alice.ask("/api/ratings", **asked))["done"]:
        pass
    return rating


def test_asking_again_and_again_ends_in_the_figures_of_an_evaluation(alice):
    skill = finished(alice, level=LEVEL)["skills"]["regular"]
    episodes = Trial(f"match3:level={LEVEL}", "regular").play(range(skill["games"]))
    assert skill["pass_rate"]["value"] == sum(episode.won for episode in episodes) / skill["games"]
    assert all(abs(end - skill["pass_rate"]["value"]) <= 0.03 for end in skill["pass_rate"]["ci95"])


def test_the_level_to_compare_with_is_played_as_far(alice):
    rating = finished(alice, level=LEVEL, against=LEVEL.replace("moves:6", "moves:4"))
    skill, change = rating["skills"]["expert"], rating["change"]["expert"]
    assert change["games"] == skill["games"]
    assert change["pass_rate"]["value"] == pytest.approx(
        skill["pass_curve"][6] - skill["pass_curve"][4], abs=1e-3
    )


def test_the_dearest_level_is_answered_long_before_it_is_done(alice):
    level = "colors:3/moves:1000/specials:on" + "/........." * 9
    assert alice.ask("/api/ratings", level=level)["progress"] < 0.5


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"level": "colors:5/.#./#.#"}, "can never have a move"),
        ({"level": "default"}, "rate one at a time"),
        ({"level": "."}, "unknown level"),
        ({"level": LEVEL, "against": "server.log"}, "unknown level"),
        ({"level": LEVEL, "target": 1}, "target"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(alice, asked, cause):
    answer = alice.post("/api/ratings", **asked)
    assert (answer.status_code, cause in answer.json()["error"]) == (400, True)
