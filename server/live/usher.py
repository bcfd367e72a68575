"""Takes the names that the host removes, by a command outside the server, off the open tables."""

from datetime import UTC, datetime

import gevent

from ..players.names import name_key
from ..store import removals
from .clerk import Clerk
from .hall import Hall, repeat

_LOOK_SECONDS = 2


class Usher:
    def __init__(self, clerk: Clerk, hall: Hall) -> None:
        self._clerk, self._hall = clerk, hall
        self._seen_up_to = datetime.fromtimestamp(0, UTC)
        self._loop = gevent.spawn(repeat, self._look_for_removals, _LOOK_SECONDS)

    def close(self) -> None:
        self._loop.kill()

    def _look_for_removals(self) -> None:
        if removed := self._clerk.read(removals.since, self._seen_up_to):
            for table in self._hall.tables:
                if any(name_key(name) in removed for name in table.names):
                    self._hall.name_seats(table)
            self._seen_up_to = max(removed.values())
