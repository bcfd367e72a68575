"""The database, with real SQLite."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game
from qcade.server.matches import match as match_module
from qcade.server.matches import timeline
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Setup, agent_seat, person_seat
from qcade.server.settings import Settings
from qcade.server.store.progress import FIRST_EPOCH, Opening, Progress
from qcade.server.store.schema import metadata
from qcade.server.store.store import Store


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


def test_a_long_watch_match_stores_only_its_last_stretch_and_replays_from_it(store, monkeypatch):
    monkeypatch.setattr(match_module, "MAX_ENTRIES", 500)
    monkeypatch.setattr(match_module, "LAST_STRETCH", 100)
    game = make_game("2048")
    agents = [make_agent(game, spec) for spec in ("random", "expectimax:depth=2")]
    match = Match(Setup(kind="watch", game="2048", seed=1, seats=tuple(agent_seat(a, 0) for a in agents)))
    store.create("m", "ann", match)
    store.append([Progress("m", FIRST_EPOCH, 0, [Entry(0, 0, 0, "hint")], False, 0)])
    ends = [game.new_state(1), game.new_state(1)]
    for board, agent in enumerate(agents):
        for player, action in agent.play(ends[board], [0], 0, 10_000).tolist():
            match.record(Entry(0, board, player, action))
    assert match.skipped > 500 > len(match.log) >= 100
    store.append([Progress("m", FIRST_EPOCH, 0, match.log, True, 0, match.setup)])
    stored = store.adopt("m")
    for again in match, Match(stored.setup, stored.log), import_match(export_match(match).encode()):
        assert [board.state for board in again.boards] == ends
        assert again.result.winner == 1
        assert timeline.moment(again, 0)["boards"][1]["stats"]["moves"] == match.skipped


def test_only_ordinary_games_have_a_best_score_or_are_resumed(store):
    games = {"plain": solo(), "crowded": solo("2048:start=crowded"), "seeded": solo(seed_chosen=True)}
    for score, (name, match) in enumerate(games.items(), start=1):
        store.create(name, "ann", match)
        store.append([Progress(name, FIRST_EPOCH, 0, [], False, 100 * score)])
    assert store.solo_record("ann", "2048") == (100, "plain", None)
    assert store.solo_record("bob", "2048") == (0, None, None)


def test_the_latest_solo_game_is_offered_under_any_options_until_it_ends(store):
    store.create("crowded", "ann", solo("2048:start=crowded"))
    watcher = agent_seat(make_agent(make_game("2048"), "random"), 0)
    store.create("watched", "ann", Match(Setup(kind="watch", game="2048", seed=1, seats=(watcher,))))
    assert store.solo_record("ann", "2048").left_off == {"match": "crowded", "game": "2048:start=crowded"}
    store.append([Progress("crowded", FIRST_EPOCH, 0, [], True, 0)])
    assert store.solo_record("ann", "2048").left_off is None


def test_a_write_in_doubt_is_stored_once(store):
    match = solo()
    log = [Entry(tick, 0, 0, "hint") for tick in range(3)]
    unsure = {"opening": Opening.of(match, "ann"), "in_doubt": True}
    for length, score in (2, 4), (2, 4), (3, 8), (1, 2):  # the last is a file from an older outage
        assert store.append([Progress("m", FIRST_EPOCH, 0, log[:length], False, score, **unsure)]) == set()
    assert (store.adopt("m").log, store.solo_record("ann", "2048").best) == (log, 8)
