"""Visitors' mazes, through a real server."""

import pytest

MAZES = {"snake": ".....\n.#...\n.....\n", "pacman": "%%%%%%\n%P .G%\n%%%%%%\n"}


@pytest.mark.parametrize("game", MAZES)
def test_a_maze_file_becomes_a_spec_that_a_match_and_its_export_carry(alice, game):
    maze = alice.ask("/api/mazes", game=game, text="\ufeff" + MAZES[game].replace("\n", " \r\n"))["maze"]
    match_id = alice.start("watch", f"{game}:maze={maze}", agents=["random"], pace=None)
    alice.wait_for(lambda frame: frame["result"])
    exported = alice.get(f"/match/{match_id}/export").json()
    assert f"maze={maze}," in exported["setup"]["game"]
    assert alice.post("/api/imports", **exported).ok


@pytest.mark.parametrize("game", MAZES)
def test_a_visitor_cannot_name_a_file_or_learn_whether_one_exists(alice, game, tmp_path):
    path = tmp_path / "maze"
    spec = f"{game}:maze={path}"
    exported = alice.get(f"/match/{alice.start('watch', game, agents=['random'], pace=0)}/export").json()
    exported["setup"]["game"] = spec

    def answers():
        requests = [
            alice.post("/api/matches", kind="solo", game=spec),
            alice.post("/api/positions", game=spec),
            alice.post("/api/decisions", game=spec, agent="random"),
            alice.post("/api/imports", **exported),
        ]
        return [(answer.status_code, answer.json()["error"]) for answer in requests]

    without_file = answers()
    path.write_text(MAZES[game])
    assert answers() == without_file
    assert all(status == 400 and "unknown maze" in error for status, error in without_file)


@pytest.mark.parametrize(
    ("game", "text", "problem"),
    [
        ("snake", "...\n.x.\n", "line 2, column 2"),
        ("pacman", "%%%%%\n%P%.%\n%%%%%\n", "line 2, column 4: Pac-Man cannot get here"),
        ("2048", "....", "2048 has no mazes"),
    ],
)
def test_a_bad_maze_is_refused_with_the_reason(alice, game, text, problem):
    assert problem in alice.post("/api/mazes", game=game, text=text).json()["error"]
