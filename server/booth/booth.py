"""The running booth: it moves the line on, starts and watches its matches, and saves each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta

import gevent
from gevent.lock import Semaphore

from ...engine.errors import InputError
from ...engine.rules import RIVAL
from ..errors import ConflictError, NotFoundError, UnavailableError
from ..live.clerk import Clerk
from ..live.floor import now
from ..live.hall import Hall, new_id, repeat
from ..live.table import Table
from ..matches.match import Match
from ..matches.pairing import Pairing
from ..matches.setup import Setup, person_seat, player_id
from ..settings import Settings
from ..store import booth as stored
from .address import booth_urls
from .line import Ending, Line, Turn
from .scores import scores_of

AWAY_MS = 30_000
IDLE_MOVES = 3
"""While others wait, a person who lets the turn clock play this many moves in a row has walked out."""
_STEP_SECONDS, _SURVEY_SECONDS = 0.25, 3
_DAY_BEGINS = time(4)  # so that an evening's scores outlast midnight


def day_began() -> datetime:
    """By this machine's own clock."""
    local = datetime.now().astimezone()
    began = datetime.combine(local.date(), _DAY_BEGINS, local.tzinfo)
    return (began if began <= local else began - timedelta(days=1)).astimezone(UTC)


def is_idling(match: Match) -> bool:
    """Each move that the clock plays is logged as a time-out and then the move."""
    latest = match.log[-20 * IDLE_MOVES :]
    own = [e.event for e in latest if e.player != RIVAL and match.seat_at(e.board, e.player) == 0]
    return own[-2 * IDLE_MOVES :].count("timeout") >= IDLE_MOVES


class Booth:
    def __init__(self, settings: Settings, clerk: Clerk, hall: Hall) -> None:
        self._settings, self._clerk, self._hall = settings, clerk, hall
        self._lock = Semaphore()
        self.line = Line(now(), clerk.read(stored.unfinished, day_began()))
        self.names: dict[str, str] = {}
        """Of those in the line."""
        self.scores = scores_of([])
        self.urls: list[str] = []
        self.finished: tuple[Turn, int] | None = None
        """The last turn that was played to its end, and when."""
        self._survey()
        self._loops = [
            gevent.spawn(repeat, self._step, _STEP_SECONDS),
            gevent.spawn(repeat, self._survey, _SURVEY_SECONDS),
        ]

    def latest_turn(self, player: str) -> Turn | None:
        """Asking shows that this player's phone is awake."""
        if turn := self.line.turn_of(player):
            turn.seen_at = now()
            return turn
        with self._lock:  # a turn that has just ended may still be on its way to the store
            return self._clerk.read(stored.latest, player, day_began())

    def name_of(self, player: str) -> str | None:
        """None for a player who has none, or one that the host has removed today."""
        known = self.names.get(player) if self.line.turn_of(player) else None
        return known or self._clerk.read(stored.names, [player], day_began()).get(player)

    def join(self, player: str, game: str, kind: str, rung: int) -> None:
        self._hall.analysts.run(Pairing, game, kind, rung)  # it refuses what cannot be played
        with self._changing():
            if (name := self.name_of(player)) is None:
                raise ConflictError("choose a nickname first, and not one that the host has removed")
            self.line.join(Turn(new_id(), player, game, kind, rung), now())
            self.names[player] = name

    def leave(self, player: str) -> None:
        with self._changing():
            if turn := self.line.turn_of(player):
                if turn.state == "playing":
                    raise ConflictError("your match has begun; resign it to leave")
                self.line.end(turn, "left", now())

    def start(self, visitor: str) -> None:
        with self._changing():
            turn = self.line.called(player_id(visitor))
            table = self._hall.create(Match(self._hall.analysts.run(_setup, turn, visitor)), visitor)
            table.attendance.limit_ms = AWAY_MS
            self.line.start(turn, table.id)

    def skip(self, turn_id: str) -> None:
        """By id, so that a second click cannot skip whoever is next."""
        with self._changing():
            turn = next((turn for turn in self.line.turns if turn.id == turn_id), None)
            if turn is None:
                raise ConflictError("that turn is already over")
            self._stop(turn, "skipped")

    def remove_name(self, turn_id: str) -> None:
        with self._changing():
            if (player := self._clerk.read(stored.player_of, turn_id)) is None:
                raise NotFoundError("there is no such turn")
            if turn := self.line.turn_of(player):
                self._stop(turn, "removed")
            self._save()
            self._clerk.write(stored.remove_name, player, day_began())
            if self.finished and self.finished[0].player == player:
                self.finished = None
            for table in self._hall.tables:
                if player in table.match.setup.players:
                    self._hall.name_seats(table)
        self._survey()

    def close(self) -> None:
        with self._lock:
            gevent.killall(self._loops)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self.line.pass_time(now())
            self._save()

    def _save(self) -> None:
        if self.line.changed:
            self._clerk.write(stored.save, list(self.line.changed.values()))
            self.line.changed.clear()

    def _step(self) -> None:
        with self._changing():
            turn = self.line.current
            if turn and turn.match_id:
                try:
                    self._watch(turn, self._hall.table(turn.match_id))
                except UnavailableError:  # its game is still being prepared after a restart
                    return
                except InputError:  # it was erased, or its game is no longer served
                    self.line.end(turn, "left", now())

    def _watch(self, turn: Turn, table: Table) -> None:
        table.attendance.limit_ms = AWAY_MS  # a restart sets the table up afresh
        if not table.match.result and self.line.waiting and is_idling(table.match):
            table.match.record_for(0, table.clock, "abandon")
        if table.match.result:
            self._hall.save()
            self.line.end(turn, "skipped" if table.match.result.void else "played", now())
            self.finished = turn, now()
            self._save()
            self._count_scores()

    def _stop(self, turn: Turn, how: Ending) -> None:
        if turn.match_id:
            table = self._hall.table(turn.match_id)
            if table.match.result:  # it ended a moment ago, and stands
                self._watch(turn, table)
                return
            table.match.record_for(0, table.clock, "void")
            self._hall.save()
        self.line.end(turn, how, now())
        self.finished = None

    def _survey(self) -> None:
        """What changes without the booth's doing: nicknames, the day and the network."""
        self.urls = self._hall.analysts.run(booth_urls, self._settings)
        with self._changing():
            self.names = self._clerk.read(stored.names, [t.player for t in self.line.turns], day_began())
            for turn in self.line.turns:
                if turn.player not in self.names and turn.state != "playing":
                    self.line.end(turn, "left", now())
            self._count_scores()

    def _count_scores(self) -> None:
        self.scores = scores_of(self._clerk.read(stored.played, day_began()))


def _setup(turn: Turn, visitor: str) -> Setup:
    pairing = Pairing(turn.game, turn.kind, turn.rung)
    return pairing.setup(person_seat(visitor), pairing.ladder_seat(), rated=True)
