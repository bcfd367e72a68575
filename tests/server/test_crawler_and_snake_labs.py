"""The Crawler lab's and the Snake lab's questions, on a real server."""

import pytest
import requests

STRIDE = "rdlllllurrrr"


@pytest.fixture
def ask(server):
    return lambda question, /, **asked: requests.post(f"{server.url}/api/lab/{question}", json=asked)


def test_a_slider_changes_the_crawlers_future_and_not_its_past(ask):
    past = [{"moves": "300"}]
    before = ask("crawler/walk", stints=past).json()
    after = ask(
        "crawler/walk", stints=[*past, {"rate": 0.1, "discount": 0.5, "moves": "1"}], discount=0.5
    ).json()
    assert after["trail"][:-1] == before["trail"][1:]
    update = after["update"]
    assert (update["rate"], update["discount"]) == (0.1, 0.5)
    before["q"][update["state"]][update["action"]] = update["after"]
    assert after["q"] == before["q"]
    assert after["planned"]["speed"] == pytest.approx(0) != before["planned"]["speed"]


def test_a_slider_can_be_dragged_back_and_forth_during_a_run(ask):
    stints = [
        {"exploration": step % 50 / 100, "rate": 0.8, "discount": 0.96, "moves": "1"} for step in range(490)
    ]
    assert ask("crawler/walk", stints=stints).json()["moves"] == 490


def test_the_gait_shown_is_the_one_that_it_walks_without_exploring(ask):
    still = {"exploration": 0, "rate": 0.0001, "moves": "100"}
    walk = ask("crawler/walk", stints=[{"moves": "3000"}, still]).json()
    loop, trail = walk["gait"]["poses"], walk["trail"]
    assert {13 * stance["arm"] + stance["hand"] for stance in trail} == set(loop)
    gained = trail[-1]["distance"] - trail[-1 - len(loop)]["distance"]
    assert walk["gait"]["speed"] == pytest.approx(gained / len(loop))
    assert walk["gait"]["speed"] > 1


def test_a_person_can_teach_the_crawler_the_best_gait(ask):
    walk = ask("crawler/walk", stints=[{"moves": 16 * STRIDE}]).json()
    assert set(walk["gait"]["poses"]) == set(walk["best"]["poses"])
    assert walk["curve"]["paces"][-1] == pytest.approx(walk["best"]["speed"], rel=0.15)


def test_seeing_the_whole_board_is_slower_to_learn_and_ends_nearer_the_truth(ask):
    early, late = (ask("snake/compare", moves=moves).json() for moves in (4000, 200_000))
    whole, nearby = early["curves"]
    assert whole["agreement"][-1] < nearby["agreement"][-1]
    whole, nearby = late["curves"]
    assert whole["errors"][-1] < nearby["errors"][-1] / 2
    assert 0.9 * late["worth"]["planner"] < late["worth"]["learner"] <= late["worth"]["planner"]


@pytest.mark.parametrize("board", ["wall", "open", "growing"])
def test_the_highest_discount_settles_within_a_visitors_share(ask, board):
    worth = ask("snake/compare", board=board, sees="nearby", discount=0.99, moves=20_000).json()["worth"]
    assert worth["learner"] <= worth["planner"]


def test_the_planners_arrows_lead_to_the_fruit_that_a_visitor_places(ask):
    cells = ask("snake/compare", board="open", fruit=3, facing="right", discount=0).json()["cells"]
    assert cells[2]["planner"] == {"value": pytest.approx(50), "best": [1]}
    assert cells[15]["planner"] == {"value": -10, "best": [0]}
    assert [cells[3], cells[4]] == [None, None]  # the fruit's cell, and one that no move right can reach
    assert cells[2]["learner"] is None


def test_the_planner_fills_the_board_while_an_unpractised_learner_crashes(ask):
    games = ask("snake/play", board="growing").json()
    assert games["planner"][0] == games["learner"][0]
    fates = [games[side][-1]["view"]["snakes"][0]["fate"] for side in ("planner", "learner")]
    assert fates == ["filled", "wall"]


@pytest.mark.parametrize(
    ("question", "asked", "cause"),
    [
        ("crawler/walk", {"stints": [{"moves": "150000"}] * 2}, "at most 200,000 moves"),
        ("crawler/walk", {"stints": [{"moves": "u" * 1500}] * 2}, "at most 2,000 characters"),
        ("crawler/walk", {"stints": [{"moves": "9x"}]}, "numbers and the letters"),
        ("crawler/walk", {"stints": [{"rate": 2}]}, "rate"),
        ("crawler/walk", {"discount": 1}, "discount"),
        ("snake/compare", {"fruit": 6}, "not a wall"),
        ("snake/compare", {"fruit": 20}, "from 0 to 19"),
        ("snake/play", {"moves": 200_001}, "moves"),
    ],
)
def test_bad_settings_are_refused_by_name(ask, question, asked, cause):
    answer = ask(question, **asked)
    assert answer.status_code == 400
    assert cause in answer.text
