"""The store on PostgreSQL: tests that also run on SQLite, and races between two writers."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import gevent
import pytest
from sqlalchemy import text

from qcade.engine.errors import InputError
from qcade.server.errors import ConflictError
from qcade.server.live.clerk import Clerk
from qcade.server.matches.setup import player_id
from qcade.server.store import bots, engines, players, standings, upgrade
from qcade.server.store.store import Store

from ..server import test_ratings, test_store
from ..server.ledger import Ledger


@pytest.fixture(scope="module")
def database(postgresql):
    return postgresql.new_database()


@pytest.fixture
def store(postgresql, database):
    postgresql.query(database, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    with contextlib.closing(Store(database)) as opened:
        yield opened


@pytest.fixture
def ledger(store):
    return Ledger(store)


test_the_schema = test_store.test_the_migrations_build_the_schema
test_the_epoch = test_store.test_a_former_owner_can_no_longer_write
test_a_write_in_doubt = test_store.test_a_write_in_doubt_is_stored_once
test_resuming = test_store.test_the_latest_solo_game_is_offered_under_any_options_until_it_ends
test_rating_once = test_ratings.test_a_match_is_rated_once_however_often_its_end_is_saved
test_the_board = test_ratings.test_a_nickname_puts_an_earlier_rating_on_the_board
test_streaks = test_ratings.test_a_weak_rung_pays_for_five_wins_a_day_but_still_takes_a_loss
test_best_scores = test_ratings.test_a_best_score_is_from_the_usual_game_with_no_help
test_history = test_ratings.test_pages_of_history_miss_nothing_even_when_matches_end_together


def test_servers_that_start_together_upgrade_an_old_database_once(postgresql):
    url = postgresql.new_database()
    engine = engines.open_engine(url)
    with engine.begin() as connection:
        upgrade.migrate(connection, "0001")
        row = "'m', 'ann', '2048', now(), '{\"seats\": []}', 1, true, true, 512"
        connection.execute(text(f"INSERT INTO matches VALUES ({row})"))
    engine.dispose()
    with ThreadPoolExecutor(4) as threads:
        for store in list(threads.map(Store, 4 * [url])):
            store.close()
    assert postgresql.query(url, "SELECT player, score FROM best_scores") == [(player_id("ann"), 512)]


def test_results_saved_at_once_all_count_for_the_rung_that_they_share(ledger):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda visitor: ledger.lose(visitor, 1), "abcdefghijkl"))
    (rung,) = ledger.board()
    assert rung["wins"] == ledger.run(standings.tally, ["2048"])[0]["machines"]["matches"] == 12


def test_a_limit_holds_between_servers(store):
    def add_bot(clerk, number):
        with contextlib.suppress(ConflictError):
            clerk.write(bots.create, "ann", f"Bot {'abcdefghijkl'[number] * 3}")

    clerks = [Clerk(store) for _ in range(4)]
    gevent.joinall([gevent.spawn(add_bot, clerks[n % 4], n) for n in range(12)], raise_error=True)
    assert len(clerks[0].read(bots.kept_by, "ann")) == bots.MOST_EACH


def test_text_that_postgresql_cannot_hold_is_bad_input_and_no_outage(store):
    clerk = Clerk(store)
    with pytest.raises(InputError, match="cannot be looked up"):
        clerk.read(players.names, ["a\0b"])
    assert clerk.read(players.names, ["ab"]) == {}
