"""Making sure that whoever walks out of a contest loses it."""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterable

import gevent

from ...engine.errors import InputError
from ..errors import UnavailableError
from ..store import erasure
from .clerk import Clerk
from .table import Table

GRACE_SECONDS = 5
"""After a restart, bots have this long to reconnect before their matches go on."""

_log = logging.getLogger(__name__)

Opener = Callable[[str], Table]


def resign(leavers: Collection[str], tables: Iterable[Table]) -> None:
    """Concede every contest that these players still sit in."""
    for table in tables:
        seats = [seat for seat, player in enumerate(table.match.setup.players) if player in leavers]
        if seats and table.match.setup.terms and table.phase != "over":
            table.match.record_for(seats[0], table.clock, "resign")


def take_up_all(clerk: Clerk, open_table: Opener) -> None:
    """Open the contests that the last server left unfinished, so that their clocks run again."""
    waiting = deque(clerk.read(erasure.running))
    gevent.sleep(GRACE_SECONDS)
    while waiting:
        try:
            take_up(waiting[0], open_table)
            waiting.popleft()
        except UnavailableError:
            waiting.rotate(-1)
            gevent.sleep(1)


def take_up(match_id: str, open_table: Opener) -> None:
    """Raises only where a later attempt may succeed."""
    try:
        open_table(match_id)
    except UnavailableError:
        raise
    except InputError as error:  # such as a game that this server does not offer
        _log.warning("Cannot take up match %s: %s", match_id, error)
