"""Clients that misbehave. Each is bounded or dropped, while somebody else's moves are still acknowledged."""

import contextlib
import gzip
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import websocket

from qcade.server.guard import limits

from .clients import PATIENCE, PEOPLE, answer_on, eventually, plays_on

pytestmark = pytest.mark.subprocess

SOLO = {"kind": "solo", "game": "2048"}


def refusal_of(connect):
    try:
        connect()
    except websocket.WebSocketBadStatusException as refusal:
        return refusal
    return None


def until_refused(attempt, most=100_000):
    """How many attempts it took, and the refusal. An allowance also comes back meanwhile."""
    return next((count, refusal) for count in range(most) if (refusal := attempt()))


def frames(opcode, payload, count, fin=1):
    return websocket.ABNF.create_frame(payload, opcode, fin).format() * count


def test_floods_of_events_pings_and_fragments_are_slowed_and_then_dropped(client):
    text, ping, more = websocket.ABNF.OPCODE_TEXT, websocket.ABNF.OPCODE_PING, websocket.ABNF.OPCODE_CONT
    floods = [
        frames(text, '42["away",{"away":false}]', 2000) + frames(text, "3", 1),
        frames(ping, "", 2000),
        frames(text, "4", 1, fin=0) + frames(more, "", 2000, fin=0),
    ]
    player = client()
    line, flooders = player.sit(), [client(player.address).open().enter() for _ in floods]
    for flooder, flood in zip(flooders, floods, strict=True):
        flooder.ws.sock.sendall(flood)
    assert plays_on(line)
    assert flooders[1].pongs_until_hung_up_on() < 2000
    assert all(flooder.is_hung_up_on() for flooder in flooders)
    assert plays_on(line)


def test_a_client_that_stops_reading_is_dropped(client):
    owner = client()
    line = owner.sit(game="match3")  # whose frames are large
    deaf = owner.open(sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)]).enter()
    for _ in range(80):  # within its rate
        deaf.ws.send(f"421{json.dumps(['join', {'match': line.match}])}")
    assert plays_on(line)

    def is_gone():
        try:
            deaf.ws.send("3")  # so that it is not for missing a heartbeat
        except OSError:
            return True
        return time.sleep(0.1)

    eventually(is_gone)
    assert plays_on(line)


def test_many_tabs_are_bounded_for_a_visitor_and_for_an_address(client):
    player, hoarder = client().sit(), client()
    tabs = [hoarder.open() for _ in range(int(limits.OPEN_SOCKETS.each))]
    refusal = refusal_of(hoarder.open)
    assert (refusal.status_code, b"open tabs from this browser" in refusal.resp_body) == (429, True)
    more, refusal = until_refused(lambda: refusal_of(client(hoarder.address).open))
    assert len(tabs) + more == limits.OPEN_SOCKETS.for_address(PEOPLE)
    assert b"your network" in refusal.resp_body
    assert plays_on(player)
    tabs[0].ws.sock.close()
    eventually(lambda: refusal_of(hoarder.open) is None)


def test_a_reconnect_loop_is_told_to_wait(client):
    looper = client()

    def reconnect():
        refusal = refusal_of(lambda: looper.open().ws.close(timeout=PATIENCE))
        return refusal and b"new connections" in refusal.resp_body and refusal

    count, refusal = until_refused(reconnect)
    assert count >= limits.NEW_SOCKETS.each
    assert int(refusal.resp_headers["retry-after"]) >= 1
    assert plays_on(client(looper.address).sit())


def test_a_body_that_never_ends_is_refused(client):
    slow = client()
    unfinished = slow.begin("/api/matches", "Content-Length: 100")
    unfinished.sendall(b"{")
    assert plays_on(client(slow.address).sit())
    assert answer_on(unfinished).status == 408


def test_an_address_may_hold_only_so_many_connections(guarded, client):
    most = int(limits.OPEN_CONNECTIONS.for_address(PEOPLE))
    with contextlib.ExitStack() as held:

        def is_served():
            try:
                bare = socket.create_connection(("127.0.0.1", guarded.port), PATIENCE, ("127.0.0.2", 0))
            except OSError:
                pytest.skip("loopback has only one address here")
            held.enter_context(bare)
            # Half a body keeps it open for as long as a slow upload may take.
            head = "POST /api/matches HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 60000"
            with contextlib.suppress(ConnectionError):
                bare.sendall(f"{head}\r\nContent-Type: application/json\r\n\r\n{' ' * 59_000}".encode())
                return bare.recv(1)
            return False

        assert until_refused(lambda: not is_served(), 4 * most)[0] >= most
        assert plays_on(client().sit())


@pytest.mark.parametrize(("path", "size"), [("/api/matches", 64_001), ("/api/imports", 16_000_001)])
def test_a_body_that_is_too_large_is_refused_before_it_is_sent(client, path, size):
    assert answer_on(client().begin(path, f"Content-Length: {size}")).status == 413


def test_a_proxy_can_finish_sending_what_was_refused(client):
    """nginx asks for a close, and takes a reset for a dead instance."""
    bare = client().begin("/api/matches", "Connection: close", "Content-Length: 8000000")
    assert bare.recv(12) == b"HTTP/1.1 413"
    bare.sendall(b" " * 8_000_000)


def test_chunks_are_counted_as_they_come_and_nothing_is_inflated(client):
    sender = client()
    endless = sender.begin("/api/matches", "Transfer-Encoding: chunked")
    endless.sendall((b"2000\r\n" + b" " * 0x2000 + b"\r\n") * 10)
    assert answer_on(endless).status == 413
    damaged = sender.begin("/api/matches", "Transfer-Encoding: chunked")
    damaged.sendall(b"zz\r\n")
    assert answer_on(damaged).status == 400
    body = json.dumps(SOLO).encode()
    assert (
        sender.request("POST", "/api/matches", iter([body]), {"Content-Type": "application/json"}).status
        == 200
    )
    assert sender.post("/api/imports", gzip.compress(body), {"Content-Encoding": "gzip"}).status == 415
    sender.headers["Sec-WebSocket-Extensions"] = "permessage-deflate"
    assert "sec-websocket-extensions" not in sender.open().ws.headers


def test_a_bots_message_is_cut_off_like_anybodys(client):
    keeper = client()
    token = keeper.ask("/api/bots", name="Windbag")["token"]
    line = keeper.open().enter("/bots,", json.dumps({"token": token}))
    with pytest.raises(ConnectionError):
        line.call("move", {"note": "x" * 48_000}, namespace="/bots,")


def test_matches_in_progress_are_bounded_however_many_cookies_are_used(client):
    first, race = client(), {"kind": "race", "game": "2048", "rung": 1, "practice": True}

    def refusal(starter):
        answer = starter.post("/api/matches", race)
        return answer.status != 200 and answer

    theirs, answer = until_refused(lambda: refusal(first), 100)
    assert (theirs, answer.status) == (limits.OPEN_MATCHES.each, 429)
    assert "matches in progress from this browser" in answer.json["error"]
    more, answer = until_refused(lambda: refusal(client(first.address)), 100)
    assert theirs + more == limits.OPEN_MATCHES.for_address(PEOPLE)
    assert plays_on(client().sit())


def test_a_refused_change_costs_nothing_and_a_rate_says_when_to_return(client):
    visitor = client()
    for _ in range(int(limits.NEW_RECORDS.each) + 1):
        assert visitor.post("/api/me/name", {"name": ""}).status == 400

    def rename():
        answer = visitor.post("/api/me/name", {"name": "Restless"})
        return answer.status != 200 and answer

    count, answer = until_refused(rename, 100)
    assert (count >= limits.NEW_RECORDS.each, answer.status) == (True, 429)
    assert 0 < int(answer.headers["Retry-After"]) <= 60


def test_a_hall_behind_one_address_is_served(client):
    """At a tenth of the size, as this server's addresses are: 20 students, where it allows for 25."""
    address = client().address

    def study(number):
        student = client(address)
        assert {student.get(page).status for page in ("/", "/lab/gridworld", "/play/2048")} == {200}
        student.ask("/api/me/name", name=f"Student {'abcdefghijklmnopqrstuvwxyz'[number] * 3}")
        for backups in range(5):
            student.ask("/api/lab/gridworld/plan", backups=backups)
        line = student.sit()
        assert plays_on(line)
        line.call("resign", {})
        assert student.get(f"/api/reviews/{line.match}").status == 200

    with ThreadPoolExecutor(students := PEOPLE * 4 // 5) as hall:
        list(hall.map(study, range(students)))
