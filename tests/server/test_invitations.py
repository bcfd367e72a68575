"""Challenges by link and rematches, over HTTP and in the store."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from qcade.server.store import invitations
from qcade.server.store.invitations import MOST_OPEN, Invitation
from qcade.server.store.store import Store

from .test_two_people import CONTESTS


def invite(host, game="2048", kind="race", **terms):
    return "/api/invitations/" + host.ask("/api/invitations", game=game, kind=kind, **terms)["id"]


def meet(host, guest, **terms):
    match = guest.ask(invite(host, **terms) + "/accept")["match"]
    host.join(match)
    guest.join(match)
    return match


def test_every_contest_can_be_offered_and_accepted(alice, bob):
    for game, kind in CONTESTS:
        match = bob.ask(invite(alice, game, kind, rated=True) + "/accept")["match"]
        bob.socket or bob.connect()
        header = bob.send("join", match=match)["header"]
        assert (header["game"].split(":")[0], header["kind"]) == (game, kind)
        assert (header["you"], header["rated"]) == (1, True)
        assert bob.send("resign") == {}


def test_looking_takes_no_seat_and_neither_can_the_host(alice, bob):
    path = invite(alice, "snake", speed=8)
    assert "A friend challenges you: Snake race" in bob.get(path.replace("api/invitations", "invite")).text
    assert bob.http.post(bob.url + path + "/accept", data={}).status_code == 415
    assert alice.post(path + "/accept").status_code == 409
    assert [each["match"] for each in alice.get("/api/invitations").json()["invitations"]] == [None]
    alice.join(bob.ask(path + "/accept")["match"])
    assert (alice.header["you"], alice.header["rated"]) == (0, False)
    assert (alice.frame["boards"][0]["beat"]["tick"], alice.frame["attendance"]["absent"]) == (125, [0, 1])


def test_of_those_who_accept_at_once_one_is_seated_and_the_rest_watch(server, visit, alice):
    path, guests = invite(alice), [visit(server) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        named = set(pool.map(lambda guest: guest.ask(path + "/accept")["match"], guests))
    match = alice.get(path).json()["match"]
    assert named - {None} == {match}
    for guest in guests:
        guest.join(match)
    assert sorted(str(guest.header["you"]) for guest in guests) == ["1", "None", "None"]
    assert alice.post(path + "/cancel").status_code == 409


def test_open_invitations_are_limited_and_only_their_host_cancels_them(alice, bob):
    paths = [invite(alice) for _ in range(MOST_OPEN)]
    assert "cancel one" in alice.post("/api/invitations", game="2048", kind="race").json()["error"]
    assert bob.post(paths[0] + "/cancel").status_code == 403
    alice.ask(paths[0] + "/cancel")
    assert bob.post(paths[0] + "/accept").status_code == 404
    invite(alice)


@pytest.mark.parametrize(
    ("terms", "problem"),
    [
        ({"game": "2048", "kind": "solo"}, "kind"),
        ({"game": "snake:speed=1", "kind": "race"}, "no such game"),
        ({"game": "2048", "kind": "race", "speed": 5}, "steady beat"),
        ({"game": "snake", "kind": "duel", "speed": 9}, "speeds are 4, 5"),
    ],
)
def test_bad_terms_are_refused(alice, terms, problem):
    assert problem in alice.post("/api/invitations", **terms).json()["error"]


def test_a_rematch_needs_both_and_swaps_the_seats(server, visit, alice, bob):
    path, stranger = f"/api/matches/{meet(alice, bob, rated=True)}/rematch", visit(server)
    assert alice.post(path, wanted=True).status_code == 409
    alice.send("resign")
    assert stranger.post(path, wanted=True).status_code == 403
    for _ in range(2):
        assert alice.ask(path, wanted=True) == {"offered_by": 0, "match": None}
    assert bob.ask(path, wanted=False) == {"offered_by": None, "match": None}
    assert bob.ask(path, wanted=True) == {"offered_by": 1, "match": None}
    rematch = alice.ask(path, wanted=True)["match"]
    assert bob.ask(path, wanted=True)["match"] == stranger.get(path).json()["match"] == rematch
    alice.join(rematch)
    assert (alice.header["you"], alice.header["rated"]) == (1, True)


def test_an_invitation_outlives_its_server_but_not_its_day(tmp_path):
    url = f"sqlite:///{tmp_path}/store"
    fresh = Invitation("fresh", "ann", "2048", "race", None, True, datetime.now(UTC) + timedelta(hours=1))
    with contextlib.closing(Store(url)) as store, store.engine.begin() as connection:
        invitations.add(connection, fresh)
        invitations.add(connection, replace(fresh, id="stale", expires_at=datetime.now(UTC)))
    with contextlib.closing(Store(url)) as store, store.engine.begin() as connection:
        assert [each.id for each in invitations.open_links(connection, "ann")] == ["fresh"]
        assert [invitations.claim(connection, name) for name in ("stale", "fresh", "fresh")] == [
            False,
            True,
            False,
        ]
        invitations.settle(connection, "fresh", None)
        assert invitations.claim(connection, "fresh")
        invitations.erase(connection, "ann")
        assert invitations.export(connection, "ann") == []


def test_a_host_who_has_gone_to_play_something_else_loses_nothing(alice, bob):
    bob.join(bob.ask(invite(alice, rated=True) + "/accept")["match"])
    alice.start("race", rung=1)
    assert bob.send("resign") == {}  # it was still waiting for them
    assert bob.wait_for(lambda frame: frame["result"])["result"]["void"]
