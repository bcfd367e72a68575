"""The database, with real SQLite."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Setup, person_seat
from qcade.server.settings import Settings
from qcade.server.store.schema import metadata
from qcade.server.store.store import FIRST_EPOCH, Progress, Store


@pytest.fixture
def store(tmp_path):
    folder = tmp_path / "what? 100% #1"
    folder.mkdir()
    opened = Store(Settings(data_dir=folder).database_url)
    assert (folder / "qcade.sqlite3").exists()
    yield opened
    opened.close()


def solo(game="2048", **setup):
    return Match(Setup(kind="solo", game=game, seed=1, seats=(person_seat("ann"),), **setup))


def test_the_migrations_build_the_schema(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_former_owner_can_no_longer_write(store):
    store.create("m", "ann", solo())
    first, second = Entry(0, 0, 0, "hint"), Entry(5, 0, 0, "resign")
    assert store.append([Progress("m", FIRST_EPOCH, 0, [first], False, 0)]) == set()
    epoch = store.adopt("m").epoch
    assert store.append([Progress("m", FIRST_EPOCH, 1, [first], False, 0)]) == {"m"}
    assert store.append([Progress("m", epoch, 1, [second], True, 0)]) == set()
    assert store.adopt("m").log == [first, second]


def test_only_ordinary_games_have_a_best_score_or_are_resumed(store):
    games = {"plain": solo(), "crowded": solo("2048:start=crowded"), "seeded": solo(seed_chosen=True)}
    for score, (name, match) in enumerate(games.items(), start=1):
        store.create(name, "ann", match)
        store.append([Progress(name, FIRST_EPOCH, 0, [], False, 100 * score)])
    assert store.solo_record("ann", "2048") == (100, "plain")
    assert store.solo_record("bob", "2048") == (0, None)
