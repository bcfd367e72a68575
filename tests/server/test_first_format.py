"""What the first format stored still opens, whole."""

import contextlib
import random

import pytest
from sqlalchemy.exc import OperationalError

from qcade.agents.learn.checkpoints import ServedRuns
from qcade.agents.roster import make_agent, make_visitors_agent
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.server.matches.export import import_match
from qcade.server.matches.match import Match
from qcade.server.settings import Settings
from qcade.server.store import standings
from qcade.server.store.store import Progress, Store
from qcade.server.training.shelf import Shelf

from .heirloom import ANN, EXPECTED, FOLDER, lay_out, sql
from .ledger import Ledger
from .midgame import play

MATCHES = EXPECTED["matches"]


def opened(data_dir):
    return contextlib.closing(Store(Settings(data_dir=data_dir).database_url))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with opened(lay_out(tmp_path_factory.mktemp("first"))) as upgraded:
        yield upgraded


def assert_as_it_was(match, then):
    assert (match.game.name, match.setup.kind) == (then["game"], then["kind"])
    assert [match.game.to_text(board.state) for board in match.boards] == then["boards"]
    assert [board.state["rng"].tolist() for board in match.boards] == then["dice"]
    assert all(old.items() <= new.items() for old, new in zip(then["stats"], match.seats_stats, strict=True))
    assert match.counted_score == then["counted_score"]
    assert (match.result and [match.result.winner, match.result.reason]) == then["ending"]


def assert_thinks_as_it_did(agent, opinion):
    candidates = agent.decide(agent.game.new_state(0), 0, 0).candidates[:4]
    assert {c.action: c.value for c in candidates} == pytest.approx(dict(opinion), rel=1e-4)


@pytest.mark.parametrize("match_id", MATCHES)
def test_a_stored_match_has_its_boards_its_scores_and_its_owner(store, match_id):
    stored, then = store.adopt(match_id), MATCHES[match_id]
    assert (stored.owner, [seat.holder for seat in stored.setup.seats]) == (then["owner"], then["holders"])
    assert_as_it_was(Match(stored.setup, stored.log), then)


@pytest.mark.parametrize("file", sorted((FOLDER / "exports").iterdir()), ids=lambda file: file.stem)
def test_an_exported_match_replays(file):
    assert_as_it_was(import_match(file.read_bytes()), MATCHES[file.stem])


def test_each_games_unfinished_match_goes_on_and_its_best_score_stands(tmp_path):
    with opened(lay_out(tmp_path)) as store:
        for game in sorted({match["game"] for match in MATCHES.values()}):
            solos = {
                i: m for i, m in MATCHES.items() if (m["game"], m["kind"], m["owner"]) == (game, "solo", ANN)
            }
            record = store.solo_record(ANN, game)
            assert record.best == max(match["counted_score"] for match in solos.values())
            board = Ledger(store).board(standings.score_board, ANN, game)
            assert [entry["match"] for entry in board] == [i for i in solos if solos[i]["ending"]]

            assert solos[record.unfinished]["ending"] is None
            stored = store.adopt(record.unfinished)
            match, first = Match(stored.setup, stored.log), len(stored.log)
            play(match, 0, random.Random(0))
            store.append([Progress(record.unfinished, stored.epoch, first, match.log[first:], False, 0)])
            assert store.adopt(record.unfinished).log == match.log != stored.log


@pytest.mark.parametrize("name", EXPECTED["weights"])
def test_weights_give_the_values_that_they_gave(name):
    then = EXPECTED["weights"][name]
    agent = make_agent(make_game(then["game"]), f"{name}:weights={FOLDER}/weights/{name}.safetensors")
    assert_thinks_as_it_did(agent, then["opinion"])


def test_a_training_run_has_its_curve_and_its_kept_checkpoint_outlives_it(tmp_path, monkeypatch):
    monkeypatch.setattr(ServedRuns, "root", None)  # a shelf sets it for the whole process
    shelf, then = Shelf(Settings(data_dir=lay_out(tmp_path), train_days=0)), EXPECTED["run"]
    shelf.sweep()
    record = shelf.record(then["id"])
    assert (record.state, record.visitors, shelf.points(record)) == ("finished", {ANN}, then["points"])
    assert [(c.games, c.expired) for c in record.checkpoints] == [(0, True), (then["games"], False)]
    assert_thinks_as_it_did(make_visitors_agent(make_game(then["game"]), then["agent"]), then["opinion"])


def test_the_database_is_copied_before_it_is_upgraded(tmp_path):
    before = sql(lay_out(tmp_path) / "qcade.sqlite3", "SELECT * FROM matches")
    with opened(tmp_path):
        copy = tmp_path / "qcade-format-0001.sqlite3"
    assert sql(copy, "SELECT * FROM alembic_version") == [("0001",)]
    assert sql(copy, "SELECT * FROM matches") == before
    assert copy.stat().st_mode & 0o077 == 0


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_an_upgrade_that_fails_halfway_changes_nothing(tmp_path):
    file = lay_out(tmp_path) / "qcade.sqlite3"
    sql(file, "CREATE TABLE tallies (in_the_way)")
    before = sql(file, "SELECT sql FROM sqlite_master")
    with pytest.raises(OperationalError, match="tallies"):
        opened(tmp_path)
    assert sql(file, "SELECT sql FROM sqlite_master") == before


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_database_from_a_newer_qcade_is_refused(tmp_path):
    sql(lay_out(tmp_path) / "qcade.sqlite3", "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="from a newer Qcade"):
        opened(tmp_path)
