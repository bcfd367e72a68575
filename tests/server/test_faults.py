"""A real server that is killed, stopped, or left without its database or its disk."""

import contextlib
import json
import signal
import sqlite3
import time

import psutil
import pytest
import requests
import websocket

from .ledger import contest, ledger_in
from .patience import eventually

pytestmark = pytest.mark.subprocess


@pytest.fixture(scope="module")
def server(server_type, tmp_path_factory):
    settings = {"QCADE_GAMES": "2048,snake", "QCADE_DATABASE_PATIENCE": "3", "QCADE_MAX_OPEN_MATCHES": "10"}
    started = server_type(tmp_path_factory.mktemp("faults"), **settings).start()
    yield started
    started.stop()


@pytest.fixture
def log(server):
    """What has been logged during this test."""
    start = len(server.log_file.read_text())
    return lambda: server.log_file.read_text()[start:]


@pytest.fixture
def database(server):
    path = server.data_dir / "qcade.sqlite3"
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as connection:
        yield connection


def entries(database, match_id):
    query = "SELECT coalesce(sum(json_array_length(entries)), 0) FROM log_chunks WHERE match_id = ?"
    return database.execute(query, [match_id]).fetchone()[0]


def results(database, match_id):
    return database.execute("SELECT rated FROM results WHERE match_id = ?", [match_id]).fetchall()


def resign(visitor):
    assert visitor.send("resign") == {}
    return visitor.wait_for(lambda frame: frame["result"])


def step(visitor):
    beat = visitor.frame["boards"][0]["beat"]
    assert visitor.send("step", board=0, due=beat["due"], action=1) == {}
    return visitor.wait_for(lambda frame: frame["boards"][0]["beat"]["due"] > beat["due"])


@contextlib.contextmanager
def locked(_server, database):
    database.execute("BEGIN IMMEDIATE")
    try:
        yield
    finally:
        database.execute("ROLLBACK")


@contextlib.contextmanager
def full_disk(server, _database):
    """No file of the worker's may grow, or be written to at all."""
    (worker,) = psutil.Process(server.process.pid).children()
    usual = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        worker.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("outage", [locked, full_disk])
def test_play_goes_on_in_an_outage_and_is_saved_once_afterwards(server, database, log, alice, bob, outage):
    running = alice.start()
    alice.move()
    with outage(server, database):
        alice.move()
        begun = bob.start("race", rung=1)
        bob.move()
        resign(bob)
        refused = alice.post("/api/me/name", name="Alice")
        assert (refused.status_code, "database is unavailable" in refused.json()["error"]) == (503, True)
        for page in "/", "/play/2048", f"/match/{begun}", "/api/leaderboard/2048/ratings":
            assert alice.get(page).ok
        assert alice.move()["length"] == 3
        assert results(database, begun) == []
        eventually(lambda: alice.get("/healthz").json()["unsaved"])
        health = alice.get("/healthz")
        assert (health.status_code, health.json()["status"]) == (200, "degraded")
        assert any("the database cannot be written" in problem for problem in health.json()["problems"])
        assert alice.get("/healthz", strict=1).status_code == 503
    eventually(lambda: results(database, begun) and entries(database, running) >= 3)
    assert (entries(database, running), results(database, begun)) == (3, [(1,), (1,)])
    assert entries(database, begun) == len(bob.get(f"/match/{begun}/export").json()["log"])
    assert (
        bob.get("/api/players/" + bob.header["seats"][0]["player"]).json()["games"][0]["rating"]["losses"]
        == 1
    )
    eventually(lambda: not list(server.data_dir.glob("unsaved/*")))
    eventually(lambda: alice.get("/healthz").json()["status"] == "ok")
    assert '"level": "error"' not in log()


def test_an_outage_keeps_no_more_matches_than_there_are_tables(server, database, alice):
    begun = []
    with full_disk(server, database):
        while len(begun) < 15 and (answer := alice.post("/api/matches", kind="solo", game="2048")):
            begun.append(answer.json()["id"])
            alice.join(begun[-1])
            resign(alice)
    assert (len(begun) <= 11, answer.status_code) == (True, 503)
    assert begun
    eventually(lambda: set(begun) <= {row[0] for row in database.execute("SELECT id FROM matches")})


def test_a_match_that_the_database_refuses_holds_up_no_other(database, log, alice, bob):
    refused, sound = alice.start(), bob.start()
    database.execute(
        f"CREATE TRIGGER refusal BEFORE INSERT ON log_chunks WHEN NEW.match_id = '{refused}'"
        " BEGIN SELECT RAISE(ABORT, 'not this one'); END"
    )
    for _ in range(3):
        alice.move(), bob.move()
    eventually(lambda: entries(database, sound) == 3 and f"Match {refused} cannot be saved" in log())
    assert entries(database, refused) == 0
    database.execute("DROP TRIGGER refusal")
    eventually(lambda: entries(database, refused) == 3)


def test_an_agent_that_raises_ends_its_own_match_unrated(server, database, log, alice, bob):
    bob.start()
    match = contest("ann", 1)
    person, agent = match.setup.seats
    own = alice.start()
    (holder,) = database.execute("SELECT owner FROM matches WHERE id = ?", [own]).fetchone()
    seats = person.model_copy(update={"holder": holder}), agent.model_copy(update={"agent": "retired"})
    with ledger_in(server.data_dir) as ledger:
        broken = ledger.begin(contest(holder, 1, seats=seats))
    alice.join(broken)
    assert alice.header["rated"]
    assert alice.play_to_the_end()["result"]["reason"] == "An agent ran into an error"
    assert results(database, broken) == [(0,), (0,)]
    assert (bob.move()["phase"], log().count("failed")) == ("playing", 1)


def test_a_killed_server_has_every_result_that_it_showed_and_resumes_the_rest(server, database, visit):
    winner, steerer, latecomer = visit(server), visit(server), visit(server)
    live = steerer.start("race", "snake", rung=1)
    steerer.wait_for(lambda frame: frame["phase"] == "playing")
    played = [step(steerer) for _ in range(3)][-1]
    eventually(lambda: entries(database, live) >= 3)
    finished = winner.start("race", rung=1)
    winner.move()
    shown = resign(winner)
    assert results(database, finished) == [(1,), (1,)]
    with locked(server, database):
        unstored = latecomer.start("race", rung=1)
        resign(latecomer)
        server.stop(signal.SIGKILL)
    server.start()
    eventually(lambda: results(database, unstored) == [(1,), (1,)])
    winner.join(finished)
    assert (winner.frame["result"], winner.frame["boards"]) == (shown["result"], shown["boards"])
    steerer.join(live)
    assert steerer.frame["boards"][0]["view"] == played["boards"][0]["view"]
    assert step(steerer)["boards"][0]["step"] == 4


def test_sigterm_tells_clients_and_leaves_nothing_behind_whatever_hangs(server, database, alice, bob):
    alice.ask("/api/runs", game="2048", learner=alice.get("/api/training/2048").json()["learners"][0]["name"])
    eventually(lambda: len(psutil.Process(server.process.pid).children(recursive=True)) > 1)
    watched = bob.start("watch", agents=["random"], pace=20)
    stalled = websocket.create_connection(
        f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    )
    for packet in "40", "42" + json.dumps(["join", {"match": watched}]):
        stalled.send(packet)
    match_id, told = alice.start(), []
    alice.socket.on("restarting", told.append)
    with locked(server, database), contextlib.closing(stalled.sock):
        played = [alice.move() for _ in range(3)][-1]
        family = psutil.Process(server.process.pid).children(recursive=True)
        started = time.monotonic()
        server.process.terminate()
        assert server.process.wait(60) == 0
        print(f"It stopped in {time.monotonic() - started:.1f} s")
        eventually(lambda: not any(map(is_running, family)))
    assert eventually(lambda: told) == [{}]
    server.start()
    alice.join(match_id)
    assert alice.frame["boards"] == played["boards"]


def test_a_worker_saves_and_goes_when_its_master_is_killed(server, database, alice):
    match_id = alice.start()
    alice.move()
    told = []
    alice.socket.on("restarting", told.append)
    (worker,) = psutil.Process(server.process.pid).children()
    server.process.kill()
    assert eventually(lambda: told) == [{}]
    eventually(lambda: not is_running(worker))
    assert entries(database, match_id) == 1
    with pytest.raises(requests.ConnectionError):
        alice.get("/")


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
