"""`qcade bot` in this process, against a real server. tests/browser/test_bots.py runs it as a command."""

import stat
import threading
import time
from pathlib import Path

import pytest
import requests
import socketio

from qcade.server.bots.formats import Format
from qcade.server.cli.bot_client.ladder import Climb
from qcade.server.cli.bot_client.session import Session

FLAWED = """
GAMES = ["2048/solo", "snake/solo"]
calls = []

def act(turn):
    calls.append(turn.observation.reshape(16))
    print("thinking")
    if len(calls) == 3:
        return 1 / 0
    return turn.legal_actions[0]
"""


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config")
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.delenv("QCADE_BOT_TOKEN", raising=False)
    return tmp_path / "config"


def watch_it_play(server, name):
    """As a visitor who has it play a game alone, as fast as it can."""
    with requests.Session() as http:
        for _ in range(3000):
            if bots := [b for b in http.get(f"{server.url}/api/bots").json()["online"] if b["name"] == name]:
                break
            time.sleep(0.02)
        wanted = {"game": "2048", "kind": "solo"}
        match = http.post(f"{server.url}/api/bots/{bots[0]['id']}/matches", json=wanted).json()["id"]
        cookie = {"Cookie": f"qcade={http.cookies['qcade']}"}
    with socketio.SimpleClient(handle_sigint=False) as viewer:
        viewer.connect(server.url, headers=cookie, transports=["websocket"])
        socket = viewer.client.eio.ws
        viewer.call("join", {"match": match})
        viewer.call("pace", {"pace": None})
        while viewer.receive(60)[1]["phase"] != "over":
            pass
    socket.shutdown()


def test_it_registers_plays_through_an_error_and_a_dead_line_and_reports(qcade, server, config, monkeypatch):
    play, turns = Session._play, []

    def lose_the_line_once(session, news):
        turns.append(news)
        if len(turns) == 5:
            session._arcade._socket.eio.ws.abort()
        else:
            play(session, news)

    monkeypatch.setattr(Session, "_play", lose_the_line_once)
    Path("flawed.py").write_text(FLAWED)
    viewer = threading.Thread(target=watch_it_play, args=(server, "flawed"))
    viewer.start()
    outcome = qcade(f"bot flawed.py --server {server.url}/bots --matches 1 --json")
    viewer.join()

    (match,) = outcome.json["matches"]
    assert (outcome.json["name"], outcome.json["games"]) == ("flawed", ["2048/solo"])
    assert (match["lapses"]["illegal"], match["reason"]) == (1, "No moves left")
    assert 0 <= match["latency_ms"]["median"] <= match["latency_ms"]["max"]
    for words in (
        f"Play it at {server.url}/bots?bot={outcome.json['bot']}",
        "It will not play snake/solo: flawed.py, line 6: ValueError",
        "Error: flawed.py, line 9: ZeroDivisionError",
        "Illegal move: it gave no move",
        "Connected again.",
        "thinking",
    ):
        assert words in outcome.err
    (token,) = config.glob("bots/*")
    assert stat.S_IMODE(token.stat().st_mode) == 0o600
    assert token.read_text().strip() not in outcome.out + outcome.err


def test_a_file_keeps_its_bot_and_a_namesake_gets_another(qcade, server, config, monkeypatch):
    monkeypatch.setattr(Session, "_is_done", property(lambda session: session._report.bot))
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "twin.py").write_text("def act(turn): return turn.legal_actions[0]")
    first, namesake, renamed = (
        qcade(f"bot {words} --server {server.url} --game 2048/solo --json").json
        for words in ("a/twin.py", "b/twin.py", "a/twin.py --name Castor")
    )
    assert (first["name"], renamed["name"], renamed["bot"]) == ("twin", "Castor", first["bot"])
    assert namesake["name"].startswith("twin-")
    assert len(list(config.glob("bots/*"))) == 2


@pytest.mark.parametrize(
    ("source", "words", "cause"),
    [
        ("def act(turn) return 0", "", "bot.py, line 1: SyntaxError"),
        ("def play(turn): ...", "", "must define a function act(turn)"),
        ("def act(turn):\n  return turn.nope", "--game 2048", "bot.py, line 2: AttributeError"),
        ("def act(turn): return 0", "--game chess", "unknown game 'chess'; choose from: 2048"),
        ("def act(turn): return 0", "--game 2048/solo --ladder", "needs a race or a duel"),
        ("def act(turn): return 0", "--game 2048 --token wrong", "no bot has this token"),
        ("def act(turn): return 0", "--game 2048 --name champion", "goes by that name"),
        ("GAMES = 7\ndef act(turn): return 0", "", "GAMES is a list"),
        ("def act(turn): return 0", "--server ftp://127.0.0.1", "--server is an address"),
    ],
)
def test_bad_input_is_refused(qcade, server, source, words, cause):
    Path("bot.py").write_text(source)
    assert qcade(f"bot bot.py --server {server.url} --json {words}").refuses(cause)


def test_a_climb_goes_up_while_it_wins_and_then_on_to_the_next_contest():
    climb, tried = Climb([Format("snake", kind) for kind in ("race", "duel", "solo")], 3), []
    for outcome in "win", "draw", "win", "win", "win":
        tried.append((climb.contests[0].kind, climb.rung))
        climb.match = "ours"
        climb.note_end("a visitor's", "loss")
        climb.note_end("ours", outcome)
    assert tried == [("race", 3), ("race", 4), ("duel", 3), ("duel", 4), ("duel", 5)]
    assert not climb.contests
