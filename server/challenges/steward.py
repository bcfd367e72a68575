"""What every challenge shares: starting a counted try, and stopping those that outlast their challenge."""

import contextlib
from collections.abc import Callable
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import gevent
from gevent.lock import Semaphore
from sqlalchemy.exc import IntegrityError

from ...engine.errors import InputError
from ..errors import ConflictError
from ..live.clerk import Clerk
from ..live.hall import Hall, new_id, repeat
from ..live.table import Table
from ..matches.match import Match
from ..matches.setup import person_seat, player_id
from ..store import challenges, tries
from ..store.challenges import Challenge

_ROUND_SECONDS = 0.5

Clock = Callable[[], datetime]


class Steward:
    def __init__(self, clerk: Clerk, hall: Hall, now: Clock = lambda: datetime.now(UTC)) -> None:
        self.clerk, self.hall, self.now = clerk, hall, now
        self._starting: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._rounds = gevent.spawn(repeat, self.stop_overdue, _ROUND_SECONDS)

    def is_open(self, challenge: Challenge) -> bool:
        return self.now() < challenge.closes_at

    def require_open(self, challenge: Challenge) -> None:
        if not self.is_open(challenge):
            raise ConflictError("this challenge has closed")

    def start_try(self, challenge: Challenge, visitor: str) -> str:
        """The match of the visitor's unfinished try, or else of their next."""
        self.require_open(challenge)
        # A double click's second half waits until the first has its table.
        with self._starting.setdefault(visitor, Semaphore()):
            match_id, is_new = self._claim(challenge, visitor)
            if is_new or not self.clerk.read(tries.has_match, match_id):
                self._seat(challenge, visitor, match_id)
        return match_id

    def stop_overdue(self) -> None:
        """A match that is not at a table cannot move, and `web/access.py` stops it when it is next opened."""
        running = [t for t in self.hall.tables if t.match.setup.challenge and not t.match.result]
        if ids := {str(table.match.setup.challenge) for table in running}:
            still_open = self.clerk.read(challenges.still_open, ids, self.now())
            for table in running:
                if table.match.setup.challenge not in still_open:
                    stop(table)

    def close(self) -> None:
        self._rounds.kill()

    def _claim(self, challenge: Challenge, visitor: str) -> tuple[str, bool]:
        """A try's match, and whether the try is new."""
        player = player_id(visitor)
        last = self.clerk.read(tries.latest, challenge.id, player)
        if last and not last.finished:
            self.hall.save()  # a try that ended a moment ago is not one to go back to
            last = self.clerk.read(tries.latest, challenge.id, player)
        if last and not last.finished:
            return str(last.match_id), False
        used = last.number if last else 0
        if used >= challenge.tries:
            raise ConflictError("you have had your try" if used == 1 else f"you have had all {used} tries")
        self.hall.check_room(visitor)  # before the try is written, only to be given back
        match_id = new_id()
        with contextlib.suppress(IntegrityError):  # another server was first, so its try is the one
            self.clerk.write(tries.claim, challenge.id, player, used + 1, match_id, self.now())
            return match_id, True
        return self._claim(challenge, visitor)

    def _seat(self, challenge: Challenge, visitor: str, match_id: str) -> None:
        seats = (person_seat(visitor), *challenge.setup.seats[1:])
        setup = challenge.setup.model_copy(update={"seats": seats, "challenge": challenge.id})
        try:
            with contextlib.suppress(IntegrityError):  # likewise
                self.hall.create(Match(setup), visitor, match_id)
        except InputError:  # the arcade is full
            self.clerk.write(tries.give_back, match_id)
            raise


def stop(table: Table) -> None:
    """End a try as it stands."""
    if not table.match.result:
        table.match.record_for(0, table.clock, "close")
