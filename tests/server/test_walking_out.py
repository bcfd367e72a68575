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


def test_a_rated_match_outlives_the_opening_of_another_game_and_resigning_loses_it(alice):
    def result():
        return alice.get(f"/api/results/{rated}").json()["result"]

    rated = alice.start("duel", rung=1)
    for wish in {"kind": "solo"}, {"kind": "race", "rung": 1}:
        alice.ask("/api/matches", game="2048", **wish)
    assert result() is None
    alice.send("resign")
    own = result()["seats"][0]
    assert (own["points"], own["skill"]["rating"]) == (0, 1500 + own["change"])
    assert own["change"] < 0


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
