"""The booth, with a real hall and store."""

import gevent
import pytest

from qcade.engine.errors import InputError
from qcade.server.booth.booth import AWAY_MS, IDLE_MOVES, Booth
from qcade.server.booth.views import phone_view, screen_view
from qcade.server.live.clerk import Clerk
from qcade.server.live.floor import now
from qcade.server.live.hall import Hall
from qcade.server.matches.setup import player_id
from qcade.server.settings import Settings
from qcade.server.store import booth as stored
from qcade.server.store import players

from .ledger import ledger_in
from .midgame import CONTESTS


class Fair:
    def __init__(self, ledger, settings):
        self.ledger, self.settings, self.clerk = ledger, settings, Clerk(ledger.store)
        self.open()

    def open(self):
        self.hall = Hall(self.clerk, lambda *_: set(), 100, lambda _: None)
        self.booth = Booth(self.settings, self.clerk, self.hall)

    def close(self):
        self.booth.close()
        self.hall.close()

    def join(self, visitor, game="2048", kind="race"):
        self.ledger.name(visitor, visitor.title())
        self.booth.join(player_id(visitor), game, kind, 1)

    def play(self, visitor):
        self.sees(visitor, "called")
        self.booth.start(visitor)
        return self.hall.table(self.booth.line.current.match_id)

    def sees(self, visitor, state):
        with gevent.Timeout(30):
            while (view := phone_view(self.booth, player_id(visitor)))["turn"]["state"] != state:
                gevent.sleep(0.02)
        return view


@pytest.fixture
def fair(tmp_path):
    with ledger_in(tmp_path) as ledger:
        running = Fair(ledger, Settings(data_dir=tmp_path, host="127.0.0.1"))
        yield running
        running.close()


def test_every_contest_can_be_skipped_and_a_skipped_match_is_no_loss(fair):
    for game, kind in CONTESTS:
        fair.join("ann", game, kind)
        table = fair.play("ann")
        assert (table.match.game.name, table.match.setup.kind, table.match.setup.rated) == (game, kind, True)
        assert screen_view(fair.booth)["match"] == {"id": table.id, "game": game}
        turn = fair.booth.line.current.id
        fair.booth.skip(turn)
        assert fair.sees("ann", "skipped")["result"] is None
        assert table.match.result.void
        assert fair.ledger.rating("ann", game) == fair.ledger.rating("nobody", game)
    fair.join("bob")
    with pytest.raises(InputError, match="already over"):
        fair.booth.skip(turn)
    fair.sees("bob", "called")


def test_a_walk_out_loses_after_half_a_minute_and_the_next_is_called(fair):
    fair.join("ann")
    table = fair.play("ann")
    fair.join("bob")
    table.pass_time(now() + AWAY_MS)
    assert fair.sees("ann", "played")["result"]["points"] == 0
    assert fair.ledger.rating("ann") != fair.ledger.rating("nobody")
    fair.sees("bob", "called")


def test_leaving_every_move_to_the_clock_is_a_walk_out_while_others_wait(fair):
    fair.join("ann", "match3")
    table = fair.play("ann")
    table.clock = table.match.opens_at
    for _ in range(IDLE_MOVES):
        table.match.time_out(0, table.clock)
    gevent.sleep(0.3)
    assert table.match.result is None
    fair.join("bob")
    fair.sees("bob", "called")
    assert table.match.result.winner == 1


def test_a_restart_keeps_the_scores_the_line_and_the_match(fair):
    fair.join("ann")
    table = fair.play("ann")
    table.match.record_for(1, 0, "resign")
    for visitor in "bob", "cy", "di":
        fair.join(visitor)
    table = fair.play("bob")
    fair.close()
    fair.open()
    shown = screen_view(fair.booth)
    assert [(score["name"], score["points"]) for score in shown["scores"]] == [("Ann", 1)]
    assert (shown["match"]["id"], [turn["name"] for turn in shown["line"]]) == (table.id, ["Cy", "Di"])
    fair.hall.table(table.id).resign("bob")
    fair.sees("cy", "called")
    assert fair.sees("bob", "played")["rank"] == 2


def test_a_removed_name_leaves_the_screen_and_stays_off_it(fair):
    fair.join("rude")
    fair.play("rude").resign("rude")
    fair.sees("rude", "played")
    fair.join("rude")
    table = fair.play("rude")
    fair.booth.remove_name(screen_view(fair.booth)["scores"][0]["id"])
    assert "Rude" not in str(screen_view(fair.booth)) + str(table.names)
    assert fair.ledger.run(players.names, [player_id("rude")]) == {}
    assert (fair.sees("rude", "removed")["name"], table.match.result.void) == (None, True)
    with pytest.raises(InputError, match="host has removed"):
        fair.join("rude")
    fair.ledger.name("rude", "Polite")
    fair.booth.join(player_id("rude"), "2048", "race", 1)
    assert screen_view(fair.booth)["current"]["name"] == "Polite"


def test_a_visitor_who_erases_their_data_in_mid_match_frees_the_booth(fair):
    fair.join("ann")
    fair.play("ann")
    fair.join("bob")
    assert [turn["state"] for turn in fair.ledger.run(stored.export, "ann")] == ["playing"]
    fair.hall.erase("ann")
    fair.sees("bob", "called")
    assert fair.ledger.run(stored.export, "ann") == []
