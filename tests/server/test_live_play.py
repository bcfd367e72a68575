"""Matches played through the real protocol, against gunicorn."""

import json
import re

import pytest

pytestmark = pytest.mark.subprocess

NEARLY_STUCK = "2 4 8 16\n32 64 128 256\n512 1024 2048 4096\n8192 16384 . 32768"


def boot(page):
    return json.loads(re.search(r'id="boot"[^>]*>(.*?)</script>', page.text, re.DOTALL)[1])


def test_a_solo_game_resumes_after_a_dropped_connection(alice):
    match_id = alice.start()
    played = [alice.move() for _ in range(5)][-1]
    alice.disconnect()
    assert boot(alice.get("/play/2048"))["match"] == match_id
    alice.join(match_id)
    assert alice.frame["boards"] == played["boards"]


def test_a_choice_shows_the_slide_but_not_the_tile_to_come(alice):
    alice.start()
    board = alice.frame["boards"][0]
    offered, shown = board["choices"][0], alice.move()["boards"][0]
    spawn = shown["last"]["events"]["spawn"]
    assert offered["events"] == shown["last"]["events"] | {"spawn": None}
    assert offered["view"]["cells"] == [0 if n == spawn else c for n, c in enumerate(shown["view"]["cells"])]


def test_a_resent_move_is_played_once(alice):
    alice.start()
    move = {"board": 0, "version": 0, "action": alice.frame["boards"][0]["choices"][0]["action"]}
    assert alice.send("move", **move) == {}
    assert "has changed" in alice.send("move", **move)["error"]


def test_the_best_score_is_the_score_before_any_help(alice, bob):
    match_id = alice.start()
    while alice.move()["counted_score"] == 0:
        pass
    earned = alice.frame["counted_score"]
    alice.ask("/api/decisions", match=match_id, board=0, step=0, agent="greedy")
    assert alice.play_to_the_end()["boards"][0]["stats"]["score"] > earned
    assert alice.frame["assisted"]
    alice.start(seed=1)
    alice.play_to_the_end()
    assert (boot(alice.get("/play/2048"))["best"], boot(bob.get("/play/2048"))["best"]) == (earned, 0)


def test_undo_reopens_a_lost_game(alice):
    alice.start(position=NEARLY_STUCK.replace("2 4 8 16", "8 16 8 16"), seed=3)
    length = alice.play_to_the_end()["length"]
    assert alice.send("undo") == {}
    frame = alice.wait_for(lambda frame: frame["phase"] == "playing")
    assert (frame["length"], frame["result"], frame["boards"][0]["last"]) == (length - 1, None, None)


def test_a_spectator_sees_the_match_but_cannot_touch_it(alice, bob):
    match_id = alice.start()
    bob.join(match_id)
    assert (bob.header["you"], bob.header["owner"], bob.header["seed"]) == (None, False, None)
    action = alice.frame["boards"][0]["choices"][0]["action"]
    for event, message in [
        ("move", {"board": 0, "version": 0, "action": action}),
        ("undo", {}),
        ("resign", {}),
    ]:
        assert bob.send(event, **message) == {"error": "you hold no seat in this match"}
    assert bob.post("/api/decisions", match=match_id, board=0, step=0, agent="greedy").status_code == 403
    played = alice.move()
    seen = bob.wait_for(lambda frame: frame["length"] == 1)["boards"]
    assert seen == [played["boards"][0] | {"choices": []}]
    assert not played["assisted"]


def test_the_seed_stays_secret_until_the_end(alice):
    match_id = alice.start()
    assert alice.header["seed"] is None
    assert alice.get(f"/match/{match_id}/export").status_code == 409
    alice.send("resign")
    alice.join(match_id)
    assert alice.get(f"/match/{match_id}/export").json()["setup"]["seed"] == alice.header["seed"]


@pytest.mark.parametrize("kind", ["race", "duel"])
def test_every_move_of_a_contests_agent_is_explained_by_the_numbers_that_made_it(alice, kind):
    match_id = alice.start(kind, rung=5)
    assert alice.frame["phase"] == "countdown"
    for _ in range(4):
        alice.move()
    alice.wait_for(lambda frame: frame["boards"][kind == "race"]["step"] >= 4)
    alice.send("resign")
    frame = alice.wait_for(lambda frame: frame["result"])
    assert (frame["result"]["winner"], frame["assisted"]) == (1, False)
    board = int(kind == "race")
    steps = range(frame["boards"][board]["step"]) if kind == "race" else (1, 3, 5)
    assert steps
    for step in steps:
        decision = alice.ask("/api/decisions", match=match_id, board=board, step=step)
        assert (decision["action"], decision["reanalysis"]) == (decision["played"], False)
        best = decision["candidates"][0]
        assert sum(term["value"] for term in best["terms"]) == pytest.approx(best["value"])


def test_a_race_ends_with_the_result_that_its_export_replays_to(alice, bob):
    match_id = alice.start("race", rung=1)
    result = alice.play_to_the_end()["result"]
    exported = alice.get(f"/match/{match_id}/export")
    assert "holder" not in exported.text
    bob.join(bob.post("/api/imports", **exported.json()).json()["id"])
    assert (bob.frame["result"], bob.header["imported"], bob.header["you"]) == (result, True, None)
    assert bob.ask("/api/decisions", match=bob.header["id"], board=1, step=0)["reanalysis"]


def test_a_contest_pauses_while_its_player_is_away(alice, bob):
    bob.join(alice.start("race", rung=1))
    alice.send("away", away=True)
    assert bob.wait_for(lambda frame: frame["phase"] == "paused")["timer"]["of"] == 60_000
    alice.send("away", away=False)
    bob.wait_for(lambda frame: frame["phase"] != "paused")
    alice.disconnect()
    bob.wait_for(lambda frame: frame["phase"] == "paused")


def test_two_agents_on_one_seed_play_the_same_games_as_on_their_own(alice):
    alice.start("watch", agents=["greedy", "expectimax:depth=1"], seed=7, pace=None)
    together = alice.wait_for(lambda frame: frame["result"])
    alice.start("watch", agents=["expectimax:depth=1"], seed=7, pace=1000)
    assert alice.wait_for(lambda frame: frame["result"])["boards"][0] == together["boards"][1]
    scores = [board["stats"]["score"] for board in together["boards"]]
    assert together["result"]["winner"] == scores.index(max(scores))


def test_only_its_owner_steps_a_held_match_and_it_plays_the_move_shown(alice, bob):
    match_id = alice.start("watch", agents=["uct:simulations=10"], pace=0)
    bob.join(match_id)
    assert "only whoever started" in bob.send("advance")["error"]
    assert "only whoever started" in bob.send("pace", pace=10)["error"]
    agent = alice.header["seats"][0]["agent"]
    for step in range(6):
        shown = bob.ask("/api/decisions", match=match_id, board=0, step=step, agent=agent)
        alice.send("advance")
        frame = bob.wait_for(lambda frame, step=step: frame["length"] > step)
        assert (frame["length"], frame["boards"][0]["last"]["action"]) == (step + 1, shown["action"])


def test_seeking_shows_the_boards_that_were_played(alice):
    match_id = alice.start()
    played = [alice.frame] + [alice.move() for _ in range(8)]
    sought = alice.get(f"/api/matches/{match_id}/moves", start=2, count=64).json()["moves"]
    assert [m["boards"][0] for m in sought] == [f["boards"][0] | {"choices": []} for f in played[2:]]


def test_the_tree_opens_along_the_expected_line(alice):
    place = {"game": "2048", "position": "2 2 4 .\n. 8 . .\n. . . .\n. . . .", "agent": "expectimax:depth=2"}
    line = alice.ask("/api/decisions", **place)["candidates"][0]["line"]
    assert [step["player"] for step in line] == [0, -1, 0]
    for depth, step in enumerate(line):
        path = [earlier["action"] for earlier in line[:depth]]
        assert step in alice.ask("/api/branches", **place, path=path)["branches"]


def test_taking_over_keeps_the_position_and_changes_the_future(alice):
    match_id = alice.start(seed=5)
    board = [alice.move() for _ in range(3)][-1]["boards"][0]
    ending = alice.play_to_the_end()["boards"][0]["view"]
    alice.start(position=alice.ask("/api/positions", match=match_id, board=0, step=3)["text"])
    assert (alice.frame["boards"][0]["view"], alice.frame["boards"][0]["stats"]) == (
        board["view"],
        board["stats"],
    )
    assert alice.frame["assisted"]
    assert alice.play_to_the_end()["boards"][0]["view"] != ending


def test_timed_keys_play_a_real_time_game_once_its_person_is_there(alice):
    alice.start(game="tetris")
    turn = {"board": 0, "moves": 0, "received": 0, "keys": [[10, "left"], [20, "drop"]]}
    assert (alice.header["real_time"], alice.send("keys", **turn)) == (True, {"error": "the match is paused"})
    alice.send("away", away=False)
    assert "unknown key" in alice.send("keys", **turn | {"keys": [[10, "jump"]]})["error"]
    assert alice.send("keys", **turn) == {}
    cells = alice.wait_for(lambda frame: frame["length"])["boards"][0]["last"]["events"]["cells"]
    assert min(y for _, y in cells) == 0
