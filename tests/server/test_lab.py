"""The labs' pages and questions, on a real server."""

import itertools

import pytest
import requests


@pytest.fixture
def ask(server):
    return lambda question, /, **asked: requests.post(
        f"{server.url}/api/lab/gridworld/{question}", json=asked
    )


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
def test_the_equation_shown_is_the_one_that_the_next_backup_works_out(ask, method):
    settings = {"method": method, "living_reward": -0.04}
    plans = [ask("plan", backups=backups, **settings).json() for backups in range(105, 135)]
    for plan, following in itertools.pairwise(plans):
        backup = plan["backup"]
        assert backup["state"] == plan["next"]
        assert following["cells"][plan["next"]]["value"] == pytest.approx(backup["after"])
        for choice in backup["choices"]:
            future = sum(outcome["chance"] * outcome["value"] for outcome in choice["outcomes"])
            assert choice["value"] == pytest.approx(choice["reward"] + backup["discount"] * future)


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
def test_a_cells_triangles_are_the_sums_of_its_equation_in_mid_sweep_too(ask, method):
    for cell in (1, 6, 10):
        plan = ask("plan", method=method, backups=40, cell=cell).json()
        assert plan["cells"][cell]["q"] == [choice["value"] for choice in plan["backup"]["choices"]]


def test_each_planners_curve_passes_through_the_error_of_its_plan(ask):
    for method, line in zip(("value", "policy", "sweeping"), ask("errors").json()["lines"], strict=True):
        assert ask("plan", method=method, backups=line["x"][40]).json()["error"] == line["y"][40]
        assert ask("plan", method=method, backups="all").json()["backups"] == line["x"][-1]
        assert line["y"][-1] < 1e-6 < line["y"][40]


def test_a_run_follows_from_its_seed_and_its_moves(ask):
    first, again, other = (ask("learn", moves="500uurl40", seed=seed).json() for seed in (1, 1, 2))
    assert first == again != other
    assert first["moves"] == first["curves"][1]["moves"][-1] == 544


def test_keys_steer_the_learner_and_any_of_them_takes_an_exit(ask):
    lesson = ask("learn", grid="S 4", noise=0, rate=0.5, moves="rlr").json()
    assert (lesson["robot"], lesson["episodes"]) == (1, 1)
    assert lesson["cells"] == [
        {"value": 0.9, "q": [0, 0.9, 0, 0], "best": [1]},
        {"value": 2, "q": None, "best": []},
    ]
    assert (lesson["update"]["future"], lesson["update"]["after"]) == (2, 0.9)


@pytest.mark.parametrize(
    ("question", "asked", "cause"),
    [
        ("plan", {"grid": "secret-key"}, "unknown grid"),  # a file in the server's own folder
        ("plan", {"grid": "S " + ". " * 20}, "up to 20×20"),
        ("plan", {"noise": 2}, "its range is 0 to 1"),
        ("plan", {"noise": None}, "noise"),
        ("plan", {"method": "guess"}, "sweeping"),
        ("plan", {"backups": -1}, "backups"),
        ("plan", {"colour": "red"}, "colour"),
        ("plan", {"discount": 1, "living_reward": 1}, "no finite answer"),
        ("errors", {"discount": 0.9999999, "living_reward": 1}, "still changing"),
        ("learn", {"moves": "200000u"}, "at most 200,000 moves"),
        ("learn", {"moves": "12x"}, "not 'x'"),
        ("learn", {"rate": 0}, "rate"),
        ("read", {"text": "S ?"}, "line 1, column 3"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(ask, question, asked, cause):
    answer = ask(question, **asked)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_a_lab_game_has_a_lab_page_and_no_matches(server, ask):
    paths = "/lab", "/lab/gridworld", "/lab/2048", "/play/gridworld", "/watch/gridworld"
    assert [requests.get(server.url + path).status_code for path in paths] == [200, 200, 404, 404, 404]
    home = requests.get(server.url).text
    assert "/play/snake" in home
    assert "/gridworld" not in home
    refusal = requests.post(f"{server.url}/api/matches", json={"kind": "solo", "game": "gridworld"})
    assert "unknown game" in refusal.json()["error"]
    assert ask("riddle").status_code == 404
