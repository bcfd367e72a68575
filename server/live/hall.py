"""Every open table, and the one scheduler that ticks, broadcasts, saves and puts them away."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import gevent
from gevent.lock import Semaphore

from ...engine.game import Json
from ..errors import NotFoundError, UnavailableError
from ..matches.match import Match
from ..matches.outcome import outcomes
from ..matches.setup import Setup, player_id
from ..matches.standing import standing_of
from ..store import erasure, players
from ..store.store import FIRST_EPOCH, Progress, SoloRecord
from . import forfeits, frames
from .clerk import Clerk
from .table import Table
from .thinking import Thought
from .threads import Threads

_TICK_SECONDS = 0.025
_SAVE_SECONDS = 0.5
_IDLE_MS = 120_000
_MATCH_ID = re.compile(r"[0-9a-z]{10}")
_ID_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"

_log = logging.getLogger(__name__)

Send = Callable[[Json, Iterable[str]], set[str]]
"""Sends a frame to these connections, and returns those too far behind to be given it."""
AskBot = Callable[[Table, int, Thought], list[int]]
"""Waits for the moves of the outside bot in this seat."""


def now() -> int:
    return int(time.monotonic() * 1000)


def new_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(10))


@dataclass
class _Open:
    table: Table
    epoch: int
    saved_entries: int
    saved_setup: Setup
    used_at: int = field(default_factory=now)
    seq: int = 0
    sent: tuple[object, ...] = ()
    behind: set[str] = field(default_factory=set)

    @property
    def is_saved(self) -> bool:
        return self.saved_entries == len(self.table.match.log) and self.saved_setup is self.table.match.setup


class Hall:
    def __init__(self, clerk: Clerk, send: Send, capacity: int, require_ready: Callable[[str], None]) -> None:
        self._clerk, self._store, self._send, self._capacity = clerk, clerk.store, send, capacity
        self._require_ready = require_ready
        self.ask_bot: AskBot
        self._is_closed = False
        self._open: dict[str, _Open] = {}
        self._loading: dict[str, Semaphore] = {}
        self._saving = Semaphore()
        self._database = clerk.writer
        self._thinkers = Threads(2)
        self.analysts = Threads(2)
        """For work that visitors wait for. It is kept apart, so that it never delays an agent's move."""
        self.importers = Threads(1)
        self._loops = [
            gevent.spawn(repeat, self._tick, _TICK_SECONDS),
            gevent.spawn(repeat, self.save, _SAVE_SECONDS),
            gevent.spawn(forfeits.take_up_all, clerk, self.table),
        ]

    @property
    def tables(self) -> list[Table]:
        return [entry.table for entry in self._open.values()]

    def create(self, match: Match, owner: str, match_id: str | None = None) -> Table:
        self._require_open()
        self._make_room()
        match_id = match_id or new_id()
        self._database.run(self._store.create, match_id, owner, match)
        if [seat.holder for seat in match.setup.seats if seat.holder] == [owner]:
            forfeits.resign(player_id(owner), [table for table in self.tables if table.match.setup.rated])
        return self._set_up_table(match_id, match, owner, FIRST_EPOCH)

    def table(self, match_id: str) -> Table:
        """The table of a match, read from the store if need be, with its clocks up to date."""
        if match_id not in self._open:
            self._load(match_id)
        self._require_open()
        entry = self._open[match_id]
        entry.used_at = now()
        entry.table.pass_time(entry.used_at)
        return entry.table

    def solo_record(self, visitor: str, game: str) -> SoloRecord:
        self.save()
        return self._database.run(self._store.solo_record, visitor, game)

    def name_seats(self, table: Table) -> None:
        setup = table.match.setup
        known = self._clerk.read(players.names, setup.players)
        table.names = [known.get(p, seat.name) for p, seat in zip(setup.players, setup.seats, strict=True)]

    def snapshot(self, table: Table, visitor: str) -> Json:
        return frames.frame(table, self._open[table.id].seq, table.seat_of(visitor))

    def publish(self, table: Table) -> None:
        """Send a frame if anything has changed. A viewer who missed one gets the latest on catching up."""
        if table.id not in self._open:  # erased while a request held it
            return
        entry, signature = self._open[table.id], frames.signature(table)
        recipients = set(table.viewers) if signature != entry.sent else entry.behind & set(table.viewers)
        entry.sent = signature
        if recipients:
            entry.seq += 1
            entry.behind = set()
            for frame, audience in frames.addressed(table, entry.seq, recipients):
                entry.behind |= self._send(frame, audience)

    def wake_agents(self, table: Table) -> None:
        for seat in range(len(table.match.setup.seats)):
            if thought := table.start_thought(seat):
                gevent.spawn(self._think, table, seat, thought)

    def save(self) -> None:
        with self._saving:
            self._save()

    def erase(self, visitor: str) -> None:
        """Remove a visitor from the store and from every table. Their contests are lost first."""
        self._require_open()
        for match_id in self._clerk.read(erasure.running, player_id(visitor)):
            forfeits.take_up(match_id, self.table)
        with self._saving:
            forfeits.resign(player_id(visitor), self.tables)
            self._save()
            self._clerk.write(erasure.erase, visitor)
            for entry in list(self._open.values()):
                if entry.table.owner == visitor or entry.table.seat_of(visitor) is not None:
                    self._vacate(entry, visitor)

    def close(self) -> None:
        self._is_closed = True  # a move taken after the last save would be acknowledged and then lost
        with self._saving:  # never interrupt a save
            gevent.killall(self._loops)
        self.save()

    def _save(self) -> None:
        unsaved = {match_id: entry for match_id, entry in self._open.items() if not entry.is_saved}
        batch = [_progress(entry) for entry in unsaved.values()]
        lost = self._database.run(self._store.append, batch) if batch else set()
        for progress in batch:
            entry = unsaved[progress.match_id]
            entry.saved_entries = progress.first_entry + len(progress.entries)
            entry.saved_setup = progress.new_setup or entry.saved_setup
        for match_id in lost:
            _log.warning("Another server has taken over match %s", match_id)
            self._open.pop(match_id, None)

    def _vacate(self, entry: _Open, visitor: str) -> None:
        table = entry.table
        if setup := erasure.without(table.match.setup, visitor):
            table.match.setup = entry.saved_setup = setup
            table.owner = erasure.NOBODY if table.owner == visitor else table.owner
            self.name_seats(table)
        else:
            self._open.pop(table.id, None)

    def _tick(self) -> None:
        for match_id, entry in list(self._open.items()):
            table = entry.table
            if not table.is_idle:
                entry.used_at = now()
                table.pass_time(entry.used_at)
                self.wake_agents(table)
                self.publish(table)
            elif entry.is_saved and now() - entry.used_at > _IDLE_MS:
                del self._open[match_id]

    def _think(self, table: Table, seat: int, thought: Thought) -> None:
        try:
            is_bot = thought.seat.bot is not None
            actions = self.ask_bot(table, seat, thought) if is_bot else self._thinkers.run(thought.actions)
        except Exception:  # noqa: BLE001 - it ends this match and no other
            _log.exception("The agent in seat %d of match %s failed", seat, table.id)
            actions = None
        if not self._is_closed and table.id in self._open:
            table.pass_time(now())
            table.finish_thought(seat, thought, actions)
            self.wake_agents(table)

    def _load(self, match_id: str) -> None:
        with self._loading.setdefault(match_id, Semaphore()):
            try:
                if match_id in self._open:
                    return
                stored = (
                    self._database.run(self._store.adopt, match_id) if _MATCH_ID.fullmatch(match_id) else None
                )
                if stored is None:
                    raise NotFoundError("there is no match at this link")
                self._make_room()
                self._require_ready(stored.setup.game)
                match = self.analysts.run(Match, stored.setup, stored.log)
                self._set_up_table(match_id, match, stored.owner, stored.epoch)
            finally:
                self._loading.pop(match_id, None)

    def _set_up_table(self, match_id: str, match: Match, owner: str, epoch: int) -> Table:
        table = Table(match_id, match, owner, now())
        self.name_seats(table)
        self._open[match_id] = _Open(table, epoch, len(match.log), match.setup)
        return table

    def _require_open(self) -> None:
        if self._is_closed:
            raise UnavailableError("the server is restarting; try again in a moment")

    def _make_room(self) -> None:
        if len(self._open) < self._capacity:
            return
        spare = [entry for entry in self._open.values() if entry.table.is_idle and entry.is_saved]
        if not spare:
            raise UnavailableError("the arcade is full; try again in a moment")
        del self._open[min(spare, key=lambda entry: entry.used_at).table.id]


def _progress(entry: _Open) -> Progress:
    match = entry.table.match
    new_setup = None if match.setup is entry.saved_setup else match.setup
    first = 0 if new_setup else entry.saved_entries
    summary = bool(match.result), match.counted_score
    records = outcomes(match), standing_of(match)
    return Progress(entry.table.id, entry.epoch, first, match.log[first:], *summary, new_setup, *records)


def repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        gevent.sleep(seconds)
        try:
            work()
        except Exception:  # noqa: BLE001 - the scheduler must outlive any one failure
            _log.exception("The scheduler's %s failed, and will be tried again", work.__name__)
