"""Two instances as one arcade. Alice uses the first, and Bob the second."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from qcade.server.cli.bot_client.arcade import RefusedError

from ..server.patience import eventually
from ..server.test_bots import Caller

pytestmark = pytest.mark.subprocess


def test_a_spectator_follows_a_match_on_the_other_instance_and_takes_nothing_from_it(cluster, alice, bob):
    match_id = alice.start("race", rung=1, practice=True)
    bob.join(match_id)
    assert bob.header["you"] is None
    alice.wait_for(lambda frame: frame["viewers"] == 1)
    alice.move()
    bob.wait_for(lambda frame: frame["boards"][0]["step"] == frame["boards"][1]["step"] == 1)
    assert bob.send("resign") == {"error": "you hold no seat in this match"}
    eventually(lambda: match_id in bob.get("/api/playing").text)
    assert bob.get(f"/match/{match_id}/export").status_code == 409

    alice.send("resign")
    bob.wait_for(lambda frame: frame["result"])
    for path in "/match/%s/export", "/api/matches/%s/moves?start=0&count=2", "/match/%s/preview.png":
        here, there = alice.get(path % match_id), bob.get(path % match_id)
        assert (there.status_code, there.content) == (200, here.content)
    for path in "/match/%s", "/embed/match/%s", "/review/%s", "/api/reviews/%s", "/api/matches/%s/rematch":
        assert bob.get(path % match_id).status_code == 200
    assert bob.ask("/api/decisions", match=match_id, board=1, step=0)["candidates"]
    bob.disconnect()
    alice.wait_for(lambda frame: frame["viewers"] == 0)
    assert cluster.epoch(match_id) == 1


def test_friends_on_two_instances_play_and_agree_on_one_rematch(cluster, alice, bob):
    invitation = alice.ask("/api/invitations", game="2048", kind="race", rated=True)["id"]
    match_id = bob.ask(f"/api/invitations/{invitation}/accept")["match"]
    name = alice.ask("/api/me/name", name=f"Alice {secrets.randbelow(10**6)}")["name"]
    for friend in alice, bob:
        friend.join(match_id)
        friend.send("away", away=False)
    eventually(lambda: name in bob.get(f"/match/{match_id}").text)
    alice.move()
    bob.wait_for(lambda frame: frame["phase"] == "playing")
    alice.send("resign")
    assert bob.wait_for(lambda frame: frame["result"])["result"]["winner"] == 1
    path = f"/api/matches/{match_id}/rematch"
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda friend: friend.ask(path, wanted=True), (alice, bob)))
    assert alice.get(path).json()["match"] == bob.get(path).json()["match"] is not None


def test_of_two_who_accept_an_invitation_at_once_one_gets_the_seat(cluster, alice, visit):
    guests = [visit(instance) for instance in cluster.instances]
    path = f"/api/invitations/{alice.ask('/api/invitations', game='2048', kind='duel')['id']}"
    before = cluster.query("SELECT count(*) FROM matches")[0][0]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda guest: guest.ask(f"{path}/accept"), guests))
    for guest in guests:
        guest.join(alice.get(path).json()["match"])
    assert {guest.header["you"] for guest in guests} == {1, None}
    assert cluster.query("SELECT count(*) FROM matches") == [(before + 1,)]


def test_a_try_started_on_both_instances_counts_once_and_stops_when_its_class_closes(cluster, alice, bob):
    lesson = alice.ask("/api/classes", title="Tuesday", game="2048")["id"]
    bob.ask(f"/api/classes/{lesson}/entries", name="Bob")

    def start(instance):
        url = f"{instance.url}/api/classes/{lesson}/tries"
        return requests.post(url, json={}, cookies=bob.http.cookies, timeout=60).json()["match"]

    with ThreadPoolExecutor(4) as threads:
        (match_id,) = set(threads.map(start, 2 * cluster.instances))
    bob.join(match_id)
    bob.move()
    alice.ask(f"/api/classes/{lesson}/close")
    bob.wait_for(lambda frame: frame["result"])
    assert [row["tries"] for row in alice.get(f"/api/classes/{lesson}").json()["rows"]] == [1]
    assert "Bob" in alice.get(f"/class/{lesson}/results.csv").text
    assert bob.ask("/api/daily/2048/tries")["match"] in bob.get("/api/daily/2048").text
    for path in "/api/daily", "/class", "/me", "/api/results", "/api/tally", "/api/me/export":
        assert bob.get(path).status_code == 200


@pytest.mark.parametrize("side", [0, 1])
def test_a_deletion_reaches_tables_on_both_instances(cluster, visit, side):
    leaver = visit(cluster.instances[side])
    solo, rated = leaver.start(), leaver.start("race", rung=1)
    player = leaver.header["seats"][0]["player"]
    leaver.url = cluster.instances[1 - side].url
    leaver.ask("/api/me/delete", confirm=True)
    assert leaver.wait_for(lambda frame: frame["result"])["result"]["winner"] == 1
    assert leaver.get("/api/me").json()["player"] != player
    assert leaver.get(f"/match/{solo}").status_code == 404
    assert player not in leaver.get(f"/review/{rated}").text


@pytest.mark.parametrize("side", [0, 1])
def test_a_bot_on_one_instance_plays_a_person_on_the_other(cluster, visit, side):
    near, far = cluster.instances[side], cluster.instances[1 - side]
    keeper, person = visit(near), visit(far)
    bot = eventually(lambda: keeper.post("/api/bots", name=f"Bot {secrets.token_hex(3)}")).json()
    with pytest.raises(RefusedError, match="no bot has this token"):
        Caller(near.url, "wrong")
    caller = Caller(near.url, bot["token"])
    try:
        assert bot["id"] in person.get("/api/bots").text
        person.join(person.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="race")["id"])
        person.move()
        turn = caller.hear("turn")
        assert "latency_ms" in caller.send({"turn": turn["turn"], "action": turn["legal"][0]["action"]})
        person.send("resign")
        assert caller.hear("end")["outcome"] == "win"
        keeper.ask(f"/api/bots/{bot['id']}/delete")
        assert "deleted" in caller.hear("dismissed")["reason"]
    finally:
        caller.hang_up()


def test_a_training_run_is_followed_and_played_from_either_instance(alice, bob):
    offers = eventually(lambda: alice.get("/api/training/2048")).json()["learners"]
    run = alice.ask("/api/runs", game="2048", learner=offers[0]["name"], seconds=0.3)["id"]
    heard = [], []
    for visitor, news in zip((alice, bob), heard, strict=True):
        visitor.connect()
        visitor.socket.on("run", news.append)
        assert visitor.send("follow", runs=[run])["runs"][0]["run"]["id"] == run
    eventually(lambda: all(news and news[-1]["run"]["state"] == "finished" for news in heard), 600)
    agent = heard[1][-1]["run"]["checkpoints"][-1]["agent"]
    for visitor in alice, bob:
        visitor.start("watch", agents=[agent], pace=50)
        visitor.wait_for(lambda frame: frame["length"])
    assert bob.get(f"/api/runs/{run}").json()["run"]["checkpoints"][-1]["kept"]


def test_a_visitor_behind_nginx_is_served_by_both_instances(cluster, visit):
    visitor = visit(cluster.nginx)
    for _ in range(2):
        match_id = visitor.start()
        played = visitor.move()
        visitor.join(match_id)
        assert (visitor.header["you"], visitor.frame["boards"]) == (0, played["boards"])
        visitor.send("resign")
    file = visitor.get(f"/match/{match_id}/export").content + b" " * 2_000_000
    headers = {"Content-Type": "application/json", "Origin": visitor.url}
    assert visitor.http.post(f"{visitor.url}/api/imports", data=file, headers=headers).ok


def test_only_an_instance_may_send_another_on_an_errand(cluster):
    for server in cluster.first, cluster.nginx:
        headers = {"Qcade-Relay": "anybody errand 0 0"}
        answer = requests.post(
            f"{server.url}/peer/errands", json=["playing", []], headers=headers, timeout=60
        )
        assert answer.status_code == 404
