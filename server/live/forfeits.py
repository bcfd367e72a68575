"""Making sure that whoever walks out of a contest loses it."""

import logging
from collections import deque
from collections.abc import Callable, Iterable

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


def resign(leaver: str, tables: Iterable[Table]) -> None:
    """Concede every contest that this player still sits in."""
    for table in tables:
        setup = table.match.setup
        if setup.terms and table.phase != "over" and leaver in setup.players:
            table.concede(setup.players.index(leaver))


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
