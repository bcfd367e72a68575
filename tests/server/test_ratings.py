"""Ratings, leaderboards and histories, with real SQLite."""

import contextlib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import alembic.command
import alembic.config
import pytest
from sqlalchemy import create_engine, insert, update

from qcade.engine.registry import ARCADE_GAMES
from qcade.server.matches.match import Match
from qcade.server.matches.outcome import outcomes
from qcade.server.matches.setup import player_id
from qcade.server.players import scale
from qcade.server.store import erasure, history, standings
from qcade.server.store.progress import FIRST_EPOCH, Progress
from qcade.server.store.schema import matches, results
from qcade.server.store.store import Store
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for

from .ledger import Ledger, contest, ledger_in


@pytest.fixture
def ledger():
    with contextlib.closing(Store("sqlite://")) as store:
        yield Ledger(store)


def changes(result):
    return [seat["change"] for seat in result["seats"]]


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_a_games_race_and_duel_move_one_rating_and_their_own_rungs(ledger, game):
    won, lost = ledger.win("ann", 1, game=game), ledger.lose("ann", 2, game=game, kind="duel")
    assert changes(won)[0] > 0 > changes(won)[1]
    assert changes(lost)[0] < 0 < changes(lost)[1]
    rating = ledger.rating("ann", game)
    assert rating["rating"] == 1500 + changes(won)[0] + changes(lost)[0]
    assert (rating["wins"], rating["losses"], rating["provisional"]) == (1, 1, True)
    ladders = ledger.run(standings.ladders, player_id("ann"), game)
    shown = {rung["player"]: rung["record"]["wins"] for rung in ladders if rung["skill"]}
    assert shown == {f"{game}-race-1": 1, f"{game}-duel-2": 0}
    [tally] = ledger.run(standings.tally, [game])
    assert tally["humans"] == {"matches": 1, "match": won["match"]}
    assert tally["machines"] == {"matches": 1, "match": lost["match"]}


def test_a_match_is_rated_once_however_often_its_end_is_saved(ledger):
    match = contest("ann", 3)
    match.record_for(1, 0, "resign")
    match_id = ledger.begin(match)
    ledger.save(match_id, match)
    before = ledger.rating("ann")
    ledger.store.append([Progress(match_id, FIRST_EPOCH, 1, [], True, 0, None, outcomes(match))])
    assert ledger.rating("ann") == before


@pytest.mark.parametrize("wish", [{"practice": True}, {"pace": 1}, {"agent": "random"}])
def test_practice_a_chosen_pace_and_a_guest_agent_are_unrated(ledger, wish):
    match = Match(setup_for(NewMatch(kind="race", game="tetris", rung=1, **wish), "ann"))
    assert not ledger.end(match, loser=1)["rated"]
    assert ledger.board(viewer="ann", game="tetris") == []


def test_an_agents_fault_and_a_challenge_are_unrated_and_a_try_is_private(ledger):
    fault = ledger.end(contest("ann", 1), loser=1, event="fault")
    ledger.win("ann", 1, challenge="daily")
    ledger.solo("ann", 20, challenge="daily")
    assert ledger.board(viewer="ann") == ledger.board(standings.score_board, "ann") == []
    assert ledger.run(history.recent, None, 10) == [fault]
    pages = [ledger.run(history.of_player, player_id("ann"), None, None, own=own) for own in (False, True)]
    assert [len(page["results"]) for page in pages] == [1, 3]


def test_a_nickname_puts_an_earlier_rating_on_the_board(ledger):
    match_id = ledger.win("ann", 5)["match"]
    assert [entry["species"] for entry in ledger.board()] == ["agent"]
    assert [entry["rank"] for entry in ledger.board(viewer="ann")] == [1, None]
    ledger.name("ann", "Ann")
    assert [ledger.board()[0][key] for key in ("name", "rank", "match")] == ["Ann", 1, match_id]


def test_an_even_record_settles_and_outranks_one_lucky_win(ledger, monkeypatch):
    for _ in range(12):
        ledger.win("ann", 3)
        ledger.lose("ann", 3)
    ledger.win("bob", 2)
    for visitor in "ann", "bob":
        ledger.name(visitor, visitor)
    ann, bob = ledger.rating("ann"), ledger.rating("bob")
    assert not ann["provisional"]
    assert ann["rating"] < bob["rating"]
    assert ann["rank"] < bob["rank"]
    monkeypatch.setattr(standings, "TOP", 1)
    shown = [(entry["rank"], entry["species"]) for entry in ledger.board(viewer="bob")]
    assert shown == [(1, "agent"), (3, "person"), (4, "agent")]


def test_a_weak_rung_pays_for_five_wins_a_day_but_still_takes_a_loss(ledger):
    gains = [changes(ledger.win("ann", 1)) for _ in range(7)]
    assert [own > 0 for own, _ in gains] == [True] * 5 + [False] * 2
    assert gains[-1] == [0, 0]
    assert changes(ledger.lose("ann", 1))[0] < 0
    assert [changes(ledger.win("ann", 1))[0] > 0 for _ in range(2)] == [True, False]
    yesterday = datetime.now(UTC) - timedelta(hours=25)
    ledger.run(lambda connection: connection.execute(update(results).values(finished_at=yesterday)))
    assert changes(ledger.win("ann", 1))[0] > 0


def test_fresh_cookies_soon_stop_lifting_a_person_or_a_rung(ledger):
    for number in range(12):
        lifted_person, lifted_rung = ledger.win("ann", f"sock{number}"), ledger.lose(f"puppet{number}", 3)
    for winner in lifted_person["seats"][0], lifted_rung["seats"][1]:
        assert (winner["change"], winner["exemption"]) == (0, "newcomer")
        assert winner["skill"]["rating"] - winner["skill"]["margin"] < 1600


def test_a_draw_brings_two_ratings_closer():
    weak, strong = (scale.Side("person", scale.Skill(rating), 0, 0.5) for rating in (1400, 1800))
    assert 1400 < scale.after(weak, strong).rating < scale.after(strong, weak).rating < 1800


def test_a_best_score_is_from_the_usual_game_with_no_help(ledger):
    best = ledger.solo("ann", 30)
    ledger.solo("ann", 5, game="2048:start=crowded")
    ledger.solo("ann", 60, hint_at=59)
    ledger.name("ann", "Ann")
    [entry] = ledger.board(standings.score_board)
    assert (entry["match"], entry["score"]) == (best["match"], best["seats"][0]["score"])


@pytest.mark.parametrize("helped", [{"seed_chosen": True}, {"hint_at": 3}])
def test_a_practice_game_shows_its_true_score_but_is_no_news(ledger, helped):
    practice, plain = ledger.solo("ann", 30, **helped), ledger.solo("bob", 30)
    assert practice["seats"][0]["score"] == plain["seats"][0]["score"] > 0
    assert [game["seats"][0]["exemption"] for game in (practice, plain)] == ["practice", None]
    assert ledger.run(history.recent, None, 10) == [plain]
    assert ledger.board(standings.score_board, viewer="ann") == []


def test_games_finished_before_there_were_leaderboards_count(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / 'qcade.sqlite3'}")
    with engine.begin() as connection:
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(history.__file__).parent / "migrations"))
        alembic.command.upgrade(config, "0001")
        anns = {"owner": "ann", "game": "2048", "created_at": datetime.now(UTC), "setup": {}, "epoch": 1}
        games = (
            ("low", True, True, 8),
            ("best", True, True, 16),
            ("odd", False, True, 32),
            ("on", True, False, 64),
        )
        columns = "id", "ordinary", "finished", "counted_score"
        connection.execute(insert(matches), [anns | dict(zip(columns, game, strict=True)) for game in games])
    engine.dispose()
    with ledger_in(tmp_path) as ledger:
        ledger.name("ann", "Ann")
        [entry] = ledger.board(standings.score_board)
    assert (entry["name"], entry["score"], entry["match"]) == ("Ann", 16, "best")


def test_pages_of_history_miss_nothing_even_when_matches_end_together(ledger, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    played = {ledger.lose("ann", 1)["match"] for _ in range(5)}
    ledger.run(lambda connection: connection.execute(update(results).values(finished_at=datetime.now(UTC))))
    listed, before = [], None
    for _ in range(3):
        page = ledger.run(history.of_player, player_id("ann"), "2048", before, own=False)
        listed, before = listed + [result["match"] for result in page["results"]], page["next"]
    assert (sorted(listed), before) == (sorted(played), None)


@pytest.mark.parametrize(("minutes", "stays_rated"), [(4, True), (6, False)])
def test_a_long_outage_takes_the_stakes_off_a_match(ledger, minutes, stays_rated):
    match_id = ledger.begin(contest("ann", 1))
    went_down = datetime.now(UTC) - timedelta(minutes=minutes)
    ledger.run(lambda connection: connection.execute(update(matches).values(running_at=went_down)))
    assert ledger.run(erasure.running) == [match_id]
    stored = ledger.store.adopt(match_id)
    match = Match(stored.setup)
    match.record_for(0, 0, "abandon")
    assert ledger.save(match_id, match, stored.epoch)["rated"] == stays_rated
    assert ledger.run(erasure.running) == []
