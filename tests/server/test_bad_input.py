"""Bad requests get a clear refusal from the real server, and leave the match as it was."""

import json

import pytest
import websocket
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.subprocess

START = "2 . . .\n. . . .\n. . . .\n. . . 2"
STUCK = "2 4 2 4\n4 2 4 2\n2 4 2 4\n4 2 4 2"

PLAUSIBLE = st.sampled_from(
    ["2048", "solo", "watch", "race", "greedy", "2048:tiles=placed", START, STUCK, "\ud800"]
)
LEAVES = (
    st.none()
    | st.booleans()
    | st.integers(-2, 6)
    | st.integers()
    | st.floats()
    | st.text(max_size=9)
    | PLAUSIBLE
)
VALUES = LEAVES | st.lists(LEAVES, max_size=3) | st.dictionaries(st.text(max_size=3), LEAVES, max_size=2)
fuzz = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def spoiled(message):
    return st.dictionaries(st.sampled_from([*message, "extra"]), VALUES, min_size=1, max_size=2).map(
        message.__or__
    )


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        ({"game": "chess"}, "choose from: 2048"),
        ({"game": "2048:start=late"}, "'empty' or 'crowded'"),
        ({"game": "2048:tiles=placed"}, "needs a game for 1"),
        ({"seed": -1}, "seed"),
        ({"position": "2 3 . .\n"}, "line 1, column 3"),
        ({"rung": 1}, "takes no rung"),
        ({"kind": "race"}, "needs rung"),
        ({"kind": "race", "rung": True}, "rung"),
        ({"kind": "race", "rung": 1, "game": "2048:start=crowded"}, "ask for just 2048"),
        ({"kind": "race", "rung": 1, "pace": 2}, "only a real-time contest"),
        ({"kind": "race", "rung": 1, "seed": 4}, "takes no seed"),
        ({"kind": "watch", "agents": ["uct:simulations=999999"]}, "at most 5000"),
        ({"kind": "watch", "agents": ["champion:nodes=1000000"]}, "at most 200000"),
        ({"kind": "watch", "agents": ["ntuple:weights=runs/mine"]}, "choose from: default"),
        ({"kind": "watch", "agents": ["examples/corner_agent.py"]}, "unknown 2048 agent"),
        ({"kind": "watch", "agents": ["greedy"], "pace": 0.01}, "slowest pace"),
    ],
)
def test_a_bad_match_is_refused_with_the_cause(alice, request_body, cause):
    answer = alice.post("/api/matches", **{"kind": "solo", "game": "2048"} | request_body)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


@pytest.mark.parametrize(
    ("path", "good"),
    [
        (
            "/api/matches",
            {"kind": "watch", "game": "2048", "agents": ["greedy"], "seed": 1, "position": START, "pace": 1},
        ),
        ("/api/positions", {"game": "2048", "position": START}),
        ("/api/decisions", {"match": None, "board": 0, "step": 0, "agent": "greedy"}),
        ("/api/branches", {"game": "2048", "position": START, "agent": "expectimax:depth=2", "path": [1]}),
    ],
)
def test_no_request_crashes_the_api(alice, path, good):
    good = good | {"match": alice.start()} if "match" in good else good
    assert alice.post(path, **good).ok

    @fuzz
    @given(spoiled(good) | VALUES)
    def send(body):
        answer = alice.http.post(
            alice.url + path, json.dumps(body), headers={"Content-Type": "application/json"}
        )
        assert answer.ok or (answer.status_code < 500 and answer.json()["error"])

    send()


def test_no_bad_event_changes_the_match(alice):
    match_id = alice.start()
    before = alice.frame["boards"]

    @fuzz
    @given(
        st.sampled_from(["move", "undo", "away", "pace", "advance", "join"]),
        spoiled({"board": 0, "version": 9, "action": 4}) | VALUES,
    )
    def send(event, message):
        if isinstance(message, dict) and message.get("version") == 0:
            return
        assert "went wrong" not in alice.socket.call(event, message, timeout=30)["error"]

    send()
    alice.join(match_id)
    assert alice.frame["boards"] == before


def test_a_refused_opinion_is_not_a_hint(alice):
    match_id = alice.start()
    assert alice.post("/api/decisions", match=match_id, board=0, step=0, agent="oracle").status_code == 400
    assert not alice.move()["assisted"]


@pytest.mark.parametrize(
    "path", ["/match/nope", "/match/2222222222", "/match/%00/export", "/play/<b>x", "/nothing"]
)
def test_a_dead_link_gets_the_error_page(alice, path):
    answer = alice.http.get(alice.url + path, headers={"Accept": "text/html"})
    assert answer.status_code == 404
    assert '"page": "error"' in answer.text
    assert "<b>" not in answer.text


@pytest.mark.parametrize(
    ("path", "body", "kind", "status"),
    [
        ("/api/matches", b" " * 70_000, "application/json", 413),
        ("/api/matches", b"[" * 60_000, "application/json", 400),
        ("/api/matches", b'{"kind": "solo", "game": "2048"}', "text/plain", 415),
        ("/api/imports", b"{}", "text/plain", 415),
        ("/api/imports", b" " * 70_000, "application/json", 400),
    ],
    ids=["too large", "too deep", "a form's match", "a form's import", "large, but within an import's limit"],
)
def test_bodies_that_are_not_our_json(alice, path, body, kind, status):
    answer = alice.http.post(alice.url + path, body, headers={"Content-Type": kind})
    assert (answer.status_code, list(answer.json())) == (status, ["error"])


def socket_address(server):
    return f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"


def test_another_sites_page_cannot_open_a_socket(server):
    with pytest.raises(websocket.WebSocketBadStatusException):
        websocket.create_connection(socket_address(server), origin="http://elsewhere.example")


def test_an_oversized_message_is_cut_off_before_it_ends(server):
    connection = websocket.create_connection(socket_address(server), timeout=4)
    connection.recv()
    connection.send_frame(websocket.ABNF.create_frame("x" * 49_000, websocket.ABNF.OPCODE_TEXT, fin=0))
    opcode, reason = connection.recv_data()
    connection.shutdown()
    assert (opcode, int.from_bytes(reason[:2])) == (websocket.ABNF.OPCODE_CLOSE, 1009)
