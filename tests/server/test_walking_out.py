"""Leaving a rated match loses it."""

import contextlib

import gevent
import pytest

from qcade.server.errors import PreparingError
from qcade.server.live import forfeits
from qcade.server.live import hall as hall_module
from qcade.server.live.clerk import Clerk
from qcade.server.live.hall import Hall

from .ledger import contest, ledger_in


def test_starting_another_match_resigns_a_rated_one_but_not_practice(alice):
    def start(**wish):
        return alice.ask("/api/matches", game="2048", **wish)["id"]

    def result(match_id):
        return alice.get(f"/api/results/{match_id}").json()["result"]

    practice, rated = start(kind="race", rung=1, practice=True), start(kind="duel", rung=1)
    start(kind="watch", agents=["random"])
    assert alice.post("/api/matches", kind="race", game="2048", rung=9).status_code == 400
    assert result(rated) is None
    start(kind="solo")
    own = result(rated)["seats"][0]
    assert (own["points"], own["skill"]["rating"]) == (0, 1500 + own["change"])
    assert own["change"] < 0
    assert result(practice) is None


@pytest.mark.parametrize(
    "path", ["/api/leaderboard/chess/ratings", "/api/results?limit=0", "/api/me/ladders/x"]
)
def test_a_bad_question_about_the_record_is_refused(alice, path):
    assert alice.get(path).status_code == 400


def test_a_new_server_takes_up_an_unfinished_match_and_it_is_forfeited(tmp_path, monkeypatch):
    clock, refusals = iter(range(0, 10**9, 10_000)), [PreparingError("2048")]
    monkeypatch.setattr(hall_module, "now", lambda: next(clock))
    monkeypatch.setattr(forfeits, "GRACE_SECONDS", 0)

    def require_ready(_game):
        if refusals:
            raise refusals.pop()

    with ledger_in(tmp_path) as ledger:
        ledger.begin(contest("ann", 1))
        with (
            contextlib.closing(Hall(Clerk(ledger.store), lambda *_: set(), 10, require_ready)),
            gevent.Timeout(60),
        ):
            while ledger.rating("ann") is None:
                gevent.sleep(0.05)
        assert ledger.rating("ann")["losses"] == 1
