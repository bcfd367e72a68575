"""Challenges on a made-up clock: the real hall and database, without a web server."""

from datetime import UTC, date, datetime, timedelta

import flask
import gevent
import pytest
from sqlalchemy.exc import IntegrityError

from qcade.engine.errors import InputError
from qcade.engine.registry import ARCADE_GAMES
from qcade.server.challenges import classes
from qcade.server.challenges.daily import Daily, streak
from qcade.server.challenges.formats import FORMATS
from qcade.server.challenges.steward import Steward
from qcade.server.live import frames
from qcade.server.live.clerk import Clerk
from qcade.server.live.hall import Hall
from qcade.server.matches.match import Entry
from qcade.server.matches.setup import player_id
from qcade.server.store import challenge_holdings, tries
from qcade.server.store.store import Store
from qcade.server.web.access import open_table

DAY = date(2030, 12, 31)


class Server:
    def __init__(self, store, capacity=100):
        self.time = datetime(2030, 12, 31, 23, 58, tzinfo=UTC)
        self.clerk = Clerk(store)
        self.hall = Hall(self.clerk, lambda frame, viewers: set(), capacity, lambda game: None)
        self.steward = Steward(self.clerk, self.hall, lambda: self.time)
        self.daily, self.classes = Daily(self.steward), classes.Classes(self.steward)

    def start(self, visitor, game="2048"):
        return self.steward.start_try(self.daily.challenge(game, self.daily.today), visitor)

    def open(self, visitor, match_id, **how):
        app = flask.Flask(__name__)
        app.secret_key, app.extensions["qcade"] = "key", self
        with app.test_request_context():
            flask.session["visitor"] = visitor
            return open_table(match_id, **how)

    def play(self, match_id, moves):
        table = self.hall.table(match_id)
        match = table.match
        while moves and (place := match.place_to_move(0)):
            action = match.game.legal_actions(match.boards[0].state, 0)[-1]
            match.record(Entry(table.clock, *place, action))
            moves -= 1
        return match

    def table(self, visitor, game="2048", day=DAY):
        self.hall.save()
        return self.daily.table(game, day, player_id(visitor))

    def make_class(self, game="2048", kind="solo", rung=None, tries=1, teacher="teacher"):
        return self.classes.create(teacher, "Maths", game, classes.class_setup(game, kind, rung), tries, 10)

    def enter(self, class_id, visitor):
        self.classes.join(class_id, visitor, visitor)
        return self.classes.start_try(class_id, visitor)

    def roll(self, class_id, visitor="teacher"):
        self.hall.save()
        roll = self.classes.fresh_roll(self.classes.find(class_id))
        return roll.shown_to(player_id(visitor), visitor == "teacher")

    def stop(self):
        self.steward.close()
        self.hall.close()


@pytest.fixture
def boot(tmp_path):
    store, servers = Store(f"sqlite:///{tmp_path}/store"), []

    def boot_one(**settings):
        servers.append(Server(store, **settings))
        return servers[-1]

    yield boot_one
    for server in servers:
        server.stop()
    store.close()


@pytest.fixture
def arcade(boot):
    return boot()


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_a_try_stops_at_midnight_and_only_then_is_unsealed(arcade, game):
    ann, bob = arcade.start("ann", game), arcade.start("bob", game)
    played, same = arcade.play(ann, 6), arcade.play(bob, 6)
    assert played.game.view(played.boards[0].state) == same.game.view(same.boards[0].state)
    assert frames.header(arcade.open("ann", ann), "ann")["seed"] is None
    with pytest.raises(InputError, match="hidden until the day ends"):
        arcade.open("bob", ann)
    with gevent.Timeout(300):
        while (before := arcade.table("ann", game))["mark"] is None:
            gevent.sleep(0.01)
    assert (before["seed"], before["mark"]["match"]) == (None, None)
    assert {row["match"] for row in before["rows"]} == {ann, None}
    mark_id = arcade.daily.challenge(game, DAY).mark["match"]
    with pytest.raises(InputError, match="hidden"):
        arcade.open("ann", mark_id)

    arcade.time += timedelta(minutes=2)
    arcade.steward.stop_overdue()
    assert played.result.reason == "The challenge closed"
    after = arcade.table("ann", game)
    assert after["seed"] == frames.header(arcade.open("bob", ann), "bob")["seed"] == played.setup.seed
    assert [(row["rank"], row["score"]) for row in after["rows"]] == [(1, played.counted_score)] * 2
    mark = arcade.open("bob", after["mark"]["match"]).match
    assert mark.result
    assert (mark.setup.seed, mark.counted_score) == (played.setup.seed, after["mark"]["score"])
    assert mark.setup.seats[0].seed != mark.setup.seed
    assert arcade.hall.table(arcade.start("ann", game)).match.setup.seed != played.setup.seed


def test_clicks_at_once_on_two_servers_make_one_try(boot):
    servers = [boot(), boot()]
    clicks = [gevent.spawn(server.start, "ann") for server in servers * 3]
    assert len({click.get() for click in clicks}) == 1
    with pytest.raises(IntegrityError):
        servers[0].clerk.write(tries.claim, f"{DAY}-2048", player_id("ann"), 1, "other", servers[0].time)


def test_an_abandoned_try_resumes_after_a_restart_and_counts_as_it_stood(boot):
    first = boot()
    match_id = first.start("ann", "match3")
    score = first.play(match_id, 5).counted_score
    first.stop()
    second = boot()
    assert second.start("ann", "match3") == match_id
    second.time += timedelta(hours=1)
    you = second.table("ann", "match3")["you"]
    assert (you["score"], you["rank"]) == (score, 1)
    assert score > 0
    with pytest.raises(InputError, match="over"):
        second.open("ann", match_id).move("ann", 0, 5, 0)


def test_a_finished_try_cannot_be_undone_or_had_again(arcade):
    match_id = arcade.start("ann")
    arcade.play(match_id, 3)
    table = arcade.open("ann", match_id)
    with pytest.raises(InputError, match="no hints"):
        table.note_hint("ann")
    with pytest.raises(InputError, match="no hints"):
        arcade.open("ann", match_id, to_study=True)
    assert arcade.play(match_id, 1000).result
    with pytest.raises(InputError, match="no undo"):
        table.undo("ann")
    with pytest.raises(InputError, match="you have had your try"):
        arcade.start("ann")
    assert arcade.open("ann", match_id, to_study=True).match.seed_is_secret


def test_a_cap_on_moves_ends_a_solo_run(arcade):
    setup = FORMATS["2048"].setup().model_copy(update={"move_cap": 4, "seed": 1})
    match = arcade.play(
        arcade.enter(arcade.classes.create("teacher", "Short", "2048", setup, 1, 10), "ann"), 9
    )
    assert (match.boards[0].moves, bool(match.result)) == (4, True)


def test_a_full_arcade_does_not_use_up_a_try(boot):
    arcade = boot(capacity=1)
    arcade.hall.table(arcade.start("ann")).join("tab", "ann")
    with pytest.raises(InputError, match="full"):
        arcade.start("bob")
    assert arcade.table("bob")["you"] is None


def test_tomorrow_has_no_seed_yet(arcade):
    with pytest.raises(InputError, match="no daily challenge"):
        arcade.table("ann", day=DAY + timedelta(1))


@pytest.mark.parametrize(("days_ago", "days"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, days):
    assert streak([DAY - timedelta(ago) for ago in days_ago], DAY) == days


def test_any_game_keeps_a_streak_and_earlier_days_are_listed(arcade):
    arcade.start("ann", "2048")
    arcade.start("ann", "snake")
    arcade.time += timedelta(minutes=2)
    arcade.start("ann", "match3")
    table = arcade.table("ann", "2048", arcade.daily.today)
    assert table["streak"] == 2
    assert [(day["day"], day["players"], day["you"]["rank"]) for day in table["earlier"]] == [
        (str(DAY), 1, 1)
    ]


def test_the_best_of_several_tries_counts(arcade):
    class_id = arcade.make_class("match3", tries=2)
    matches = []
    for visitor, moves in ("ann", 6), ("bob", 3), ("ann", 1):
        matches.append(arcade.enter(class_id, visitor))
        arcade.play(matches[-1], moves)
        arcade.hall.table(matches[-1]).resign(visitor)
    arcade.classes.join(class_id, "cy", "Cy")
    with pytest.raises(InputError, match="all 2 tries"):
        arcade.classes.start_try(class_id, "ann")
    rows = arcade.roll(class_id)["rows"]
    assert [(row["name"], row["rank"], row["tries"]) for row in rows] == [
        ("ann", 1, 2),
        ("bob", 2, 1),
        ("Cy", None, 0),
    ]
    assert rows[0]["best"]["match"] == matches[0]


@pytest.mark.parametrize("kind", ["race", "duel"])
@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_a_class_meets_one_opponent_until_its_time_is_up(arcade, game, kind):
    class_id = arcade.make_class(game, kind, rung=1)
    ann, bob = (arcade.open("teacher", arcade.enter(class_id, visitor)) for visitor in ("ann", "bob"))
    assert (ann.match.setup.seed, ann.match.setup.seats[1]) == (
        bob.match.setup.seed,
        bob.match.setup.seats[1],
    )
    assert (ann.names[0], ann.match.setup.rated) == ("ann", False)
    bob.match.record_for(1, bob.clock, "resign")
    rows = arcade.roll(class_id)["rows"]
    assert [(row["name"], row["best"]["result"]) for row in rows] == [("bob", "won"), ("ann", None)]

    arcade.time += timedelta(minutes=10)
    arcade.steward.stop_overdue()
    assert ann.match.result.winner == 1
    assert [row["best"]["result"] for row in arcade.roll(class_id, "ann")["rows"]] == ["won", "lost"]
    with pytest.raises(InputError, match="closed"):
        arcade.enter(class_id, "cy")


def test_a_quicker_win_ranks_higher_in_real_time(arcade):
    class_id = arcade.make_class("tetris", "race", rung=1)
    for visitor, tick in ("ann", 90_000), ("bob", 60_000):
        arcade.hall.table(arcade.enter(class_id, visitor)).match.record_for(1, tick, "resign")
    rows = arcade.roll(class_id)["rows"]
    assert [(row["name"], row["best"]["ms"]) for row in rows] == [("bob", 57_000), ("ann", 87_000)]


def test_a_student_far_down_a_large_class_gets_the_top_and_their_own_row(arcade):
    class_id = arcade.make_class()
    for number in range(45):
        arcade.classes.join(class_id, f"s{number}", f"Student {number:02}")
    seen = arcade.roll(class_id, "s44")
    assert (len(seen["rows"]), seen["students"], seen["you"]["name"]) == (40, 45, "Student 44")
    assert len(arcade.roll(class_id)["rows"]) == 45


def test_classes_and_their_students_are_limited(arcade, monkeypatch):
    monkeypatch.setattr(classes, "MOST_OPEN", 1)
    monkeypatch.setattr(classes, "MOST_STUDENTS", 1)
    class_id = arcade.make_class()
    arcade.enter(class_id, "ann")
    with pytest.raises(InputError, match="full"):
        arcade.enter(class_id, "bob")
    with pytest.raises(InputError, match="close one first"):
        arcade.make_class()
    arcade.classes.close(class_id, "teacher")
    arcade.make_class()


def test_erasing_takes_a_students_entry_and_a_teachers_classes(arcade):
    class_id = arcade.make_class()
    for visitor in "ann", "bob":
        arcade.enter(class_id, visitor)
    held = arcade.clerk.read(challenge_holdings.export, "ann")
    assert (len(held["tries"]), held["classes_joined"]) == (1, [{"challenge": class_id, "name": "ann"}])
    arcade.clerk.write(challenge_holdings.erase, "ann")
    assert [row["name"] for row in arcade.roll(class_id)["rows"]] == ["bob"]
    arcade.clerk.write(challenge_holdings.erase, "teacher")
    with pytest.raises(InputError, match="no class"):
        arcade.roll(class_id)
