"""The host's commands on PostgreSQL."""

from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from qcade.engine.errors import InputError
from qcade.server.host import prune
from qcade.server.host.backup import back_up
from qcade.server.host.premises import existing_database
from qcade.server.host.restore import restore
from qcade.server.settings import Settings
from qcade.server.store.schema import metadata

from ..server.heirloom import ANN, BOB, lay_out, sql
from ..server.ledger import ledger_in


def moved(source, target):
    with existing_database(source) as engine:
        back_up(source, engine, source.data_dir / "backup.zip")
    restore(target, source.data_dir / "backup.zip", replace=False, while_running=False)
    return target


def rows(settings):
    file = settings.data_dir / "qcade.sqlite3"
    return {name: sorted(sql(file, f"SELECT * FROM {name}"), key=repr) for name in metadata.tables}


@pytest.fixture
def on_sqlite(tmp_path):
    with ledger_in(lay_out(tmp_path)) as ledger:
        ledger.name(ANN, "Zoë")
        ledger.win(ANN, BOB)
    return Settings(data_dir=tmp_path)


@pytest.fixture
def on_postgresql(postgresql, on_sqlite, tmp_path):
    empty = Settings(data_dir=tmp_path / "moved", QCADE_DATABASE_URL=postgresql.new_database())
    return moved(on_sqlite, empty)


def test_a_backup_moves_everything_to_postgresql_and_back(on_sqlite, on_postgresql, tmp_path):
    back = moved(on_postgresql, Settings(data_dir=tmp_path / "back"))
    assert rows(back) == rows(on_sqlite)
    assert back.secret_key() == on_sqlite.secret_key()


def test_a_restore_sees_a_server_with_another_folder_and_can_be_told_to_go_on(on_sqlite, on_postgresql):
    file = on_sqlite.data_dir / "backup.zip"
    with psycopg.connect(on_postgresql.database_url, autocommit=True) as other:
        other.execute("DELETE FROM players")
        with pytest.raises(InputError, match="a server is using"):
            restore(on_postgresql, file, replace=True, while_running=False)
        assert restore(on_postgresql, file, replace=True, while_running=True).former
        assert other.execute("SELECT name FROM players").fetchall() == [("Zoë",)]


def test_pruning_chooses_the_same_matches(postgresql, on_sqlite, on_postgresql):
    tomorrow, plans = datetime.now(UTC) + timedelta(days=1), []
    for settings in on_sqlite, on_postgresql:
        with existing_database(settings) as engine:
            plans.append(prune.plan(engine, settings.data_dir, tomorrow, with_runs=True))
            assert prune.carry_out(engine, plans[-1]) == len(plans[-1].matches) > 0
            prune.shrink(engine)
    assert plans[0].matches == plans[1].matches
    left = postgresql.query(on_postgresql.database_url, "SELECT id FROM matches")
    assert sorted(left) == [row[:1] for row in rows(on_sqlite)["matches"]]
