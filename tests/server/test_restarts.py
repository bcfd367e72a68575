"""Starting, stopping and filling up a real server."""

import contextlib
import re
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import socketio

pytestmark = pytest.mark.subprocess


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stopped_server_keeps_every_move_and_every_seat(own_server, visit, how):
    server = own_server()
    alice = visit(server)
    match_id = alice.start()
    played = [alice.move() for _ in range(5)][-1]
    assert server.stop(how) == 0
    server.start()
    alice.join(match_id)
    assert (alice.header["you"], alice.frame["boards"]) == (0, played["boards"])
    assert alice.move()["length"] == 6
    assert stat.S_IMODE((server.data_dir / "secret-key").stat().st_mode) == 0o600


def test_no_move_is_acknowledged_once_the_last_save_is_made(own_server, visit):
    server = own_server()
    alice = visit(server)
    match_id = alice.start()
    alice.move()
    server.process.terminate()
    while alice.socket.connected:
        time.sleep(0.01)
    with pytest.raises(socketio.exceptions.ConnectionError):
        alice.connect()
    with contextlib.suppress(requests.ConnectionError):
        assert alice.post("/api/decisions", match=match_id, agent="greedy").status_code == 503


def test_a_killed_server_resumes_a_race_from_what_it_saved_unasked(own_server, visit):
    server = own_server()
    alice = visit(server)
    match_id = alice.start("race", rung=1)
    alice.move()
    played = alice.wait_for(lambda frame: frame["boards"][1]["step"] == 1)
    with contextlib.closing(sqlite3.connect(server.data_dir / "qcade.sqlite3")) as database:
        for _ in range(300):
            if database.execute("SELECT sum(json_array_length(entries)) FROM log_chunks").fetchone() == (2,):
                break
            time.sleep(0.1)
    server.stop(signal.SIGKILL)
    server.start()
    alice.join(match_id)
    assert (alice.frame["phase"], alice.frame["boards"]) == ("playing", played["boards"])


def test_a_full_server_turns_newcomers_away_until_a_table_is_free(own_server, visit):
    server = own_server(QCADE_MAX_OPEN_MATCHES="1")
    alice, bob = visit(server), visit(server)
    match_id = alice.start()
    played = alice.move()
    refused = bob.post("/api/matches", kind="solo", game="2048")
    assert (refused.status_code, refused.json()["place"]) == (503, 1)
    alice.disconnect()
    assert any(bob.post("/api/matches", kind="solo", game="2048").ok or time.sleep(0.1) for _ in range(300))
    alice.join(match_id)
    assert alice.frame["boards"] == played["boards"]


def test_a_port_in_use_is_a_clear_error(server, tmp_path, monkeypatch):
    monkeypatch.setenv("QCADE_DATA_DIR", str(tmp_path))
    command = [sys.executable, "-c", "from qcade.server.cli.main import main; main()", "serve"]
    run = subprocess.run([*command, "--port", str(server.port)], capture_output=True, text=True, check=False)
    assert run.returncode == 2
    assert f"cannot listen on 127.0.0.1 port {server.port}: Address already in use" in run.stderr


def test_an_endless_watch_match_keeps_only_its_last_stretch_and_resumes_from_it(own_server, visit):
    server = own_server(QCADE_GAMES="tetris")
    alice = visit(server)
    match_id = alice.start("watch", "tetris:rules=simple", agents=["bcts"], seed=1, pace=None)
    alice.wait_for(lambda frame: frame["skipped"])
    alice.send("pace", pace=0)
    server.stop()
    server.start()
    alice.join(match_id)
    frame = alice.frame
    assert (frame["phase"], frame["boards"][0]["stats"]["moves"]) == (
        "paused",
        frame["skipped"] + frame["length"],
    )
    assert 20_000 <= frame["length"] < 150_000 <= frame["skipped"] + frame["length"]
    decision = alice.ask("/api/decisions", match=match_id, board=0, step=0)
    assert (decision["action"], decision["reanalysis"]) == (decision["played"], False)


def test_a_host_serves_only_the_games_that_it_lists(own_server, visit):
    guest = visit(own_server(QCADE_GAMES="tetris, 2048"))
    assert list(guest.get("/healthz").json()["games"]) == ["tetris", "2048"]
    assert guest.get("/play/snake").status_code == 404
    assert "switched off" in guest.post("/api/matches", kind="solo", game="snake").json()["error"]
    assert "choose from: tetris, 2048" in guest.post("/api/matches", kind="solo", game="go").json()["error"]


def test_a_game_that_a_visitor_waits_for_is_prepared_ahead_of_the_rest(own_server):
    server = own_server(QCADE_GAMES="2048,tetris,snake,pacman")
    server.stop()
    server.log_file.unlink()
    with ThreadPoolExecutor(1) as thread:
        starting = thread.submit(server.start)
        while not starting.done():
            with contextlib.suppress(requests.ConnectionError):
                requests.get(f"{server.url}/play/pacman", timeout=60)
                break
            time.sleep(0.02)
    order = re.findall(r"(\w+) is ready to play", server.log_file.read_text())
    assert order.index("pacman") < order.index("snake")
