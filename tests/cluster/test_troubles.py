"""Losing an instance, PostgreSQL or Redis."""

import contextlib
import signal
import time

import pytest
import socketio

from ..server.patience import eventually
from ..server.test_bots import Caller
from .services import frozen

pytestmark = pytest.mark.subprocess


def rejoin(visitor, match_id, server=None):
    """As a browser does: again and again, until somebody has the match."""
    visitor.url = server.url if server else visitor.url

    def attempt():
        try:
            visitor.connect()
            answer = visitor.send("join", match=match_id)
        except socketio.exceptions.SocketIOError:
            return False
        assert "try again in a moment" in answer.get("error", "try again in a moment")
        return "frame" in answer

    eventually(attempt)
    visitor.join(match_id)
    return visitor.frame


def saved_game(cluster, visitor, kind="solo", **settings):
    match_id = visitor.start(kind, **settings)
    played = visitor.move()
    eventually(lambda: cluster.entries(match_id))
    return match_id, played["boards"][0]


def is_dropped(visitor):
    return eventually(lambda: not visitor.socket.connected)


def test_a_frozen_instance_loses_its_match_and_makes_no_move_in_it_on_waking(cluster, alice, bob, visit):
    stayer = visit(cluster.first)
    untouched, _ = saved_game(cluster, stayer)
    match_id, board = saved_game(cluster, alice)
    bob.join(match_id)
    twin = visit(cluster.second)
    twin.http.cookies = alice.http.cookies
    with frozen(cluster.first):
        alice.socket.emit("resign", {})  # it waits in the frozen instance's socket
        assert twin.get(f"/api/matches/{match_id}/moves", start=0, count=1).status_code == 503
        assert is_dropped(bob)
        assert rejoin(twin, match_id)["boards"][0] == board
        twin.move()
    assert is_dropped(alice)
    assert alice.frame["result"] is None
    assert (rejoin(alice, match_id)["length"], alice.move()["length"]) == (2, 3)
    twin.wait_for(lambda frame: frame["length"] == 3)
    eventually(lambda: cluster.entries(match_id) == 3)
    rejoin(stayer, untouched)
    assert (cluster.epoch(match_id), cluster.epoch(untouched)) == (2, 1)


def test_the_house_moves_with_its_bots_matches_and_its_training_runs(cluster, visit):
    keeper = visit(cluster.first)
    bot = eventually(lambda: keeper.post("/api/bots", name="Nomad")).json()
    old = cluster.house()
    (new,) = set(cluster.instances) - {old}
    keeper.url = new.url
    learner = keeper.get("/api/training/2048").json()["learners"][0]["name"]
    run = f"/api/runs/{keeper.ask('/api/runs', game='2048', learner=learner, seconds=60)['id']}"
    keeper.connect()
    keeper.send("follow", runs=[run.rpartition("/")[2]])
    eventually(lambda: list(old.data_dir.glob(f"runs/*/*/{run.rpartition('/')[2]}/record.json")), 600)
    with contextlib.ExitStack() as lines:
        lines.callback((before := Caller(old.url, bot["token"])).hang_up)
        match_id = keeper.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="race")["id"]
        with frozen(old):
            assert is_dropped(keeper)
            lines.callback((after := Caller(new.url, bot["token"])).hang_up)
            assert keeper.get(run).json()["run"]["state"] == "stopped"
        before.hear("disconnect")
        assert rejoin(keeper, match_id, old)["result"] is None
        assert after.hear("start")["match"] == match_id
    assert cluster.house() is new


def test_an_instance_cut_off_from_redis_pauses_and_the_other_goes_on(cluster, alice, bob):
    match_id = alice.start("watch", agents=["random"], pace=5)
    alice.wait_for(lambda frame: frame["length"])
    with cluster.redis.refusing(cluster.first.user):
        assert is_dropped(alice)
        assert "lost its lease" in str(cluster.problems(cluster.first))
        assert alice.post("/api/matches", kind="solo", game="2048").status_code == 503
        assert alice.get("/play/2048").ok
        assert rejoin(bob, match_id)["length"] >= alice.frame["length"]
    assert rejoin(alice, match_id)["viewers"] == 2
    assert cluster.epoch(match_id) == 2


def test_a_redis_that_forgets_everything_gives_no_match_a_second_owner(cluster, alice, bob):
    match_id, board = saved_game(cluster, alice)
    with frozen(cluster.first):
        with cluster.redis.stopped():
            pass
        assert bob.get(f"/api/matches/{match_id}/moves", start=0, count=1).status_code == 503
    assert rejoin(bob, match_id)["boards"][0]["view"] == board["view"]
    assert cluster.epoch(match_id) == 1


@pytest.mark.parametrize("outage", [lambda service: service.stopped(), frozen], ids=["down", "hanging"])
def test_play_goes_on_across_instances_without_postgresql(cluster, alice, bob, outage):
    running, _ = saved_game(cluster, bob)
    with outage(cluster.postgresql):
        bob.move()
        begun = alice.start("race", rung=1)
        alice.move()
        bob.join(begun)
        alice.send("resign")
        bob.wait_for(lambda frame: frame["result"])
        assert (bob.get("/play/2048").status_code, bob.get("/api/results").status_code) == (200, 503)
        for instance in cluster.instances:
            eventually(lambda instance=instance: "cannot be written" in str(cluster.problems(instance)))
    cluster.make_whole()
    eventually(lambda: cluster.entries(running) == 2)
    assert cluster.entries(begun) == len(bob.get(f"/match/{begun}/export").json()["log"])
    assert cluster.query("SELECT points FROM results WHERE match_id = %s ORDER BY seat", begun) == [
        (0,),
        (1,),
    ]
    assert cluster.query(
        "SELECT losses FROM ratings WHERE player = %s", alice.header["seats"][0]["player"]
    ) == [(1,)]


def test_a_stopped_instance_hands_over_every_move_and_tells_those_on_the_other(cluster, alice, bob):
    match_id, told = alice.start(), []
    bob.join(match_id)
    bob.socket.on("restarting", told.append)
    played = [alice.move() for _ in range(3)][-1]
    assert cluster.first.stop() == 0
    assert bob.get(f"/match/{match_id}").ok
    assert eventually(lambda: told) == [{}]
    assert rejoin(alice, match_id, cluster.nginx)["boards"] == played["boards"]


def test_a_killed_instances_contest_is_taken_up_unasked_and_played_on(cluster, alice):
    match_id, board = saved_game(cluster, alice, "race", rung=1)
    cluster.first.stop(signal.SIGKILL)
    killed_at = time.monotonic()
    eventually(lambda: cluster.epoch(match_id) == 2)
    print(f"It was taken up after {time.monotonic() - killed_at:.1f} s")
    assert rejoin(alice, match_id, cluster.nginx)["boards"][0]["view"] == board["view"]
    assert (alice.header["rated"], alice.move()["boards"][0]["step"]) == (True, 2)
