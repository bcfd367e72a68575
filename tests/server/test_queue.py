import contextlib

import pytest

from qcade.server.errors import QueueError
from qcade.server.live import hall as halls
from qcade.server.live.clerk import Clerk
from qcade.server.live.door import ALWAYS_ROOM_FOR, Door, room_for
from qcade.server.matches.match import Match
from qcade.server.matches.setup import Setup, person_seat

from .ledger import contest, ledger_in


def place(door, visitor, now=0):
    """0 once they are in."""
    try:
        door.admit(visitor, now)
    except QueueError as queued:
        return queued.place
    return 0


def test_the_first_to_come_is_the_first_in_however_eagerly_others_ask():
    door = Door(room=1)
    assert [place(door, name) for name in ("ann", "bob", "cat", "bob")] == [0, 1, 2, 1]
    door.take_stock(1, now=1)
    assert [place(door, name) for name in ("dan", "cat", "bob", "cat", "dan")] == [2, 1, 0, 1, 2]


def test_a_place_is_given_up_by_leaving_or_by_not_asking_again():
    door = Door(room=0)
    assert [place(door, name) for name in ("ann", "bob", "cat")] == [1, 2, 3]
    door.leave("ann")
    assert place(door, "cat", now=5) == 2
    door.take_stock(0, now=10)
    assert (place(door, "cat", now=10), place(door, "bob", now=10)) == (1, 2)


def test_those_far_back_ask_seldom_and_keep_their_places():
    door = Door(room=0)
    for number in range(500):
        with contextlib.suppress(QueueError):
            door.admit(str(number), 0)
    with pytest.raises(QueueError) as queued:
        door.admit("last", 0)
    assert queued.value.retry_after >= 10
    door.take_stock(0, now=queued.value.retry_after + 1)
    assert "last" in door.waiting


def test_the_last_of_a_rush_looks_again_soon_but_only_once():
    door, gaps = Door(room=0), []
    for visitor in (*map(str, range(100)), "99"):
        with pytest.raises(QueueError) as queued:
            door.admit(visitor, 0)
        gaps.append(queued.value.retry_after)
    assert gaps[-2:] == [2, 11]


def test_room_follows_the_strain():
    assert room_for(strain=0.25, most_strain=0.75, playing=100, begun=120) == 180
    assert room_for(strain=0.5, most_strain=0.75, playing=10, begun=10) > 50  # those ten are not the cause
    assert room_for(strain=0.75, most_strain=0.75, playing=100, begun=100) == 0
    assert room_for(strain=1.0, most_strain=0.75, playing=2, begun=2) == ALWAYS_ROOM_FOR - 2


def test_room_is_kept_for_a_while_for_those_on_their_way_to_a_contest(tmp_path, monkeypatch):
    with ledger_in(tmp_path) as ledger:
        hall = halls.Hall(Clerk(ledger.store), lambda *_: set(), 100, lambda _: None, most_strain=1e-9)
        with contextlib.closing(hall):
            for visitor in "ann", "ben":
                hall.create(contest(visitor, 1), visitor)
            for joining_ms, room in (600_000, ALWAYS_ROOM_FOR - 2), (0, ALWAYS_ROOM_FOR):
                monkeypatch.setattr(halls, "_JOINING_MS", joining_ms)
                hall._take_stock()
                assert hall.door.room == room


def test_a_game_left_standing_in_an_open_tab_gives_up_its_room(tmp_path, monkeypatch):
    def solo(visitor):
        return Match(Setup(kind="solo", game="2048", seed=1, seats=(person_seat(visitor),)))

    with ledger_in(tmp_path) as ledger:
        hall = halls.Hall(Clerk(ledger.store), lambda *_: set(), 1, lambda _: None)
        with contextlib.closing(hall):
            hall.create(solo("ann"), "ann").join("her tab", "ann")
            hall._take_stock()
            with pytest.raises(QueueError):
                hall.create(solo("ben"), "ben")
            monkeypatch.setattr(halls, "_IDLE_MS", 0)
            hall._take_stock()
            hall.create(solo("ben"), "ben")
            assert [table.owner for table in hall.tables] == ["ann", "ben"]
