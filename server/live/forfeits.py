"""Making sure that whoever walks out of a contest loses it."""

import contextlib
import logging
from collections.abc import Callable, Iterable

from ...engine.errors import InputError
from ..errors import ElsewhereError, UnavailableError
from ..store import erasure
from .clerk import Clerk
from .company import Company
from .table import Table

GRACE_SECONDS = 5
"""Between looks for contests without an owner. After a restart, it gives bots time to reconnect."""

_log = logging.getLogger(__name__)

Opener = Callable[[str], Table]


def resign(leaver: str, tables: Iterable[Table]) -> None:
    """Concede every contest that this player still sits in."""
    for table in tables:
        setup = table.match.setup
        if setup.terms and table.phase != "over" and leaver in setup.players:
            table.concede(setup.players.index(leaver))


def take_up_all(clerk: Clerk, company: Company, open_table: Opener, skipped: set[str]) -> set[str]:
    """Open the contests that another server left, so that their clocks run. Returns those that never will."""
    hopeless = set()
    for match_id in company.unowned([each for each in clerk.read(erasure.running) if each not in skipped]):
        with contextlib.suppress(UnavailableError):
            if not take_up(match_id, open_table):
                hopeless.add(match_id)
    return hopeless


def take_up(match_id: str, open_table: Opener) -> bool:
    """Whether it now has an owner. Raises only where a later attempt may succeed."""
    try:
        with contextlib.suppress(ElsewhereError):
            open_table(match_id)
    except UnavailableError:
        raise
    except InputError as error:  # such as a game that this server does not offer
        _log.warning("Cannot take up match %s: %s", match_id, error)
        return False
    except Exception:  # noqa: BLE001 - a damaged match must not keep the others waiting
        _log.exception("Cannot take up match %s", match_id)
        return False
    return True
