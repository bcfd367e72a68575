"""Bringing a match to this server, new or stored, so that it has one owner."""

import contextlib
import re
from collections.abc import Callable, Iterator
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from ..errors import DatabaseDownError, NotFoundError
from ..matches.match import Match
from ..store.progress import Opening
from ..store.store import Adopted, read_setup
from .clerk import Clerk
from .company import HOUSE, Company
from .scribe import Scribe

_MATCH_ID = re.compile(r"[0-9a-z]{10}")
_NO_SUCH_MATCH = "there is no match at this link"


class Porter:
    def __init__(
        self, clerk: Clerk, scribe: Scribe, company: Company, require_ready: Callable[[str], None]
    ) -> None:
        self._clerk, self._scribe, self._company = clerk, scribe, company
        self._require_ready = require_ready
        self._turns: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def one_at_a_time(self, match_id: str) -> Semaphore:
        return self._turns.setdefault(match_id, Semaphore())

    @contextlib.contextmanager
    def claiming(self, match_id: str, *, is_new: bool = False) -> Iterator[None]:
        self._company.claim(match_id, is_new=is_new)
        try:
            yield
        except BaseException:
            if not self._scribe.follows(match_id):
                self._company.release(match_id)
            raise

    def register(self, match_id: str, owner: str, match: Match, *, can_wait: bool) -> Opening | None:
        """Store a new match. In an outage, returns the row that has yet to be written."""
        opening = Opening.of(match, owner)
        try:  # with a copy of the log, since a write that hangs may go through once play has begun
            self._clerk.writer.run(self._clerk.store.open, match_id, opening, list(match.log))
        except DatabaseDownError:
            if not can_wait or match.log or match.result or match.setup.imported:
                raise
            return opening
        return None

    def check_adoptable(self, match_id: str) -> None:
        """Before any claim, so that a request which is going to fail takes nothing from anybody."""
        if not _MATCH_ID.fullmatch(match_id):
            raise NotFoundError(_NO_SUCH_MATCH)
        self._company.refer(match_id)
        self._scribe.restore(match_id)
        if (found := self._clerk.read(read_setup, match_id)) is None:
            raise NotFoundError(_NO_SUCH_MATCH)
        setup, is_finished = found
        if not is_finished and any(seat.bot for seat in setup.seats):
            self._company.claim(HOUSE)
        self._require_ready(setup.game)

    def adopt(self, match_id: str) -> Adopted:
        if (stored := self._clerk.writer.run(self._clerk.store.adopt, match_id)) is None:
            raise NotFoundError(_NO_SUCH_MATCH)
        return stored
