"""The parts that count, queue and decide who is asking."""

import secrets
import threading
from pathlib import Path
from unittest.mock import MagicMock

import gevent
import pytest
from flask import Flask, session

from qcade.agents.roster import roster, visitors_schema
from qcade.engine.errors import InputError
from qcade.engine.registry import GAMES
from qcade.server.bots import notebook
from qcade.server.bots.reasons import Said
from qcade.server.errors import NoRoomError, TooManyError, UnavailableError
from qcade.server.guard import fair, limits, room
from qcade.server.guard.callers import CALLER, Caller, site_of
from qcade.server.guard.limits import Limit
from qcade.server.guard.meter import Meter
from qcade.server.guard.origins import Origins
from qcade.server.guard.routes import RATES, Routes
from qcade.server.live.clerk import Clerk
from qcade.server.live.door import Door
from qcade.server.matches.export import export_match, import_match
from qcade.server.settings import Settings
from qcade.server.store import bots, sizes
from qcade.server.store.store import Store

from ..midgame import contest, wander
from .surface import ROUTES

MANUAL = Path(__file__).parents[3] / "docs" / "limits.md"
TRIES = Limit("tries", 2, 1, 10)


def test_the_manual_has_every_limit_and_every_rate_names_a_route():
    def shown(amount):
        return f"{amount / 10**6:,.0f} MB" if amount >= 10**6 else f"{amount:,.0f}"

    manual, people = MANUAL.read_text(), Settings().people_per_address
    for limit in (each for each in vars(limits).values() if isinstance(each, Limit)):
        row = f"| {limit.what} | {shown(limit.each)} | {shown(limit.for_address(people))} |"
        assert row + (f" {limit.seconds:,} s |" if limit.seconds else " at once |") in manual
    assert {name for names in RATES.values() for name in names} <= {rule.endpoint for rule in ROUTES}


def test_an_allowance_comes_back_and_knocking_costs_the_neighbours_nothing():
    now = [100.0]
    meter, ann = Meter(people=3, clock=lambda: now[0]), Caller("hall", "ann")
    meter.spend(TRIES, ann, 2)
    for _ in range(9):
        with pytest.raises(TooManyError, match="this browser") as refusal:
            meter.spend(TRIES, ann)
    meter.spend(TRIES, Caller("hall", "ben"))
    with pytest.raises(TooManyError, match="your network"):
        meter.spend(TRIES, Caller("hall", "a fresh cookie"))
    meter.spend(TRIES, Caller("home", "a fresh cookie"), 2)
    now[0] += refusal.value.retry_after
    meter.spend(TRIES, ann)


def test_the_meter_forgets_those_who_have_gone():
    now = [100.0]
    meter = Meter(people=1, clock=lambda: now[0])
    for number in range(20_000):
        now[0] += 1
        meter.spend(TRIES, Caller(str(number)))
    assert len(meter._buckets) < 5000


@pytest.mark.parametrize("game", GAMES)
def test_every_whole_number_that_a_visitor_can_give_an_agent_has_a_ceiling(game):
    options = {
        f"{agent.name}:{name}": rule
        for agent in roster(game).agents
        for name, rule in visitors_schema(game, agent)["properties"].items()
    }
    unbounded = {
        name
        for name, rule in options.items()
        if "integer" in str(rule.get("anyOf") or rule.get("type")) and "aximum" not in str(rule)
    }
    assert unbounded == set()


def test_ipv6_counts_by_prefix():
    assert site_of("2001:db8:1:100::1") == site_of("2001:db8:1:1ff:a::2%eth0") != site_of("2001:db8:1:200::1")
    assert site_of("::ffff:192.0.2.1") == site_of("192.0.2.1") != site_of("::ffff:192.0.2.2")


@pytest.mark.parametrize(
    ("peer", "forwarded", "believed"),
    [
        ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
        ("10.0.0.1", "203.0.113.5, 198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.5, 198.51.100.1:4711, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "[2001:db8::1]:80", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.1, nonsense", "10.0.0.1"),
    ],
)
def test_only_a_listed_proxy_says_who_is_behind_it(peer, forwarded, believed):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}
    Origins(Settings(trusted_proxies="10.0.0.0/8, ::1")).resolve(environ)
    assert environ["REMOTE_ADDR"] == believed


def test_a_public_https_address_means_tls():
    environ = {"REMOTE_ADDR": "192.0.2.9", "HTTP_HOST": "qcade.example", "wsgi.url_scheme": "http"}
    Origins(Settings(public_url="https://qcade.example")).resolve(environ)
    assert environ["wsgi.url_scheme"] == "https"


class Queue:
    """One thread, which is busy until `finish`."""

    def __init__(self, **bounds):
        self.threads, self.served, self._go = fair.FairThreads(1, **bounds), [], threading.Event()
        self._asks = [gevent.spawn(self.threads.run, self._go.wait, 60)]

    def ask(self, address, visitor):
        def wait():
            CALLER.set(Caller(address, visitor))
            try:
                return self.threads.run(self.served.append, visitor)
            except (TooManyError, UnavailableError) as refusal:
                return refusal.status

        self._asks.append(gevent.spawn(wait))
        gevent.idle()
        return self._asks[-1]

    def finish(self):
        self._go.set()
        gevent.joinall(self._asks, raise_error=True)
        assert (self.threads.waiting, self.threads.run(int)) == (0, 0)
        return "".join(self.served)


def test_addresses_take_turns_and_so_do_the_visitors_at_each():
    queue = Queue()
    for address, visitors in ("hall", "aaaab"), ("home", "zz"):
        for visitor in visitors:
            queue.ask(address, visitor)
    assert queue.finish() == "azbzaaa"


def test_a_line_is_bounded_but_never_closed_to_a_newcomer():
    queue = Queue(most_waiting=10)
    assert [queue.ask("hall", "a").value for _ in range(9)] == [None] * 8 + [429]
    assert [queue.ask("hall", visitor).value for visitor in "bcd"] == [None, None, 503]
    queue.ask("home", "z")
    assert queue.finish().startswith("azbc")


def test_a_wait_that_ends_early_gives_up_its_place(monkeypatch):
    queue = Queue()
    queue.ask("hall", "a").kill()
    queue.ask("hall", "b")
    monkeypatch.setattr(fair, "LONGEST_WAIT_SECONDS", 0.01)
    assert queue.ask("hall", "c").get() == 503
    assert queue.finish() == "b"


def test_one_address_cannot_fill_the_queue_for_matches():
    door, app = Door(room=0), Flask("queue")
    app.secret_key = "key"
    settings = Settings(people_per_address=1)
    Routes(settings, Origins(settings), Meter(1), MagicMock(), MagicMock(tables=[], door=door)).mount(app)
    app.register_error_handler(InputError, lambda error: ("", error.status))

    @app.post("/", endpoint="api.create_match")
    def start():
        door.check(session.setdefault("visitor", secrets.token_hex()), 0)

    def ask(address, browser):
        CALLER.set(Caller(address))
        return browser.post("/", json={}).status_code

    most, browsers = int(limits.OPEN_MATCHES.each), [app.test_client() for _ in range(30)]
    statuses = [gevent.spawn(ask, "greedy", browser).get() for browser in browsers]
    assert statuses == [503] * most + [429] * (30 - most)
    assert gevent.spawn(ask, "greedy", browsers[0]).get() == 503
    assert gevent.spawn(ask, "modest", browsers[-1]).get() == 503


@pytest.fixture
def clerk(tmp_path):
    store = Store(Settings(data_dir=tmp_path).database_url)
    yield Clerk(store, 60)
    store.close()


def test_imports_have_a_quota_and_stop_before_matches_do(clerk, tmp_path, monkeypatch):
    list(wander(match := contest("2048", "race"), 20))
    clerk.store.create("played", "ann", match)
    assert clerk.read(sizes.imported_by, "ann") == 0
    clerk.store.create("imported", "ann", import_match(export_match(match).encode()))
    monkeypatch.setattr(room, "IMPORTED_BYTES_EACH", clerk.read(sizes.imported_by, "ann") + 10)
    monkeypatch.setattr(room, "SPARE_DISK_BYTES", 0)

    def room_of(size):
        settings = Settings(data_dir=tmp_path).model_copy(update={"storage_mb": size / 10**6})
        return room.Room(settings, clerk)

    used = clerk.read(sizes.in_all)
    room_of(3 * used).require_for_import("ben", 11)
    with pytest.raises(NoRoomError, match="your imports"):
        room_of(3 * used).require_for_import("ann", 11)
    for tight in (half_full := room_of(1.5 * used)), (full := room_of(used / 2)):
        with pytest.raises(NoRoomError, match="no room for imports"):
            tight.require_for_import("ben", 1)
    half_full.require_for_match()
    with pytest.raises(NoRoomError, match="more matches"):
        full.require_for_match()


def test_a_bots_candidates_have_a_quota_over_all_of_its_matches(clerk, monkeypatch):
    monkeypatch.setattr(notebook, "REASONS_BYTES_EACH", 50)
    book, said = notebook.Notebook(clerk), Said(0, 0, {"action": 1})
    bot, other = (clerk.write(bots.create, None, name)[0].id for name in ("Talker", "Other"))
    kept = []
    for match_id in "abc":
        clerk.store.create(match_id, "ann", contest("2048", "race"))
        kept.append(book.keep(match_id, bot, said))
        book.save()
    assert kept == [True, True, False]
    assert book.keep("c", other, said)
    book.has_room = lambda: False
    assert not book.keep("b", other, said)
