"""The room that stored runs take."""

import contextvars
import time

import pytest

from qcade.agents.learn.checkpoints import ServedRuns, checkpoint_folder
from qcade.server.errors import NoRoomError, UnavailableError
from qcade.server.guard.callers import CALLER, Caller
from qcade.server.settings import MEGABYTE, Settings
from qcade.server.training import shelf as shelves
from qcade.server.training.record import Checkpoint, Record
from qcade.server.training.shelf import Shelf


@pytest.fixture
def new_shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(ServedRuns, "root", None)  # a shelf sets it for the whole process
    return lambda room=5: Shelf(Settings(data_dir=tmp_path, train_disk_mb=room))


def store(shelf, run_id, state="finished"):
    """A run with two checkpoints of a megabyte each."""
    totals = {"seconds": 1, "games": 1, "steps": 1, "score": 1, "bytes": MEGABYTE}
    record = shelf.records[run_id] = Record(
        id=run_id,
        game="snake",
        learner="qlearning",
        seconds=1,
        seed=0,
        state=state,
        initial={},
        settings={},
        race={},
        created=time.time(),
        checkpoints=[Checkpoint(number=number, **totals) for number in (0, 1)],
    )
    for number in 0, 1:
        checkpoint_folder(record.folder, number).mkdir(parents=True)
    shelf.save(record, [])


def on_disk():
    return sorted(f"{path.parents[1].name} {path.name}" for path in ServedRuns.root.glob("*/*/*/*/[01]"))


def test_a_full_disk_costs_the_oldest_ended_run_and_never_a_kept_checkpoint(new_shelf):
    shelf = new_shelf()
    store(shelf, "going", "running")
    store(shelf, "oldest")
    shelf.sweep()
    assert len(on_disk()) == 4
    store(shelf, "newer")
    shelf.sweep()
    assert on_disk() == ["going 0", "going 1", "newer 0", "newer 1"]
    shelf.keep("newer", 1)
    store(shelf, "newest")
    shelf.sweep()
    assert on_disk() == ["going 0", "going 1", "newer 1"]
    assert [(each.kept, each.expired) for each in new_shelf().record("newer").checkpoints] == [
        (False, True),
        (True, False),
    ]


def test_kept_checkpoints_leave_room_to_train_unless_the_host_takes_it_away(new_shelf):
    shelf = new_shelf()
    for run_id in "abc":
        store(shelf, run_id)
        shelf.keep(run_id, 1)
        shelf.sweep()
    store(shelf, last := "d" * 10)
    with pytest.raises(NoRoomError, match="download this one"):
        shelf.keep(last, 1)
    shelf.keep_those_of([f"qlearning:weights=run-{last}-1"])  # a match goes ahead all the same
    shelf.sweep()
    shelf.require_room()
    smaller = new_shelf(room=3)
    smaller.sweep()
    with pytest.raises(UnavailableError, match="no room left"):
        smaller.require_room()
    assert on_disk() == [f"{run_id} 1" for run_id in "abc"]


def test_a_visitors_room_outlasts_a_restart_and_is_theirs_alone(new_shelf, monkeypatch):
    monkeypatch.setattr(shelves, "KEPT_BYTES_EACH", 1.5 * MEGABYTE)

    def keep(shelf, visitor, number):
        CALLER.set(Caller("192.0.2.1", visitor))
        return shelf.keep("a", number)

    store(shelf := new_shelf(), "a")
    contextvars.copy_context().run(keep, shelf, "ann", 0)
    with pytest.raises(NoRoomError, match="you may keep"):
        contextvars.copy_context().run(keep, shelf := new_shelf(), "ann", 1)
    assert contextvars.copy_context().run(keep, shelf, "ben", 1).kept
    assert "ben" not in str(shelf.record("a").describe())
    shelf.forget("ben")
    assert [(each.kept, each.keeper) for each in new_shelf().record("a").checkpoints] == [
        (True, "ann"),
        (True, None),
    ]
