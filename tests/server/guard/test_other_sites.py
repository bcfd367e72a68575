"""What another site's page, or a forged header, cannot do. The routes come from the app itself."""

import json
import sqlite3
from contextlib import closing

import pytest
import websocket

from .surface import READS, ROUTES, WRITES, path_of, things_of

pytestmark = pytest.mark.subprocess


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://elsewhere.example", "X-Forwarded-Host": "elsewhere.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_no_route_takes_another_sites_request(client, headers, status):
    victim = client()
    assert len(WRITES) > 30
    assert {rule.rule for rule in WRITES if victim.post(path_of(rule), {}, headers).status != status} == set()


def test_no_other_site_is_let_read_an_answer(client):
    asking = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    for path in "/api/matches", "/socket.io/?EIO=4&transport=websocket":
        assert "Access-Control-Allow-Origin" not in client().request("OPTIONS", path, None, asking).headers


def test_a_socket_opens_for_our_pages_and_for_programs_only(client, guarded):
    visitor = client()
    assert visitor.post("/api/me/name", {"name": "Local"}, {"Origin": guarded.url}).status == 200
    visitor.open(origin=guarded.url).enter()
    visitor.open(suppress_origin=True).enter()
    visitor.headers["X-Forwarded-Host"] = "elsewhere.example"
    for origin in "http://elsewhere.example", "null", f"{guarded.url}.elsewhere.example":
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            visitor.open(origin=origin)


def rows_about(server, words):
    """Every row that mentions any of these."""
    with closing(sqlite3.connect(server.data_dir / "qcade.sqlite3")) as database:
        return sorted(row for row in database.iterdump() if any(word in row for word in words))


def test_no_get_changes_anything_and_only_embeds_may_be_framed(client, guarded):
    owner, stranger = client(), client()
    things = things_of(owner)
    watched = [*things.values(), stranger.get("/api/me").json["player"]]
    owner.get("/api/me/export")  # which saves first
    before, key = rows_about(guarded, watched), (guarded.data_dir / "secret-key").read_bytes()
    assert len(before) > 4
    for rule in READS:
        for visitor in owner, stranger:
            answer = visitor.get(path_of(rule, **things), {"Sec-Fetch-Site": "cross-site"})
            policy = answer.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'self';")
            assert "unsafe" not in policy
            assert ("frame-ancestors 'none'" in policy) != rule.rule.startswith("/embed/"), rule
            assert key not in answer.body
            assert str(guarded.data_dir).encode() not in answer.body, rule
    owner.get("/api/me/export")
    assert rows_about(guarded, watched) == before


def test_only_posts_change_things():
    assert {method for rule in ROUTES for method in rule.methods} == {"GET", "HEAD", "OPTIONS", "POST"}
    assert not set(map(id, READS)) & set(map(id, WRITES))


def test_cookies_are_secure_behind_tls(client):
    visitor = client()
    plain, secure = (visitor.get("/", {"X-Forwarded-Proto": scheme}).headers for scheme in ("http", "https"))
    assert {"HttpOnly", "SameSite=Lax"} <= set(plain["Set-Cookie"].split("; "))
    assert ("Secure" in plain["Set-Cookie"], "Strict-Transport-Security" in plain) == (False, False)
    assert ("Secure" in secure["Set-Cookie"], "Strict-Transport-Security" in secure) == (True, True)


def test_by_default_no_proxy_header_is_believed_even_from_loopback(alice):
    forged = {"X-Forwarded-Proto": "https", "X-Forwarded-Ssl": "on", "X-Forwarded-Host": "elsewhere.example"}
    answer = alice.http.get(alice.url + "/tour", headers=forged | {"SCRIPT_NAME": "/tour"})
    assert "Secure" not in answer.headers["Set-Cookie"]
    assert f'content="{alice.url}/tour"' in answer.text


@pytest.mark.parametrize("host", ['a"><script>', "a b", "a/b", "user@elsewhere.example", ""])
def test_a_host_that_is_no_name_gets_into_no_link(client, host):
    assert client().get("/", {"Host": host}).status == 400


def test_a_visitor_cannot_write_a_line_of_the_log(client, guarded):
    forger = client()
    forger.get("/match/x%0A%7B%22level%22:%22FORGED%22%7D")
    forger.post("/api/matches", {"kind": "solo", "game": "x\nFORGED"})
    for header in "Bad\x1b[2J\rFORGED", "Content-Length: 1\x85FORGED":
        forger.begin("/api/matches", header).recv(1)
    log = guarded.log_file.read_text()
    assert "FORGED" not in {json.loads(line)["level"] for line in log.splitlines()}
    assert forger.headers["Cookie"] not in log
