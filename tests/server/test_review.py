"""Reviews, retries and the coach over HTTP."""

import pytest

from qcade.server.matches.export import export_match

from .midgame import GAMES, contest, put_on, wander

# Sliding right ends the game, and sliding up does not.
LAST_MOVE = "8 4 2 .\n64 32 8 4\n4 16 256 8\n2 32 8 2"
RIGHT = 1


def whole_review(visitor, match, seat=0):
    grades = []
    while True:
        review = visitor.get(f"/api/reviews/{match}", seat=seat, start=len(grades)).json()
        grades += review["grades"]
        if review["done"]:
            return review | {"grades": grades}


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_match_is_reviewed_and_a_move_retried(server, alice, game):
    match = contest(game, "duel", ("ann", "abot"))
    list(wander(match, 5))
    match.record_for(0, match.tick, "resign")
    match_id = put_on(server, match)
    assert alice.get(f"/review/{match_id}").ok
    review = whole_review(alice, match_id, seat=1)
    assert sum(review["tally"].values()) == review["moves"] == len(review["grades"]) > 0

    grade = review["grades"][-1]
    place = {"board": grade["board"], "step": grade["step"]}
    position = alice.get(f"/api/reviews/{match_id}/position", **place).json()
    assert {key for choice in position["board"]["choices"] for key in choice} == {
        "action",
        "label",
        "events",
        "view",
    }
    assert "best" not in grade

    agent = review["examiners"][grade["player"]]["agent"]
    best = alice.ask("/api/decisions", match=match_id, agent=agent, **place)["action"]
    tries = f"/api/reviews/{match_id}/tries"
    assert alice.ask(tries, action=grade["action"], **place)["loss"] == grade["loss"]
    assert alice.ask(tries, action=best, **place)["verdict"] == "best"


def test_an_import_is_reviewed_and_a_piece_retried_with_keys(alice):
    match = contest("tetris", "race")
    list(wander(match, 3))
    headers = {"Content-Type": "application/json"}
    match_id = alice.http.post(f"{alice.url}/api/imports", export_match(match), headers=headers).json()["id"]
    assert whole_review(alice, match_id)["moves"] == match.boards[0].moves
    tries = f"/api/reviews/{match_id}/tries"
    assert alice.ask(tries, step=0, keys=[[0, "hold"], [0, "drop"]])["label"].startswith("hold")
    assert alice.post(tries, step=0, keys=[[0, "jump"]]).status_code == 400


def test_only_a_finished_game_is_reviewed_and_an_undo_reopens_it(alice):
    match_id = alice.start(position=LAST_MOVE)
    path = f"/api/reviews/{match_id}"

    def statuses():
        answers = (
            alice.get(path),
            alice.get(f"{path}/position", step=0),
            alice.post(f"{path}/tries", step=0, action=0),
        )
        return {answer.status_code for answer in answers}

    assert statuses() == {409}
    alice.send("move", board=0, version=0, action=RIGHT)
    assert statuses() == {200}
    first = whole_review(alice, match_id)
    assert [grade["action"] for grade in first["grades"]] == [RIGHT]

    alice.send("undo")
    assert statuses() == {409}
    alice.send("move", board=0, version=2, action=0)
    alice.send("resign")
    second = whole_review(alice, match_id)
    assert [grade["action"] for grade in second["grades"]] == [0]
    assert second["edition"] != first["edition"]

    bad = [
        (alice.get(path, seat=1), "no seat 1"),
        (alice.get(path, start=-1), "start"),
        (alice.get(f"{path}/position", step=1), "nobody moved"),
        (alice.get(f"{path}/position", board=1, step=0), "no board 1"),
        (alice.post(f"{path}/tries", step=0), "either an action or keys"),
        (alice.post(f"{path}/tries", step=0, action=3), "not legal"),
        (alice.post(f"{path}/tries", step=0, keys=[]), "does not take keys"),
    ]
    for answer, words in bad:
        assert (answer.status_code, words in answer.json()["error"]) == (400, True)
    assert alice.get("/api/reviews/nosuchmatch").status_code == 404


def test_the_coach_grades_a_live_game_and_follows_an_undo(alice, bob):
    match_id = alice.start(position=LAST_MOVE)
    path = f"/api/matches/{match_id}/coach"
    assert bob.post(path).status_code == 403
    assert alice.http.post(alice.url + path, data={}).status_code == 415
    alice.send("move", board=0, version=0, action=RIGHT)
    advice = alice.ask(path)
    assert (advice["moves"], advice["accuracy"]) == (1, 0)
    assert (advice["slip"]["played"]["label"], advice["slip"]["better"]["label"]) == ("right", "up")
    alice.send("undo")
    advice = alice.ask(path)
    assert (advice["moves"], advice["accuracy"], advice["slip"]) == (0, None, None)


def test_the_coach_makes_a_practice_contest_assisted_and_keeps_out_of_a_rated_one(alice):
    assert alice.post(f"/api/matches/{alice.start('race', rung=1)}/coach").status_code == 403
    alice.ask(f"/api/matches/{alice.start('race', rung=1, practice=True)}/coach")
    alice.wait_for(lambda frame: frame["assisted"])
    alice.send("resign")
