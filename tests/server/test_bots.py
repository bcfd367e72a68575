"""Bots on a real server: tokens, the socket, and what becomes of their candidates."""

import os
import queue
import secrets
import subprocess
from pathlib import Path

import pytest
import requests

from qcade.server.cli.bot_client.arcade import RefusedError, RemoteArcade

ROOT = Path(__file__).parents[2]


class Caller(RemoteArcade):
    def __init__(self, url, token, **greeting):
        super().__init__(url)
        self._heard = []
        self.connect({"token": token, **greeting})
        self.id = self.hear("welcome")["bot"]

    def hear(self, event):
        while not (found := [news for news in self._heard if news.event == event]):
            try:
                self._heard.append(self.news.get(timeout=60))
            except queue.Empty:
                pytest.fail(f"no {event} came, only {self._heard}")
        self._heard.remove(found[0])
        return found[0].message

    def send(self, *message):
        return self._socket.call("move", message, "/bots", timeout=30)


@pytest.fixture
def call(server):
    callers = []

    def connect(token, **greeting):
        callers.append(Caller(server.url, token, **greeting))
        return callers[-1]

    yield connect
    for caller in callers:
        caller.hang_up()


def new_bot(keeper):
    return keeper.ask("/api/bots", name=f"<b>{secrets.token_hex(4)}")


def refusal(server, **greeting):
    arcade = RemoteArcade(server.url)
    with pytest.raises(RefusedError) as refused:
        arcade.connect(greeting)
    return str(refused.value)


def listed(visitor, bot):
    return next((each for each in visitor.get("/api/bots").json()["online"] if each["id"] == bot["id"]), None)


def test_a_token_opens_one_line_until_it_is_renewed_and_is_never_kept(server, alice, bob, call):
    bot = new_bot(alice)
    first = call(bot["token"])
    second = call(bot["token"], games=["snake/duel", "2048"])
    assert "somewhere else" in first.hear("dismissed")["reason"]
    assert listed(bob, bot)["games"] == ["2048/race", "2048/duel", "2048/solo", "snake/duel"]
    assert (listed(alice, bot)["rated"], listed(bob, bot)["rated"]) == (False, True)

    for order in ("token", "delete"):
        assert bob.post(f"/api/bots/{bot['id']}/{order}").status_code == 403
    renewed = alice.ask(f"/api/bots/{bot['id']}/token")["token"]
    assert "renewed" in second.hear("dismissed")["reason"]
    assert "no bot has this token" in refusal(server, token=bot["token"])
    assert "token" in refusal(server)
    assert "unknown game" in refusal(server, token=renewed, games=["chess"])
    kept = b"".join(file.read_bytes() for file in server.data_dir.iterdir() if file.is_file())
    assert bot["name"].encode() in kept
    assert renewed.encode() not in kept

    third = call(renewed)
    match = bob.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="race")["id"]
    bob.join(match)
    alice.ask(f"/api/bots/{bot['id']}/delete")
    assert "deleted" in third.hear("dismissed")["reason"]
    assert bob.wait_for(lambda frame: frame["result"])["result"]["winner"] == 0
    assert (listed(bob, bot), alice.get("/api/bots").json()["mine"]) == (None, [])


def test_a_visitor_keeps_five_bots_and_may_claim_one_from_a_terminal(server, alice, bob):
    stray = requests.post(f"{server.url}/api/bots", json={"name": secrets.token_hex(4)}).json()
    names = [new_bot(alice)["name"] for _ in range(5)]
    assert "5 bots" in alice.post("/api/bots", name="sixth").json()["error"]
    assert "5 bots" in alice.post("/api/bots/claim", token=stray["token"]).json()["error"]
    assert bob.post("/api/bots", name=names[0].upper()).status_code == 409
    assert bob.post("/api/bots", name="a\u202eb").status_code == 400
    bob.ask("/api/bots/claim", token=stray["token"])
    assert [bot["id"] for bot in bob.get("/api/bots").json()["mine"]] == [stray["id"]]


def test_deleting_a_visitors_data_deletes_their_bots(server, alice, call):
    bot = new_bot(alice)
    line = call(bot["token"])
    assert alice.get("/api/me/export").json()["bots"] == [{"player": bot["id"], "name": bot["name"]}]
    alice.ask("/api/me/delete", confirm=True)
    assert "deleted" in line.hear("dismissed")["reason"]
    assert "no bot has this token" in refusal(server, token=bot["token"])
    assert f"make one at {server.url}/bots" in refusal(server)
    alice.ask("/api/bots", name=bot["name"])


def test_who_may_start_which_match_and_how_many(alice, bob, call):
    bot, rival = new_bot(alice), new_bot(bob)
    path, race = f"/api/bots/{bot['id']}/matches", {"game": "2048", "kind": "race"}
    assert "not online" in bob.post(path, **race).json()["error"]
    line = call(bot["token"], games=["2048"], at_once=2)
    assert "does not play snake/race" in bob.post(path, game="snake", kind="race").json()["error"]
    assert bob.post(path, **race, rung=1).status_code == 403
    assert "itself" in alice.post(path, **race, rival=bot["id"]).json()["error"]

    line.post(f"/{bot['id']}/matches", bot["token"], **race, rung=2)
    assert line.hear("start")["rated"]
    call(rival["token"])
    match = alice.ask(path, **race, rival=rival["id"])["id"]
    start = line.hear("start")
    assert (start["match"], start["opponent"], start["rated"]) == (match, rival["name"], True)
    assert "busy" in bob.post(path, **race).json()["error"]
    assert alice.get(f"/match/{match}/export").status_code == 409


def test_candidates_reach_the_inspector_and_survive_an_export(alice, bob, call):
    bot = new_bot(bob)
    line = call(bot["token"])
    match = alice.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="solo")["id"]
    alice.join(match)
    alice.send("pace", pace=None)
    assert alice.header["seed"] is None

    turn = line.hear("turn")
    for rubbish in (), ("up",), ({},), ({"turn": []},), ({"turn": turn["turn"]}, 1):
        assert "error" in line.send(*rubbish)
    low, high = turn["legal"][:2]
    candidates = [
        {"action": low["action"], "value": -1.5, "visits": 3},
        {"action": high["action"], "value": 4, "terms": {"<i>room": 4}},
    ]
    said = {"turn": turn["turn"], "action": high["label"], "candidates": candidates, "unit": "luck"}
    assert line.send(said).keys() == {"latency_ms"}
    assert "error" in line.send(said)
    line.send({"turn": line.hear("turn")["turn"], "action": 9})
    assert line.hear("problem")["kind"] == "illegal"
    assert alice.wait_for(lambda frame: frame["length"] >= 2)["lapses"][0]["illegal"] == 1
    assert listed(alice, bot)["latency_ms"] >= 0

    alice.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="solo")  # which ends the first
    assert line.hear("end")["match"] == match
    file = alice.get(f"/match/{match}/export").json()
    assert [
        each["replay"] for each in bob.get("/api/me/export").json()["matches"] if each["id"] == match
    ] == [file]
    for shown in match, alice.ask("/api/imports", **file)["id"]:
        decision = alice.ask("/api/decisions", match=shown, step=0)
        assert (decision["chosen"], decision["unit"], decision["lapse"]) == (high["label"], "luck", None)
        assert [(each["label"], each["value"], each["visits"]) for each in decision["candidates"]] == [
            (high["label"], 4, None),
            (low["label"], -1.5, 3),
        ]
        assert decision["candidates"][0]["terms"][0]["name"] == "<i>room"
        assert decision.keys() == {*alice.ask("/api/decisions", match=shown, agent="greedy"), "lapse"}
        assert alice.ask("/api/decisions", match=shown, step=1)["lapse"] == "illegal"
    file["reasons"][0][2]["note"] = "x" * 1000
    assert "note" in alice.post("/api/imports", **file).json()["error"]


def test_the_javascript_example_plays_snake(server, alice):
    bot = new_bot(alice)
    command = ["node", ROOT / "examples" / "greedy_bot.js", server.url]
    environment = os.environ | {"QCADE_BOT_TOKEN": bot["token"]}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as node:
        try:
            assert f"/bots?bot={bot['id']}" in node.stdout.readline()
            match = alice.ask(f"/api/bots/{bot['id']}/matches", game="snake", kind="solo")["id"]
            alice.join(match)
            alice.send("pace", pace=None)
            frame = alice.wait_for(lambda frame: frame["result"] or frame["boards"][0]["stats"]["score"] >= 2)
            alice.send("pace", pace=0)
        finally:
            node.kill()
    assert frame["boards"][0]["stats"]["score"] >= 2
    decisions = (alice.ask("/api/decisions", match=match, step=step) for step in range(frame["length"]))
    chosen = next(decision for decision in decisions if not decision["lapse"])["candidates"][0]
    assert [term["name"] for term in chosen["terms"]] == ["crash", "way to the fruit"]


@pytest.mark.parametrize("example", ["greedy_bot.py", "greedy_bot.js", "sb3_train.py", "sb3_bot.py"])
def test_the_manual_shows_the_examples_as_they_are(example):
    assert (ROOT / "examples" / example).read_text() in (ROOT / "docs" / "bots.md").read_text()
