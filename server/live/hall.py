"""Every open table, and the one scheduler that ticks, broadcasts, saves and puts them away."""

import contextlib
import heapq
import logging
import secrets
import time
from collections.abc import Callable

import gevent

from ...engine.game import Json
from .. import metrics
from ..errors import DatabaseDownError, UnavailableError
from ..guard.fair import FairThreads
from ..matches.match import Match
from ..store import players
from ..store.progress import FIRST_EPOCH, Opening
from ..store.store import SoloRecord
from . import forfeits, frames
from .clerk import Clerk
from .company import HOUSE, Company
from .condition import Condition
from .door import Door, room_for
from .floor import AskBot, Floor, Send, Spot, now
from .gauge import Gauge
from .leaving import Leaving
from .minds import Minds
from .porter import Porter
from .scribe import Scribe
from .spool import Spool
from .table import Table

_TICK_SECONDS = 0.025
_STOCK_SECONDS = 0.25
_SAVE_SECONDS = 0.5
_PROBE_SECONDS = 1
_IDLE_MS = 120_000
_JOINING_MS = 2000  # for which a new table waits for its person before it counts as unused
_IDLE_NAP_MS = 500
_ID_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"

_log = logging.getLogger(__name__)


def new_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(10))


class Hall:
    def __init__(
        self,
        clerk: Clerk,
        send: Send,
        capacity: int,
        require_ready: Callable[[str], None],
        spool: Spool | None = None,
        company: Company | None = None,
        most_strain: float = 1,
    ) -> None:
        self._clerk, self._store, self._capacity = clerk, clerk.store, capacity
        self.ask_bot: AskBot
        self.hang_up: Callable[[str], None] = lambda _: None
        """Drops a connection, whose browser then joins its match again."""
        self.company = company or Company()
        self.scribe = Scribe(clerk, spool, self.company, self.put_away)
        self.company.on_lost.append(self._lose)
        self.company.errands["rename"] = self._rename
        self.erase = Leaving(self, clerk).erase
        self._porter = Porter(clerk, self.scribe, self.company, require_ready)
        self._is_closed = False
        self._open: dict[str, Spot] = {}
        self._hopeless: set[str] = set()
        self.gauge, self.door, self._most_strain = Gauge(), Door(capacity), most_strain
        self._floor = Floor(self, send, Minds(self.gauge))
        self.analysts = FairThreads(2)
        """For work that visitors wait for. It is kept apart, so that it never delays an agent's move."""
        self.importers = FairThreads(1)
        self._loops = [
            gevent.spawn(repeat, self._tick, _TICK_SECONDS, metrics.TICK_LATENESS.observe),
            gevent.spawn(repeat, self._take_stock, _STOCK_SECONDS),
            gevent.spawn(repeat, self.scribe.keep_saving, _SAVE_SECONDS),
            gevent.spawn(repeat, self.scribe.restore, _PROBE_SECONDS),
            gevent.spawn(repeat, clerk.probe_reading, _PROBE_SECONDS),
            gevent.spawn(repeat, self._take_up, forfeits.GRACE_SECONDS),
        ]

    @property
    def tables(self) -> list[Table]:
        return [entry.table for entry in self._open.values()]

    def condition(self) -> Condition:
        troubles = self._clerk.reader.check(), self._clerk.writer.check()
        return Condition(*troubles, self.scribe.backlog, self.company.holds_lease)

    def check_room(self, visitor: str) -> None:
        """Refuses as `create` would, but before any work is done, since a queue asks often."""
        self.door.check(visitor, now() / 1000)

    def create(self, match: Match, owner: str, match_id: str | None = None, *, asker: str = "") -> Table:
        """A match starts even in an outage, unless a row elsewhere is to hold its id.

        Without room, its owner or else the `asker` is given a place in the queue.
        """
        self.require_open()
        if not match.setup.imported:
            self.door.admit(asker or owner, now() / 1000)
        self._make_room()
        can_wait, match_id = match_id is None, match_id or new_id()
        with self._porter.one_at_a_time(match_id), self._porter.claiming(match_id, is_new=True):
            opening = self._porter.register(match_id, owner, match, can_wait=can_wait)
            return self._set_up_table(match_id, match, owner, FIRST_EPOCH, opening)

    def table(self, match_id: str) -> Table:
        """The table of a match, read from the store if need be, with its clocks up to date."""
        self.require_open()
        if match_id not in self._open:
            self._load(match_id)
        entry = self._open[match_id]
        entry.used_at = entry.wakes_at = now()
        entry.table.pass_time(entry.used_at)
        return entry.table

    def solo_record(self, visitor: str, game: str) -> SoloRecord:
        """In an outage it is empty, so that the page still loads."""
        self.save()
        with contextlib.suppress(DatabaseDownError):
            return self._clerk.reader.run(self._store.solo_record, visitor, game)
        return SoloRecord(0, None)

    def name_seats(self, table: Table) -> None:
        setup = table.match.setup
        with contextlib.suppress(DatabaseDownError):
            known = self._clerk.read(players.names, setup.players)
            table.names = [known.get(p, s.name) for p, s in zip(setup.players, setup.seats, strict=True)]

    def note_name(self, player: str) -> None:
        """Show a player's new name, or that they have none, wherever they sit."""
        self.company.everywhere("rename", player)

    def snapshot(self, table: Table, visitor: str) -> Json:
        return frames.frame(table, self._open[table.id].seq, table.seat_of(visitor))

    def attend(self, table: Table) -> None:
        """After a change: wake the agents that are due, and tell the viewers."""
        if self.may_play(table):
            self._floor.attend(self._open[table.id])

    def rouse(self, table: Table) -> None:
        """Have the scheduler look at it in its next round."""
        if spot := self._open.get(table.id):
            spot.wakes_at = 0

    def may_play(self, table: Table) -> bool:
        return self._may_play and table.id in self._open and self._open[table.id].table is table

    def may_show(self, table: Table) -> bool:
        return self.scribe.may_show(table)

    def save(self) -> bool:
        """Whether the database took it. If not, it is saved once the database is back."""
        return self.scribe.save()

    def close(self) -> None:
        self._is_closed = True  # a move taken after the last save would be acknowledged and then lost
        gevent.killall(self._loops)
        self.gauge.close()
        self.scribe.close()

    @property
    def _may_play(self) -> bool:
        return not self._is_closed and self.company.holds_lease

    def _rename(self, player: str) -> None:
        for table in self.tables:
            if player in table.match.setup.players:
                self.name_seats(table)

    def _tick(self) -> None:
        if not self._may_play:
            for table in self.tables:
                table.skip_to(now())
                for connection in list(table.viewers):
                    self.hang_up(connection)
            return
        began = now()
        for spot in [spot for spot in self._open.values() if spot.wakes_at <= began]:
            table = spot.table
            if not table.is_idle:
                spot.used_at = now()
                try:
                    table.pass_time(spot.used_at)
                    self._floor.attend(spot)
                except Exception:  # noqa: BLE001 - it ends this match and no other
                    self.break_off(table)
            elif began - spot.used_at > _IDLE_MS and self.scribe.is_saved(table):
                self.put_away(table.id)
            else:
                spot.wakes_at = began + _IDLE_NAP_MS
                frames.forget_drawings(table)

    def _take_stock(self) -> None:
        awaited = now() - _JOINING_MS
        unjoined = {s.table for s in self._open.values() if not s.seq and s.opened_at > awaited}
        in_use = (table for table in self._attended() if not table.is_idle or table in unjoined)
        phases = [(table, table.phase) for table in in_use]
        playing = [table for table, phase in phases if phase == "playing"]
        self.gauge.read(len(playing), has_players=any(table.match.holders for table in playing))
        starting = sum(phase == "countdown" or (phase == "paused" and t in unjoined) for t, phase in phases)
        begun = len(playing) + starting
        unused = self._capacity - sum(phase != "over" for _, phase in phases)
        room = room_for(self.gauge.strain, self._most_strain, self.gauge.playing, begun)
        self.door.take_stock(min(room, unused), now() / 1000)

    def _attended(self) -> list[Table]:
        """All but those left standing in an open tab, which could otherwise hold up the queue for ever."""
        long_ago = now() - _IDLE_MS
        return [s.table for s in self._open.values() if s.changed_at > long_ago or not s.table.viewers]

    def break_off(self, table: Table, seat: int = 0) -> None:
        _log.exception("Match %s failed", table.id)
        if table.phase != "over":
            table.match.record_for(seat, table.clock, "fault")
        elif self.scribe.is_saved(table):  # even its end cannot be shown
            self.put_away(table.id)

    def _take_up(self) -> None:
        skipped = self._hopeless | self._open.keys()
        self._hopeless |= forfeits.take_up_all(self._clerk, self.company, self.table, skipped)

    def _load(self, match_id: str) -> None:
        with self._porter.one_at_a_time(match_id):
            if match_id in self._open:
                return
            self._porter.check_adoptable(match_id)
            self._make_room()
            with self._porter.claiming(match_id):
                stored = self._porter.adopt(match_id)
                match = self.analysts.run(Match, stored.setup, stored.log)
                self._set_up_table(match_id, match, stored.owner, stored.epoch)

    def _set_up_table(
        self, match_id: str, match: Match, owner: str, epoch: int, opening: Opening | None = None
    ) -> Table:
        table = Table(match_id, match, owner, now())
        self.name_seats(table)
        self.company.claim(match_id)  # the lease may have lapsed meanwhile
        self.require_open()
        self.scribe.follow(table, epoch, opening)
        self._open[match_id] = Spot(table)
        return table

    def _lose(self, thing: str) -> None:
        with_bots = (t for t in self.tables if any(seat.bot for seat in t.match.setup.seats))
        for match_id in [t.id for t in with_bots if t.phase != "over"] if thing == HOUSE else [thing]:
            self.put_away(match_id)

    def put_away(self, match_id: str) -> None:
        if entry := self._open.pop(match_id, None):
            self.scribe.forget(match_id)
            self.company.release(match_id)
            for connection in list(entry.table.viewers):
                self.hang_up(connection)

    def require_open(self) -> None:
        if not self._may_play:
            cause = "is restarting" if self._is_closed else "has lost touch with the others"
            raise UnavailableError(f"the server {cause}; try again in a moment")

    def _make_room(self) -> None:
        if len(self._open) < self._capacity:
            return
        spare = [
            each for each in self._open.values() if each.table.is_idle and self.scribe.is_saved(each.table)
        ]
        for spot in heapq.nsmallest(
            len(self._open) + 1 - self._capacity, spare, key=lambda spot: spot.used_at
        ):
            self.put_away(spot.table.id)
        # Those who sit looking at a result must not keep the queue, which they may be in, from moving.
        # A result that nobody looks at is here only because it is unsaved, and counts.
        if not spare and sum(t.phase != "over" or t.is_idle for t in self._attended()) >= self._capacity:
            raise UnavailableError("the arcade is full; try again in a moment")


def repeat(work: Callable[[], object], seconds: float, late: Callable[[float], None] | None = None) -> None:
    while True:
        due = time.monotonic() + seconds
        gevent.sleep(seconds)
        if late:
            late(max(time.monotonic() - due, 0))
        try:
            work()
        except UnavailableError:  # an outage is logged once, where it is noticed
            pass
        except Exception:  # noqa: BLE001 - the scheduler must outlive any one failure
            _log.exception("The scheduler's %s failed, and will be tried again", work.__name__)
