"""A table that is woken only when it asks to be plays just as one that is woken at every round."""

import pytest

from qcade.server.live.table import Table
from qcade.server.matches.match import Match
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for

ROUND_MS = 25
MATCHES = [
    {"kind": "race", "game": "2048", "rung": 2},
    {"kind": "duel", "game": "match3", "rung": 2},
    {"kind": "duel", "game": "tetris", "rung": 3},
    {"kind": "race", "game": "snake", "rung": 3},
    {"kind": "duel", "game": "pacman", "rung": 1},
    {"kind": "watch", "game": "2048", "agents": ["greedy"]},
]


def play(setup, *, naps):
    """Ann goes straight on at each beat, and otherwise lets her clock run out."""
    table, wakes_at, looks = Table("id", Match(setup), "ann", now=0), 0, 0
    table.join("tab", "ann")
    match = table.match
    if setup.kind == "watch":
        table.set_pace("ann", 2.5)
    for now in range(0, 20_000, ROUND_MS):
        place = match.place_to_move(0)
        beat = place and match.boards[place.board].beat
        steps = beat and now >= match.opens_at + beat.due and not table.metronome.has_offer(0)
        if steps or not naps or now >= wakes_at:
            table.pass_time(now)
            if steps:
                table.step("ann", place.board, beat.due, match.fallback(place, now))
            for seat in table.machines.seats:
                while thought := table.start_thought(seat):
                    table.finish_thought(seat, thought, thought.actions())
            wakes_at, looks = table.nap(), looks + 1
    return match.log, looks


@pytest.mark.parametrize("wanted", MATCHES, ids=lambda wanted: f"{wanted['game']} {wanted['kind']}")
def test_naps_change_nothing_and_save_most_looks(wanted):
    setup = setup_for(NewMatch(**wanted), "ann")
    seats = tuple(seat.model_copy(update={"seed": 2}) for seat in setup.seats)
    setup = setup.model_copy(update={"seed": 1, "seats": seats})
    (expected, rounds), (log, looks) = play(setup, naps=False), play(setup, naps=True)
    assert len(log) >= 3
    assert [entry[1:] for entry in log] == [entry[1:] for entry in expected]
    assert all(abs(own.tick - other.tick) <= ROUND_MS for own, other in zip(log, expected, strict=True))
    assert looks < rounds / 2


@pytest.mark.parametrize("pace", [16, 100, None])
def test_a_watch_match_too_quick_to_follow_does_not_nap_while_its_agent_thinks(pace):
    table = Table("id", Match(setup_for(NewMatch(**MATCHES[-1]), "ann")), "ann", now=0)
    table.join("tab", "ann")
    table.set_pace("ann", pace)
    table.pass_time(100)
    assert table.start_thought(0)
    assert table.nap() == 100
